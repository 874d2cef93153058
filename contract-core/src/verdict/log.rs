//! The violations of one reply, within the limit on how many are kept.

use super::Violation;
use crate::evidence::Claim;
use crate::shape::Action;
use std::collections::HashMap;

/// Once it is full, a fault of a kind already kept is only counted, and a new kind takes the place
/// of a repeat. So 5,000 of one fault hide no other.
#[derive(Clone, Default)]
pub(crate) struct Log {
    pub violations: Vec<Violation>,
    /// For each violation, its kind and how many it stands for.
    pub tallies: Vec<Tally>,
    /// The first that any violation calls for, kept or not.
    pub action: Option<Action>,
    /// The same among `Review` and `Clarify` alone, which no retry may take back.
    pub escalation: Option<Action>,
    /// The quotes and values whose evidence failed, so that a retry that drops one is noticed.
    pub unproven: Vec<Claim>,
    /// Those for which no place was found.
    pub omitted: usize,
    /// Where in the reply the answer starts, past any byte-order mark.
    pub answer_at: Option<usize>,
    /// No two that are kept are of one kind.
    is_saturated: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Tally {
    pub kind: u64,
    pub count: usize,
}

impl Log {
    pub fn push(
        &mut self,
        kind: u64,
        action: Action,
        count: usize,
        limit: usize,
        make: impl FnOnce() -> Violation,
    ) {
        self.call_for(action);
        if self.violations.len() >= limit {
            if let Some(tally) = self.tallies.iter_mut().rfind(|tally| tally.kind == kind) {
                tally.count += count;
                return;
            }
            if !self.drop_a_repeat() {
                self.omitted += count;
                return;
            }
        }
        self.violations.push(make());
        self.tallies.push(Tally { kind, count });
    }

    pub fn add(&mut self, violation: Violation, limit: usize) {
        self.push(
            violation.fault.kind(violation.path().site()),
            violation.action(),
            1,
            limit,
            || violation,
        );
    }

    pub fn append(&mut self, later: Log, limit: usize) {
        for (violation, Tally { kind, count }) in later.violations.into_iter().zip(later.tallies) {
            self.push(kind, violation.action(), count, limit, || violation);
        }
        self.omitted += later.omitted;
        self.unproven.extend(later.unproven);
        later.action.into_iter().chain(later.escalation).for_each(|action| self.call_for(action));
    }

    fn call_for(&mut self, action: Action) {
        self.action = Some(self.action.map_or(action, |earlier| earlier.min(action)));
        if action > Action::Retry {
            self.escalation = Some(self.escalation.map_or(action, |earlier| earlier.min(action)));
        }
    }

    fn drop_a_repeat(&mut self) -> bool {
        if self.is_saturated {
            return false;
        }
        let mut firsts = HashMap::new();
        let pairs = self
            .tallies
            .iter()
            .enumerate()
            .map(|(index, tally)| (*firsts.entry(tally.kind).or_insert(index), index));
        let Some((first, repeat)) = pairs.filter(|(first, index)| first != index).last() else {
            self.is_saturated = true;
            return false;
        };
        self.tallies[first].count += self.tallies.remove(repeat).count;
        self.violations.remove(repeat);
        true
    }
}
