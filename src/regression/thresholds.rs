//! What a score must reach.

use super::{Score, Share};
use crate::text::inert;

/// What a [`Score`] must reach, as shares from 0 to 1. With none set, every case must pass.
///
/// A threshold on a share of nothing is not met, nor is one outside 0 to 1.
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct Thresholds {
    limits: Vec<(Figure, f64)>,
    by_interval: bool,
}

#[derive(Debug, Clone, PartialEq)]
enum Figure {
    Passed,
    Accepted,
    WronglyAccepted,
    Field(String),
}

impl Thresholds {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The least share of cases that meet all their expectations.
    pub fn min_passed(self, share: f64) -> Self {
        self.with(Figure::Passed, share)
    }

    /// The least share of cases that are accepted.
    pub fn min_accepted(self, share: f64) -> Self {
        self.with(Figure::Accepted, share)
    }

    /// The greatest share of accepted cases that are wrong.
    pub fn max_wrong(self, share: f64) -> Self {
        self.with(Figure::WronglyAccepted, share)
    }

    /// The least accuracy of one field, as in `lines[].amount`.
    pub fn min_field(self, field: impl Into<String>, share: f64) -> Self {
        self.with(Figure::Field(field.into()), share)
    }

    /// Judges by the worse end of each 95% interval, so that a small set cannot pass by luck.
    pub fn by_interval(self) -> Self {
        Self { by_interval: true, ..self }
    }

    fn with(mut self, figure: Figure, limit: f64) -> Self {
        self.limits.push((figure, limit));
        self
    }

    fn is_met(&self, share: Share, limit: f64, is_most: bool) -> bool {
        let Some(value) = share.value() else { return false };
        let (low, high) =
            if self.by_interval { share.interval().into_inner() } else { (value, value) };
        if is_most { high <= limit } else { low >= limit }
    }
}

impl Score {
    /// Each threshold that is not met, in words.
    pub fn shortfalls(&self, thresholds: &Thresholds) -> Vec<String> {
        if thresholds.limits.is_empty() {
            return self.shortfalls(&Thresholds::new().min_passed(1.0));
        }
        let [passed, accepted, wrong] = self.headlines();
        let shortfall = |(figure, limit): &(Figure, f64)| {
            let (name, share) = match figure {
                Figure::Passed => passed,
                Figure::Accepted => accepted,
                Figure::WronglyAccepted => wrong,
                Figure::Field(field) => {
                    (&**field, self.fields.get(field).copied().unwrap_or_default())
                }
            };
            if !(0.0..=1.0).contains(limit) {
                return Some(format!("{}: a threshold is from 0 to 1, not {limit}", inert(name)));
            }
            let is_most = *figure == Figure::WronglyAccepted;
            let subject = if thresholds.by_interval { "its whole interval" } else { "it" };
            let bound = if is_most { "most" } else { "least" };
            (!thresholds.is_met(share, *limit, is_most)).then(|| {
                format!(
                    "{}: {share}, and {subject} must be at {bound} {:.1}%",
                    inert(name),
                    limit * 100.0
                )
            })
        };
        thresholds.limits.iter().filter_map(shortfall).collect()
    }

    /// For a test.
    ///
    /// # Panics
    /// With the whole score, if a threshold is not met.
    #[track_caller]
    pub fn assert(&self, thresholds: &Thresholds) {
        let shortfalls = self.shortfalls(thresholds);
        assert!(shortfalls.is_empty(), "{self}\nnot met:\n  {}", shortfalls.join("\n  "));
    }
}
