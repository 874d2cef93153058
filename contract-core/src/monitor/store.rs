//! The counts that a monitor's clones share, split so that threads seldom wait for one another.

use super::counts::Counts;
use super::distribution::Measure;
use super::plan::Plan;
use super::snapshot::{Labels, Series, Snapshot};
use crate::shape::Shape;
use crate::stored::Format;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MAX_LABEL_SETS: usize = 256;
const SHARDS: usize = 16;

pub(super) struct Store {
    pub plan: Plan,
    /// What every snapshot starts from.
    blank: Snapshot,
    rules: Vec<&'static str>,
    by_labels: Mutex<BTreeMap<Labels, Arc<Shards>>>,
}

/// The counts under one set of labels.
pub(super) struct Shards {
    pub labels: Labels,
    shards: [Shard; SHARDS],
}

/// Aligned so that no two share a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Shard(Mutex<Option<Counts>>);

impl Store {
    pub fn new(shape: &'static Shape) -> Self {
        let ((contract, version), fingerprint) = (shape.title(), crate::schema::fingerprint(shape));
        let rules = shape.definitions().into_iter().flat_map(|definition| definition.all_rules());
        Store {
            plan: Plan::of(shape),
            blank: Snapshot { format: Format, contract, version, fingerprint, series: Vec::new() },
            rules: rules.map(|rule| rule.id).collect(),
            by_labels: Mutex::default(),
        }
    }

    pub fn shards(&self, mut labels: Labels) -> Arc<Shards> {
        let mut by_labels = lock(&self.by_labels);
        // The set with no labels is there from the start, and is not one of the caller's.
        if by_labels.len() > MAX_LABEL_SETS && !by_labels.contains_key(&labels) {
            labels = Labels::from([("overflow".into(), "true".into())]);
        }
        let new = |labels: &Labels| Shards { labels: labels.clone(), shards: Default::default() };
        by_labels.entry(labels).or_insert_with_key(|labels| new(labels).into()).clone()
    }

    pub fn snapshot(&self, reset: bool) -> Snapshot {
        let mut snapshot = self.blank.clone();
        lock(&self.by_labels).retain(|labels, shards| {
            // Asked first: with no handle left, nothing can be counted after the shards are read.
            let is_held = Arc::get_mut(shards).is_none();
            for Shard(shard) in &shards.shards {
                let mut counts = lock(shard);
                let series = counts.as_ref().map(|counts| self.series(labels, counts));
                counts.take_if(|_| reset);
                drop(counts);
                series.iter().for_each(|series| snapshot.add(series));
            }
            is_held || !reset
        });
        snapshot
    }

    fn series(&self, labels: &Labels, counts: &Counts) -> Series {
        let mut series = Series { labels: labels.clone(), ..counts.to_series(&self.plan) };
        for &rule in &self.rules {
            series.events.entry(Measure::BrokenRule).or_default().entry(rule.into()).or_default();
        }
        series
    }
}

impl Shards {
    #[inline]
    pub fn update(&self, plan: &Plan, change: impl FnOnce(&mut Counts)) {
        static THREADS: AtomicUsize = AtomicUsize::new(0);
        thread_local!(static THREAD: usize = THREADS.fetch_add(1, Ordering::Relaxed));
        let Shard(shard) = &self.shards[THREAD.with(|&thread| thread % SHARDS)];
        change(lock(shard).get_or_insert_with(|| Counts::new(plan)));
    }
}

/// Counts are sound whenever they are left, so a panic elsewhere does not spoil them.
#[inline]
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
