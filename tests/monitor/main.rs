//! The drift monitor.
#![allow(dead_code, reason = "the monitor alone looks at these contracts' fields")]

mod counting;
mod drift;
mod simulation;
mod snapshots;

use llm_contract::prelude::*;
use llm_contract::{Monitor, Snapshot};

#[derive(LlmContract)]
#[invariant(self.tags.len() < 3, "there are few tags", id = "few_tags", else = review)]
struct Ticket {
    topic: Topic,
    #[serde(default)]
    tags: Vec<Topic>,
    #[evidence]
    order: Option<String>,
}

#[derive(LlmContract)]
#[serde(rename_all = "snake_case")]
enum Topic {
    Billing,
    Bug,
    Other,
    #[contract(abstain)]
    Unknown,
}

/// Observes each reply so many times.
fn observe<T: LlmContract>(monitor: &Monitor<T>, replies: &[(usize, &str)]) {
    for &(times, reply) in replies {
        let outcome = T::from_reply_with(reply, &Grounds::new().source("Order A-17 is late."));
        (0..times).for_each(|_| monitor.observe(&outcome));
    }
}

fn snapshot<T: LlmContract>(replies: &[(usize, &str)]) -> Snapshot {
    let monitor = Monitor::<T>::new();
    observe(&monitor, replies);
    monitor.snapshot()
}

const BILLING: &str = r#"{"topic": "billing"}"#;
const BUG: &str = r#"{"topic": "bug"}"#;
const OTHER: &str = r#"{"topic": "other"}"#;
