//! A call checked among 50 tools, beside the same arguments read as a struct.

use crate::race::{heading, race, time};
use llm_contract::{ToolSet, prelude::*};
use std::hint::black_box;

macro_rules! tools {
    ($fields:tt $($tool:ident)*) => {
        #[derive(LlmContract)]
        #[serde(rename_all = "snake_case")]
        enum Tool { $($tool $fields),* }

        /// A struct for each tool, so that both sides run as much different code.
        mod alone {
            use llm_contract::LlmContract;
            $(#[derive(LlmContract)] pub struct $tool $fields)*
        }

        const READERS: &[fn(&str) -> bool] =
            &[$(|json| black_box(alone::$tool::from_reply(json)).is_ok()),*];
    };
}

tools! {
    {
        #[contract(len = 1..=40)]
        id: String,
        #[contract(range = 1..=50_000)]
        amount: u32,
        #[contract(len = ..=400)]
        note: Option<String>,
    }
    GetOrder FindOrder CreateOrder UpdateOrder CancelOrder
    GetInvoice FindInvoice CreateInvoice UpdateInvoice CancelInvoice
    GetPayment FindPayment CreatePayment UpdatePayment CancelPayment
    GetRefund FindRefund CreateRefund UpdateRefund CancelRefund
    GetShipment FindShipment CreateShipment UpdateShipment CancelShipment
    GetTicket FindTicket CreateTicket UpdateTicket CancelTicket
    GetCoupon FindCoupon CreateCoupon UpdateCoupon CancelCoupon
    GetBooking FindBooking CreateBooking UpdateBooking CancelBooking
    GetQuote FindQuote CreateQuote UpdateQuote CancelQuote
    GetPlan FindPlan CreatePlan UpdatePlan CancelPlan
}

pub fn among_fifty(row: &str) {
    const CALLS: usize = 500;
    let (tools, grounds) = (ToolSet::<Tool>::new(), Grounds::new());
    let names = Vec::from_iter(tools.names().map(String::from));
    let mut random = fastrand::Rng::with_seed(6);
    heading(&["Arguments", "Read alone", "Checked among 50", "Times as long"]);
    for (name, note_len) in
        [("two fields", 0..1), ("three fields", 20..120), ("a long note", 200..400)]
    {
        if !name.contains(row) {
            continue;
        }
        let calls = Vec::from_iter((0..CALLS).map(|_| {
            let note =
                String::from_iter((0..random.usize(note_len.clone())).map(|_| random.lowercase()));
            let note = if note.is_empty() { note } else { format!(r#","note":"{note}""#) };
            let (id, amount) = (random.u32(..), random.u32(1..=50_000));
            (random.usize(..names.len()), format!(r#"{{"id":"ORD-{id}","amount":{amount}{note}}}"#))
        }));
        let [alone, among] = race([
            &mut || calls.iter().for_each(|(tool, json)| assert!(READERS[*tool](json))),
            &mut || {
                for (tool, json) in &calls {
                    assert!(black_box(tools.check(&names[*tool], json, &grounds)).is_ok());
                }
            },
        ])
        .map(|seconds| seconds / CALLS as f64);
        println!("| {name} | {} | {} | {:.2} |", time(alone), time(among), among / alone);
    }
}
