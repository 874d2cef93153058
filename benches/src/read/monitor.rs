//! What the monitor adds to reading a reply.

use super::contracts::{self, Annotations, Article, Order, Ticket};
use super::text::compact;
use super::{REPLIES, order, replies};
use crate::race::{heading, race, time};
use fastrand::Rng;
use llm_contract::{LlmContract, Monitor};
use serde_json::Value;
use std::hint::black_box;

fn row<T: LlmContract>(filter: &str, name: &str, count: usize, reply: fn(&mut Rng) -> Value) {
    if !name.contains(filter) {
        return;
    }
    let replies = replies(count, |rng| compact(&reply(rng)));
    let monitor = Monitor::<T>::new().labelled([("model", "small")]);
    let read = |monitor: Option<&Monitor<T>>| {
        for reply in &replies {
            let outcome = T::from_reply(black_box(reply));
            monitor.inspect(|monitor| monitor.observe(&outcome));
            black_box(&outcome);
        }
    };
    let [alone, observed] =
        race([&mut || read(black_box(None)), &mut || read(black_box(Some(&monitor)))]);
    assert!(monitor.snapshot().replies() >= count as u64);
    let added = 100.0 * (observed / alone - 1.0);
    let [alone, observed] = [alone, observed].map(|total| time(total / count as f64));
    println!("| {name} | {alone} | {observed} | {added:.0}% |");
}

pub fn monitor(filter: &str) {
    heading(&["Replies", "Read", "Read and observed", "Added"]);
    row::<Ticket>(filter, "Ticket", 2000, contracts::ticket);
    row::<Ticket>(filter, "Ticket, rejected", 2000, |rng| {
        let mut ticket = contracts::ticket(rng);
        (ticket["priority"], ticket["needs_human"]) = (5.into(), false.into());
        ticket
    });
    row::<Order>(filter, "Order", REPLIES, order);
    row::<Annotations>(filter, "Entities", REPLIES, contracts::annotations);
    row::<Article>(filter, "Prose", REPLIES, contracts::article);
}
