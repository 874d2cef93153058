//! The smallest use: a support ticket, rejected and then accepted.

use llm_contract::prelude::*;

/// The triage of a support ticket.
#[derive(Debug, LlmContract)]
#[invariant(self.priority < 4 || self.needs_human, "an urgent ticket needs a human")]
struct Ticket {
    #[enum_closed("billing", "bug", "how_to", "abuse")]
    category: String,
    #[contract(range = 1..=5)]
    priority: u8,
    needs_human: bool,
}

fn main() {
    for reply in [
        r#"{"category": "biling", "priority": 5, "needs_human": false}"#,
        r#"{"category": "billing", "priority": 5, "needs_human": true}"#,
    ] {
        match Ticket::from_reply(reply) {
            Ok(ticket) => println!("accepted: {:?}", *ticket),
            Err(rejection) => println!("{}\n", rejection.feedback()),
        }
    }
}
