//! From a model's reply to an invoice that may be booked, with no key and no network.
//!
//! `cargo run --example invoice` goes through sample replies.
//! `cargo run --example invoice REPLY DOCUMENT` checks your own reply against your own document.

#[path = "contracts/invoice.rs"]
mod contract;

use contract::Invoice;
use llm_contract::Review;
use llm_contract::prelude::*;
use std::collections::HashSet;
use std::error::Error;
use std::process::ExitCode;
use std::sync::Arc;

/// An invoice, with what must hold before it is booked with no one looking.
#[derive(Debug, LlmContract)]
#[invariant(
    vendors.0.contains(&self.invoice.vendor.to_lowercase()),
    "the vendor is on file",
    id = "known_vendor",
    with(vendors: Vendors),
    else = review
)]
struct Booking {
    #[serde(flatten)]
    invoice: Invoice,
    /// How legible the document was, from 0 to 1.
    #[contract(range = 0.0..=1.0)]
    #[invariant(self.confidence >= 0.8, "unsure readings need a person", id = "low_confidence", else = review)]
    confidence: f64,
}

struct Vendors(HashSet<String>);

const DOCUMENT: &str = "\
EXAMPLE OFFICE SUPPLY LTD
Invoice 2026-114, issued 4 March 2026. Payment is due by 3 April 2026.
Paper, 20 reams       EUR 80.00
Toner, 1 cartridge    EUR 40.00
Total due            EUR 120.00";

const FAULTY: &str = r#"Here is the invoice:
```json
{"vendor": "Example Office Supplies Ltd", "issued": {"quote": "issued 4 March 2026", "value": "2026-03-04"},
 "due": "2026-02-03", "lines": [{"quote": "Paper, 20 reams EUR 80.00", "amount": 80},
 {"quote": "Toner, 1 cartridge EUR 40.00", "amount": 38}], "total": {"quote": "Total due EUR 120.00", "value": 120},
 "currency": "EURO", "status": "open", "confidence": 0.95}
```"#;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    match &std::env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => tour().map(|()| ExitCode::SUCCESS),
        [reply, document] => Ok(check_files(reply, document)),
        _ => Err("give no paths, or two: REPLY DOCUMENT".into()),
    }
}

fn tour() -> Result<(), Box<dyn Error>> {
    println!("The OpenAI schema:\n{:#}\n", Booking::schema(Dialect::OpenAi)?.as_value());
    let vendors = Arc::new(Vendors(["example office supply ltd".into()].into()));
    let grounds = Grounds::new().source(DOCUMENT).with(vendors);

    println!("The document:\n{DOCUMENT}\n\nA faulty reply:\n{FAULTY}\n");
    let rejection =
        Booking::from_reply_with(FAULTY, &grounds).err().ok_or("the faulty reply passed")?;
    println!("The feedback for a retry:\n{}\n", rejection.feedback());

    let mends =
        [("Supplies", "Supply"), ("2026-02-03", "2026-04-03"), (": 38", ": 40"), ("EURO", "EUR")];
    let corrected =
        mends.iter().fold(FAULTY.to_owned(), |reply, (wrong, right)| reply.replace(wrong, right));
    let booking = Booking::from_reply_with(&corrected, &grounds)?;
    println!(
        "The corrected reply is accepted, with a total of {:.2}.",
        booking.invoice.total.value
    );
    print_evidence(&booking);

    let unsure = corrected.replace("0.95", "0.4");
    let rejection =
        Booking::from_reply_with(&unsure, &grounds).err().ok_or("the unsure reply passed")?;
    println!("\nWith a confidence of 0.4 it is {rejection}");
    let stored = serde_json::to_string(&rejection.review().ok_or("there is no draft")?)?;

    // Later, and in another process, a person has looked at it.
    let booking = serde_json::from_str::<Review>(&stored)?
        .waive("low_confidence")
        .check::<Booking>(&grounds)?;
    println!("Once a person waives that rule, it is accepted: {:?}", booking.invoice.vendor);
    Ok(())
}

fn check_files(reply: &str, document: &str) -> ExitCode {
    let read = |path: &str| {
        std::fs::read_to_string(path).inspect_err(|error| eprintln!("cannot read {path}: {error}"))
    };
    let (Ok(reply), Ok(document)) = (read(reply), read(document)) else { return ExitCode::from(2) };
    match Invoice::from_reply_with(&reply, &Grounds::new().source(document)) {
        Ok(invoice) => {
            println!("accepted: {:#?}", *invoice);
            print_evidence(&invoice);
            ExitCode::SUCCESS
        }
        Err(rejection) => {
            println!("{rejection}");
            if rejection.action() == Action::Retry {
                println!("\nThe feedback for a retry:\n{}", rejection.feedback());
            }
            ExitCode::FAILURE
        }
    }
}

fn print_evidence<T>(valid: &Valid<T>) {
    for evidence in valid.evidence() {
        println!("  {:<16} {:?}", evidence.path(), evidence.text());
    }
}
