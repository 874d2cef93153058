//! What differs between two snapshots by more than chance.

use super::distribution::{Distribution, Measure, YES_NO};
use super::fisher::{self, Sample};
use super::groups::Group;
use super::snapshot::{Labels, Snapshot};
use std::fmt;

/// A value that grows to this share has swallowed the others.
const COLLAPSED_SHARE: f64 = 0.9;

/// Empty lists have vanished once they are down to this part of their share in the baseline.
const VANISHED_PART: f64 = 0.25;

/// What it takes to raise an [`Alarm`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Sensitivity {
    /// The most that the chance of any alarm may be in one comparison, if nothing has changed.
    ///
    /// The default is 0.0001, so that a hundred comparisons stay within 1%.
    pub false_alarm_rate: f64,
    /// The least [`Alarm::effect`] that matters, however sure. The default is 0.1: 50% to 55%.
    pub min_effect: f64,
}

impl Default for Sensitivity {
    fn default() -> Self {
        Sensitivity { false_alarm_rate: 1e-4, min_effect: 0.1 }
    }
}

/// How a distribution has changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Drift {
    /// One value has grown to 90% or more.
    Collapse,
    /// A list is empty at most a quarter as often as it was: the model may be inventing items.
    EmptyListsVanished,
    /// Any other move of a share or a rate.
    Shift,
}

/// A change that chance does not explain. It displays as a sentence.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Alarm {
    /// What kind of change it is.
    pub drift: Drift,
    /// The labels under which it was found. `None` if it was found over all of them.
    pub labels: Option<Labels>,
    /// The counts then.
    pub baseline: Distribution,
    /// The counts now.
    pub current: Distribution,
    /// The value that took over, or else the one that moved most. For a rate, `yes`.
    pub value: String,
    /// The size of its move as Cohen's h, negative for a fall: 0.2 is small and 0.8 large.
    pub effect: f64,
    /// By Fisher's exact test, multiplied by the number of tests in the comparison.
    pub p_value: f64,
}

impl Snapshot {
    /// Each distribution that differs from the baseline's, the largest effect first.
    ///
    /// It compares all replies together, then those under each set of labels, and under each label
    /// alone, that both snapshots have. Places are matched by path, so the baseline may be
    /// of an earlier version of the contract.
    pub fn drift_from(&self, baseline: &Snapshot) -> Vec<Alarm> {
        self.drift_with(baseline, Sensitivity::default())
    }

    /// As [`drift_from`](Self::drift_from), with other thresholds.
    pub fn drift_with(&self, baseline: &Snapshot, sensitivity: Sensitivity) -> Vec<Alarm> {
        let groups = Vec::from_iter(Group::all(baseline, self));
        let pairs = Vec::from_iter(groups.iter().flat_map(Pair::all));
        // Bonferroni's bound holds however much the groups overlap.
        let tests = pairs.iter().map(Pair::tests).sum();
        let mut alarms: Vec<_> =
            pairs.into_iter().filter_map(|pair| pair.alarm(tests, sensitivity)).collect();
        alarms.sort_by(|a, b| b.effect.abs().total_cmp(&a.effect.abs()));
        alarms
    }
}

struct Pair<'a> {
    labels: Option<&'a Labels>,
    then: Distribution,
    now: Distribution,
}

impl<'a> Pair<'a> {
    fn all(Group { labels, then, now }: &'a Group) -> Vec<Self> {
        let both = now.distributions().into_iter().chain(then.distributions());
        let subjects: indexmap::IndexSet<_> = both.map(|it| (it.measure, it.subject)).collect();
        let pairs = subjects.into_iter().filter_map(|(measure, subject)| {
            let [then, now] = [then, now].map(|series| series.find(measure, &subject));
            Some(Pair { labels: labels.as_ref(), then: then?, now: now? })
        });
        pairs.filter(|pair| pair.then.total() > 0 && pair.now.total() > 0).collect()
    }

    /// The values that either side has met.
    fn values(&self) -> impl Iterator<Item = &str> {
        let gone = self.then.counts().filter(|&(value, _)| self.now.count(value) == 0);
        self.now.counts().chain(gone).filter(|&(_, count)| count > 0).map(|(value, _)| value)
    }

    /// Of two values, each is the same test as the other.
    fn tests(&self) -> usize {
        match self.values().count() {
            few @ ..=2 => few.saturating_sub(1),
            many => many,
        }
    }

    fn effect(&self, value: &str) -> f64 {
        let angle = |side: &Distribution| 2.0 * side.share(value).sqrt().asin();
        angle(&self.now) - angle(&self.then)
    }

    fn p_value(&self, value: &str) -> f64 {
        let sample = |side: &Distribution| {
            let size = side.effective_total().round().max(1.0);
            Sample { hits: (side.share(value) * size).round(), size }
        };
        fisher::p_value(sample(&self.then), sample(&self.now))
    }

    fn drift(&self, value: &str) -> Drift {
        let (then, now) = (self.then.share(value), self.now.share(value));
        match self.now.measure {
            Measure::Empty if now <= then * VANISHED_PART => Drift::EmptyListsVanished,
            Measure::Value | Measure::Null | Measure::Empty
                if now >= COLLAPSED_SHARE && then < COLLAPSED_SHARE =>
            {
                Drift::Collapse
            }
            _ => Drift::Shift,
        }
    }

    fn alarm(self, tests: usize, sensitivity: Sensitivity) -> Option<Alarm> {
        let is_rate = self.now.measure.is_rate();
        let moves = (self.values().filter(|&value| !is_rate || value == YES_NO[0]))
            .map(|value| (value, self.effect(value)))
            .filter(|(_, effect)| effect.abs() >= sensitivity.min_effect)
            .map(|(value, effect)| (value, effect, self.p_value(value) * tests.max(1) as f64))
            .filter(|&(.., p_value)| p_value <= sensitivity.false_alarm_rate);
        let rank = |&(value, effect, _): &(&str, f64, f64)| {
            // Of two that move alike, the one that rises says more.
            (self.drift(value) == Drift::Collapse, (effect.abs() * 1e9) as u64, effect > 0.0)
        };
        let (value, effect, p_value) = moves.max_by_key(rank)?;
        Some(Alarm {
            drift: self.drift(value),
            labels: self.labels.cloned(),
            value: value.into(),
            baseline: self.then,
            current: self.now,
            effect,
            p_value,
        })
    }
}

impl fmt::Display for Drift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Drift::Collapse => "collapse",
            Drift::EmptyListsVanished => "empty lists vanished",
            Drift::Shift => "shift",
        })
    }
}

impl fmt::Display for Alarm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.drift)?;
        if !self.current.measure.is_rate() {
            write!(f, "{:?} in ", self.value)?;
        }
        let [then, now] = [&self.baseline, &self.current]
            .map(|side| format!("{:.1}% of {}", 100.0 * side.share(&self.value), side.total()));
        let verb = if self.effect > 0.0 { "rose" } else { "fell" };
        write!(f, "{} {verb} from {then} to {now}", self.current.title())?;
        match &self.labels {
            Some(labels) if labels.is_empty() => write!(f, ", without labels")?,
            Some(labels) => write!(f, ", under {labels:?}")?,
            None => {}
        }
        match self.p_value {
            ..1e-15 => write!(f, " (effect {:.2}, p < 1e-15)", self.effect.abs()),
            p_value => write!(f, " (effect {:.2}, p = {p_value:.0e})", self.effect.abs()),
        }
    }
}
