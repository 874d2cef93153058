//! How often each value of one thing was met.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The values of a rate.
pub(super) const YES_NO: [&str; 2] = ["yes", "no"];

/// What a [`Distribution`] counts. All but the first two are rates, with the values `yes` and `no`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// What became of replies: `accept`, or the name of an [`Action`](crate::Action).
    Outcome,
    /// The values of the enum, bool or fixed list of strings at a path.
    Value,
    /// Whether the `Option` at a path was null or absent.
    Null,
    /// Whether the list or map at a path was empty.
    Empty,
    /// Whether a reply abstained at a path.
    Abstention,
    /// Whether a reply's evidence failed at a path.
    FailedEvidence,
    /// Whether a reply broke the rule with an id.
    BrokenRule,
    /// Whether a reply had a violation with a code.
    Violation,
    /// Whether a review corrected the value at a path.
    Correction,
}

/// The counts of one [`Measure`] of one subject.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Distribution {
    pub(super) measure: Measure,
    pub(super) subject: String,
    pub(super) counts: IndexMap<String, u64>,
    /// The sum over replies of the square of how many values each gave.
    pub(super) squares: u64,
}

impl Distribution {
    /// Of values that each came from a reply of their own.
    pub(super) fn new<'a>(
        measure: Measure,
        subject: &str,
        counts: impl IntoIterator<Item = (&'a str, u64)>,
    ) -> Self {
        let counts = counts.into_iter().map(|(value, count)| (value.into(), count)).collect();
        let mut new = Distribution { measure, subject: subject.into(), counts, squares: 0 };
        new.squares = new.total();
        new
    }

    pub(super) fn rate_of(measure: Measure, subject: &str, count: u64, total: u64) -> Self {
        Self::new(measure, subject, YES_NO.into_iter().zip([count, total.saturating_sub(count)]))
    }

    /// What is counted.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The path, such as `lines[].kind`, the rule's id or the code. Empty for the whole reply.
    pub fn subject(&self) -> &str {
        &self.subject
    }

    /// Each value and its count, in the order declared.
    pub fn counts(&self) -> impl Iterator<Item = (&str, u64)> {
        self.counts.iter().map(|(value, &count)| (value.as_str(), count))
    }

    /// How often this value was met.
    pub fn count(&self, value: &str) -> u64 {
        self.counts.get(value).copied().unwrap_or(0)
    }

    /// The sum of the counts.
    pub fn total(&self) -> u64 {
        self.counts.values().fold(0, |total, &count| total.saturating_add(count))
    }

    /// This value's part of the total, from 0 to 1. It is 0 if nothing was counted.
    pub fn share(&self, value: &str) -> f64 {
        self.count(value) as f64 / self.total().max(1) as f64
    }

    /// The share of `yes`, if this is a rate.
    pub fn rate(&self) -> Option<f64> {
        self.measure.is_rate().then(|| self.share(YES_NO[0]))
    }

    /// How many independent values these are worth, were all those of one reply bound to agree.
    pub(super) fn effective_total(&self) -> f64 {
        let total = self.total() as f64;
        total * (total / (self.squares as f64).max(total).max(1.0))
    }

    pub(super) fn add(&mut self, other: &Distribution) {
        for (value, more) in other.counts() {
            let count = self.counts.entry(value.into()).or_default();
            *count = count.saturating_add(more);
        }
        self.squares = self.squares.saturating_add(other.squares);
    }

    /// What is counted, in words, such as "null at `due`".
    pub fn title(&self) -> impl fmt::Display + '_ {
        let subject = match self.subject.as_str() {
            "" => "the root".into(),
            subject => format!("`{}`", subject.escape_debug()),
        };
        match self.measure {
            Measure::Outcome => "outcomes".into(),
            Measure::Value => subject,
            Measure::Null => format!("null at {subject}"),
            Measure::Empty => format!("nothing in {subject}"),
            Measure::Abstention => format!("abstention at {subject}"),
            Measure::FailedEvidence => format!("failed evidence at {subject}"),
            Measure::BrokenRule => format!("broken rule {subject}"),
            Measure::Violation => format!("violation {subject}"),
            Measure::Correction => format!("correction at {subject}"),
        }
    }
}

impl Measure {
    pub(super) fn is_rate(self) -> bool {
        !matches!(self, Measure::Outcome | Measure::Value)
    }
}
