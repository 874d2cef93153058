//! Constraints and invariants, and what they may consult.

#[doc(hidden)]
mod checker;
mod constraints;
pub(crate) mod formats;
mod grounds;
mod helpers;
mod recheck;

pub use checker::{Checker, judge};
pub use grounds::Grounds;
pub(crate) use grounds::{ChoiceList, Document, sole_match_but_for_case};
pub use helpers::{NotClose, Summand, checked_sum, close_to};
