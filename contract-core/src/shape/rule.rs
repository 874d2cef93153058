//! Invariants and evidence, and where their failures go.

use serde::{Deserialize, Serialize};
use std::any::TypeId;
use std::fmt;

/// What to do with a rejected reply.
///
/// A rejection takes the first of these, in the order declared, that any violation calls for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Give up: asking again will not help.
    Fail,
    /// Send the feedback to the model.
    Retry,
    /// Show the draft to a person.
    Review,
    /// Ask the user for what is missing.
    Clarify,
}

impl Action {
    /// The name in lower case, such as `retry`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Action::Fail => "fail",
            Action::Retry => "retry",
            Action::Review => "review",
            Action::Clarify => "clarify",
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// An `#[invariant]`.
#[derive(Debug)]
pub struct Rule {
    pub id: &'static str,
    pub sentence: &'static str,
    /// The field that it was written on, by its place in the list.
    pub field: Option<usize>,
    /// Anything but `Retry` is never told to the model.
    pub otherwise: Action,
    pub needs: &'static [Need],
}

/// A value that a rule takes from the `Grounds` by `with(..)`.
#[derive(Debug)]
pub struct Need {
    /// The type as the user wrote it.
    pub name: &'static str,
    pub type_id: fn() -> TypeId,
}

/// An `#[evidence]`. Other fields are given by their places in the list.
#[derive(Debug)]
pub struct EvidenceRule {
    pub states: &'static [usize],
    pub supports: &'static [usize],
    pub source: Option<usize>,
    /// Anything but `Retry` is never told to the model.
    pub otherwise: Action,
}
