//! The text of a lock file.

use llm_contract::{Lock, prelude::*};
use std::collections::BTreeMap;

/// Written by the first release. Later ones must open it as it is.
const FIXTURE: &str = include_str!("contracts-v1.lock");

/// An order from a customer.
#[derive(LlmContract)]
#[contract(version = 2)]
#[invariant(self.total.value < 10_000.0, "large orders need a person", else = review)]
pub struct Order {
    /// The buyer's name, as printed.
    #[evidence]
    buyer: String,
    #[contract(len = 1..=200)]
    lines: Vec<Line>,
    total: Cited<f64>,
    #[enum_closed("USD", "EUR")]
    currency: String,
    status: Status,
    #[serde(default, alias = "extras")]
    notes: BTreeMap<String, (bool, Option<String>)>,
}

#[derive(LlmContract)]
struct Line {
    #[contract(pattern = "^[A-Z]+$")]
    reference: String,
    #[contract(range = 1..=99)]
    quantity: u8,
    parts: Option<Vec<Line>>,
}

#[derive(LlmContract)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Paid,
    Shipped {
        carrier: String,
    },
    /// The text does not say.
    #[contract(abstain)]
    Unknown,
}

fn lock() -> Lock {
    Lock::new().with::<Status>().with::<Order>()
}

#[test]
fn the_first_format_opens_and_records_the_same_contracts() {
    assert_eq!(FIXTURE.parse::<Lock>().unwrap().diff(&lock()).to_string(), "");
    assert_eq!(lock().to_string(), FIXTURE.replace("\r\n", "\n"));
}

#[test]
fn it_reads_the_same_however_it_was_saved() {
    let clean = lock().to_string();
    let crlf = clean.replace('\n', "\r\n");
    for saved in [format!("\u{feff}{crlf}"), crlf, clean.trim().into(), clean.replace('\n', "\n\n")]
    {
        assert_eq!(saved.parse(), Ok(lock()));
    }
}

#[test]
fn a_damaged_file_names_the_cause() {
    let error = |from, to| FIXTURE.replacen(from, to, 1).parse::<Lock>().unwrap_err().to_string();
    for (from, to, cause) in [
        ("\"format\": 1", "\"format\": 2", "has format 2, and this llm-contract reads format 1"),
        ("  \"contracts\"", "<<<<<<< ours\n\"contracts\"", "merge conflict at line 3"),
        ("{\"reference\": \"Line\"}", "{\"reference\": \"Lime\"}", "Lime"),
        ("{\"reference\": \"Line\"}", "{\"reference\": 99}", "no type 99"),
        ("\"name\": \"Order\"", "\"name\": \"Status\"", "\"Status\" is there twice"),
    ] {
        assert!(error(from, to).contains(cause), "{}", error(from, to));
    }
}

#[test]
fn no_lost_line_makes_it_panic() {
    let lines: Vec<_> = FIXTURE.lines().collect();
    let without = |at: usize| [&lines[..at], &lines[at + 1..]].concat().join("\n");
    let read: Vec<Lock> = (0..lines.len()).filter_map(|at| without(at).parse().ok()).collect();
    assert!(read.iter().filter(|damaged| damaged.diff(&lock()).is_breaking()).count() > 3);
}
