//! Counts as data, which can be stored, added up and compared.

use super::distribution::{Distribution, Measure};
use crate::schema::Fingerprint;
use crate::stored::Format;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::iter::Sum;

/// The caller's names and values, such as `model` and `gpt-5`.
pub type Labels = BTreeMap<String, String>;

/// What a [`Monitor`](super::Monitor) has counted. It holds no text from any reply.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a snapshot, which is an object with `format` and `series`")]
pub struct Snapshot {
    pub(super) format: Format<1>,
    pub(super) contract: String,
    pub(super) version: u32,
    pub(super) fingerprint: Fingerprint,
    /// In the order of their labels.
    pub(super) series: Vec<Series>,
}

/// The counts under one set of labels.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Series {
    pub labels: Labels,
    pub replies: u64,
    pub reviews: u64,
    pub places: Vec<Distribution>,
    /// How many replies, or reviews, had each subject of a measure.
    pub events: BTreeMap<Measure, BTreeMap<String, u64>>,
}

/// Snapshots of different contracts, or of different forms of one, cannot be added up.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mismatch([(String, u32, Fingerprint); 2]);

impl Snapshot {
    /// The name of the contract.
    pub fn contract(&self) -> &str {
        &self.contract
    }

    /// Its version.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Its fingerprint.
    pub fn fingerprint(&self) -> Fingerprint {
        self.fingerprint
    }

    /// How many replies were observed, accepted or not.
    pub fn replies(&self) -> u64 {
        self.series.iter().fold(0, |sum, series| sum.saturating_add(series.replies))
    }

    /// Each set of labels under which anything was observed.
    pub fn labels(&self) -> impl Iterator<Item = &Labels> {
        self.series.iter().map(|series| &series.labels)
    }

    /// The part that was observed with this label, whatever its others.
    #[must_use]
    pub fn only(&self, label: &str, value: &str) -> Snapshot {
        let mut part = self.clone();
        part.series.retain(|series| series.labels.get(label).is_some_and(|own| own == value));
        part
    }

    /// All that was counted, over all labels: outcomes, each place as declared, then other rates.
    pub fn distributions(&self) -> Vec<Distribution> {
        self.pooled().distributions()
    }

    /// One of the [`distributions`](Self::distributions).
    pub fn distribution(&self, measure: Measure, subject: &str) -> Option<Distribution> {
        self.pooled().find(measure, subject)
    }

    /// Adds the counts of another machine or period, label by label.
    pub fn merge(&mut self, other: &Snapshot) -> Result<(), Mismatch> {
        let ids = [&*self, other].map(|it| (it.contract.clone(), it.version, it.fingerprint));
        if ids[0] != ids[1] {
            return Err(Mismatch(ids));
        }
        other.series.iter().for_each(|series| self.add(series));
        Ok(())
    }

    pub(super) fn add(&mut self, more: &Series) {
        let at = self.series.partition_point(|series| series.labels < more.labels);
        if self.series.get(at).is_none_or(|series| series.labels != more.labels) {
            self.series.insert(at, Series { labels: more.labels.clone(), ..Series::default() });
        }
        self.series[at].add(more);
    }

    fn pooled(&self) -> Series {
        self.series.iter().sum()
    }
}

impl<'a> Sum<&'a Series> for Series {
    fn sum<I: Iterator<Item = &'a Series>>(parts: I) -> Self {
        let mut all = Series::default();
        parts.for_each(|series| all.add(series));
        all
    }
}

impl Series {
    fn add(&mut self, more: &Series) {
        self.replies = self.replies.saturating_add(more.replies);
        self.reviews = self.reviews.saturating_add(more.reviews);
        let mut places = IndexMap::new();
        for place in self.places.iter().chain(&more.places) {
            let sum = places.entry((place.measure, &place.subject));
            sum.and_modify(|sum: &mut Distribution| sum.add(place))
                .or_insert_with(|| place.clone());
        }
        self.places = places.into_values().collect();
        for (measure, subject, more) in more.each_event() {
            let count = self.events.entry(measure).or_default().entry(subject.into()).or_default();
            *count = count.saturating_add(more);
        }
    }

    fn each_event(&self) -> impl Iterator<Item = (Measure, &str, u64)> {
        self.events.iter().flat_map(|(&measure, counts)| {
            counts.iter().map(move |(subject, &count)| (measure, subject.as_str(), count))
        })
    }

    pub fn distributions(&self) -> Vec<Distribution> {
        let rates =
            self.each_event().filter_map(|(measure, subject, _)| self.rate(measure, subject));
        self.places.iter().cloned().chain(rates).collect()
    }

    pub fn find(&self, measure: Measure, subject: &str) -> Option<Distribution> {
        let place = || self.places.iter().find(|it| it.measure == measure && it.subject == subject);
        self.rate(measure, subject).or_else(|| place().cloned())
    }

    /// The rate of an event, which is zero if it never happened.
    fn rate(&self, measure: Measure, subject: &str) -> Option<Distribution> {
        let total = match measure {
            Measure::Outcome | Measure::Value | Measure::Null | Measure::Empty => return None,
            Measure::Correction => self.reviews,
            _ => self.replies,
        };
        let count = self.events.get(&measure).and_then(|counts| counts.get(subject));
        Some(Distribution::rate_of(measure, subject, count.copied().unwrap_or(0), total))
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [own, other] = self.0.each_ref().map(|(name, version, fingerprint)| {
            format!("{} version {version} ({fingerprint})", name.escape_debug())
        });
        write!(f, "a snapshot of {other} cannot be added to one of {own}")
    }
}

impl std::error::Error for Mismatch {}
