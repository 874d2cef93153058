//! The running counts of some of the threads that observe under one set of labels.

use super::distribution::{Distribution, Measure};
use super::plan::Plan;
use super::snapshot::Series;
use crate::declared::declared;
use crate::shape::{Action, Shape};
use crate::verdict::{Code, Path, Violation};
use crate::walk::{Counter, Tally};

const ACTIONS: [Action; 4] = [Action::Fail, Action::Retry, Action::Review, Action::Clarify];

/// The ids of custom violations are not declared, so there is no other bound on them.
const MAX_EVENTS: usize = 1024;

pub(super) struct Counts {
    replies: u64,
    reviews: u64,
    rejected: [u64; ACTIONS.len()],
    tallies: Vec<Tally>,
    events: Vec<Event>,
}

/// Something that a reply or a review has or has not.
struct Event {
    measure: Measure,
    subject: String,
    count: u64,
    /// The last to have it, which is counted once however often it does.
    last: u64,
}

impl Counts {
    #[cold]
    pub fn new(plan: &Plan) -> Self {
        let tally = |place: &Distribution| Tally {
            counts: vec![0; place.counts.len()].into(),
            ..Tally::default()
        };
        let tallies = plan.places.iter().map(tally).collect();
        Counts { replies: 0, reviews: 0, rejected: [0; _], tallies, events: Vec::new() }
    }

    /// Begins a reply, and gives what counts its value.
    #[inline]
    pub fn reply<'a>(&'a mut self, plan: &'a Plan) -> Counter<'a> {
        self.replies += 1;
        Counter { sites: &plan.sites, tallies: &mut self.tallies, reply: self.replies }
    }

    /// Notes that the reply last begun was rejected.
    pub fn reject(&mut self, shape: &Shape, action: Action, violations: &[Violation]) {
        self.rejected[action as usize] += 1;
        let reply = self.replies;
        for violation in violations {
            self.note(Measure::Violation, violation.code().as_str(), reply);
            let path = || declared(shape, violation.path());
            match (violation.code(), violation.rule()) {
                (Code::Invariant, Some(rule)) => self.note(Measure::BrokenRule, rule, reply),
                (Code::Evidence, _) => self.note(Measure::FailedEvidence, &path(), reply),
                (Code::Abstained, _) => self.note(Measure::Abstention, &path(), reply),
                _ => {}
            }
        }
    }

    pub fn review(&mut self, shape: &Shape, corrected: &mut dyn Iterator<Item = Path>) {
        self.reviews += 1;
        for path in corrected {
            self.note(Measure::Correction, &declared(shape, &path), self.reviews);
        }
    }

    fn note(&mut self, measure: Measure, subject: &str, last: u64) {
        let has_room = self.events.len() < MAX_EVENTS;
        match self.events.iter_mut().find(|it| it.measure == measure && it.subject == subject) {
            Some(event) => {
                event.count += u64::from(event.last != last);
                event.last = last;
            }
            None if has_room => {
                self.events.push(Event { measure, subject: subject.into(), count: 1, last })
            }
            None => {}
        }
    }

    pub fn to_series(&self, plan: &Plan) -> Series {
        let accepted = self.replies - self.rejected.iter().sum::<u64>();
        let rejected = ACTIONS.map(|action| (action.as_str(), self.rejected[action as usize]));
        let outcomes = [("accept", accepted)].into_iter().chain(rejected);
        let mut series =
            Series { replies: self.replies, reviews: self.reviews, ..Series::default() };
        series.places.push(Distribution::new(Measure::Outcome, "", outcomes));
        for (place, tally) in plan.places.iter().zip(&self.tallies) {
            let mut place = Distribution { squares: tally.squares, ..place.clone() };
            place.counts.values_mut().zip(&tally.counts).for_each(|(slot, &count)| *slot = count);
            series.places.push(place);
        }
        for Event { measure, subject, count, .. } in &self.events {
            series.events.entry(*measure).or_default().insert(subject.clone(), *count);
        }
        series
    }
}
