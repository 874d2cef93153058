//! A contract as its user meets it: replies, feedback, evidence, reviews and streams.

#![allow(dead_code, reason = "many tests ask only whether a reply is read")]

mod edges;
mod evidence;
mod feedback;
mod interop;
mod limits;
mod quotes;
mod replies;
mod review;
mod shapes;
mod spans;
mod stream;
mod wrapping;

use llm_contract::{Rejection, Valid, Violation};

/// Each violation as it would be logged. None if the reply was accepted.
fn faults<T>(verdict: Result<Valid<T>, Rejection<T>>) -> Vec<String> {
    let logged = |it: Rejection<T>| it.violations().iter().map(Violation::to_string).collect();
    verdict.err().map(logged).unwrap_or_default()
}
