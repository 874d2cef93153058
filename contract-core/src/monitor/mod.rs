//! Counting what a model answers, to see when that changes.

mod counts;
mod distribution;
mod drift;
mod fisher;
mod groups;
mod plan;
mod snapshot;
mod store;

pub use distribution::{Distribution, Measure};
pub use drift::{Alarm, Drift, Sensitivity};
pub use snapshot::{Labels, Mismatch, Snapshot};

use crate::contract::LlmContract;
use crate::verdict::{Path, Rejection, Review, Valid, Violation};
use crate::{Action, Failure};
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use store::{Shards, Store};

/// Counts the values, nulls, empty lists and violations in a contract's replies, in fixed memory.
///
/// Clones share their counts, and any number of threads may observe at once.
pub struct Monitor<T> {
    store: Arc<Store>,
    shards: Arc<Shards>,
    contract: PhantomData<fn(&T)>,
}

impl<T: LlmContract> Monitor<T> {
    /// A monitor that has seen nothing, and observes without labels.
    pub fn new() -> Self {
        let store = Arc::new(Store::new(T::SHAPE));
        Monitor { shards: store.shards(Labels::new()), store, contract: PhantomData }
    }

    /// The same monitor, observing under these labels as well, such as the model and the prompt.
    ///
    /// Past 256 sets of labels in use at once, new ones are counted together as `overflow = true`.
    #[must_use]
    pub fn labelled<K, V>(&self, labels: impl IntoIterator<Item = (K, V)>) -> Self
    where
        K: Into<String>,
        V: Into<String>,
    {
        let mut all = self.shards.labels.clone();
        all.extend(labels.into_iter().map(|(label, value)| (label.into(), value.into())));
        Monitor { store: self.store.clone(), shards: self.store.shards(all), contract: PhantomData }
    }

    /// Counts a reply, accepted or not. A rejection's draft counts as a value does.
    #[inline]
    pub fn observe(&self, outcome: &Result<Valid<T>, Rejection<T>>) {
        match outcome {
            Ok(valid) => self.count(Some(valid), None),
            Err(it) => self.count(it.draft(), Some((it.action(), it.violations()))),
        }
    }

    /// Counts how a run of the retry loop ended, as the client or an [`Outcome`](crate::Outcome)'s
    /// `result` gives it. A run in which no reply came says nothing of the model, and is left out.
    pub fn observe_task(&self, result: &Result<Valid<T>, Failure<T>>) {
        match result {
            Ok(valid) => self.count(Some(valid), None),
            Err(it) if it.rejection().is_none() => {}
            Err(it) => self.count(it.draft(), Some((it.action(), it.violations()))),
        }
    }

    fn count(&self, value: Option<&T>, rejected: Option<(Action, &[Violation])>) {
        let plan = &self.store.plan;
        self.shards.update(plan, |counts| {
            let mut counter = counts.reply(plan);
            if let Some(value) = value {
                value.count(&mut counter, 0);
            }
            if let Some((action, violations)) = rejected {
                counts.reject(T::SHAPE, action, violations);
            }
        });
    }

    /// Counts a finished review, and the places that it corrected, if any.
    pub fn observe_review(&self, review: &Review) {
        let mut corrected = review.corrections.iter().map(|(path, _)| Path::parse(path));
        self.shards.update(&self.store.plan, |counts| counts.review(T::SHAPE, &mut corrected));
    }

    /// All that has been counted, under every set of labels.
    pub fn snapshot(&self) -> Snapshot {
        self.store.snapshot(false)
    }

    /// As [`snapshot`](Self::snapshot), and starts again from zero. No reply is lost in between.
    pub fn take(&self) -> Snapshot {
        self.store.snapshot(true)
    }
}

impl<T: LlmContract> Default for Monitor<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for Monitor<T> {
    fn clone(&self) -> Self {
        Monitor { store: self.store.clone(), shards: self.shards.clone(), contract: PhantomData }
    }
}

impl<T> fmt::Debug for Monitor<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Monitor").field("labels", &self.shards.labels).finish_non_exhaustive()
    }
}
