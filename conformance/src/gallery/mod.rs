//! The contracts, by what is awkward about them.

#![expect(dead_code, reason = "the tests ask only whether a reply is read, not what it held")]

mod collections;
mod enums;
mod foreign;
mod grounded;
mod records;
mod recursive;
mod scalars;

use crate::Exhibit;
use llm_contract::Dialect::{self, Anthropic, Bedrock, OpenAi};
use llm_contract::Grounds;

/// The dialects that have no maps, tuples or arbitrary JSON.
const STRICT: &[Dialect] = &[OpenAi, Anthropic, Bedrock];

/// The document that the gallery's quotes come from.
pub const SOURCE: &str = "Nordwind Tools GmbH. Invoice of 2026-03-04. \
    Two hammers 40.00. One saw 80.00. Total 120.00 EUR. Paid in full, with thanks. \
    Call +49 30 5550 1234.";

/// What the gallery's checks consult.
pub fn grounds() -> Grounds {
    Grounds::new()
        .source(SOURCE)
        .named_source("page-1", SOURCE)
        .choices("skus", ["HAM-1", "SAW-2", "HAM-1"])
}

/// Every contract.
pub fn gallery() -> Vec<Exhibit> {
    let groups = [
        scalars::exhibits(),
        collections::exhibits(),
        records::exhibits(),
        enums::exhibits(),
        recursive::exhibits(),
        grounded::exhibits(),
        foreign::exhibits(),
    ];
    groups.into_iter().flatten().collect()
}
