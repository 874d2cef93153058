//! Proof that a value passed every check.

use super::{Findings, Log, Rejection, Repair, Repairs, Violation};
use crate::contract::LlmContract;
use crate::evidence::Evidence;
use crate::rules::{Checker, Grounds};
use crate::walk::At;
use std::fmt;
use std::ops::Deref;

/// A value that passed every check of its contract. There is no other way to make one.
#[derive(Clone)]
pub struct Valid<T> {
    value: T,
    notes: Notes,
}

/// Most values have none, and then nothing is allocated.
#[derive(Clone)]
pub(crate) struct Notes(Option<Box<(Vec<Repair>, Vec<Evidence>)>>);

impl<T: LlmContract> Valid<T> {
    /// Runs the checks on a value built in code, such as the input to a prompt, or a fixture.
    ///
    /// There is no model to ask again, so the action is never `Retry`. It fails with `no_grounds`
    /// where a check can no longer be run, such as one on the type that a value was converted from.
    pub fn new(value: T) -> Result<Self, Rejection<T>> {
        Self::new_with(value, &Grounds::new())
    }

    /// As [`new`](Self::new), against the grounds.
    pub fn new_with(mut value: T, grounds: &Grounds) -> Result<Self, Rejection<T>> {
        let mut checker = Checker::new(grounds);
        checker.recheck(&mut value, &At::root());
        checker.into_findings(Repairs::default()).verdict(Some(value), None, grounds)
    }

    /// Adds the outcome of your own checks, such as a look-up in a database: with any
    /// [`Violation::custom`] among them, this becomes a rejection like any other.
    pub fn unless(
        self,
        violations: impl IntoIterator<Item = Violation>,
    ) -> Result<Self, Rejection<T>> {
        let grounds = Grounds::new();
        let mut log = None::<Box<Log>>;
        for violation in violations {
            log.get_or_insert_default().add(violation, grounds.limits().violations);
        }
        let Some(objections) = &log else { return Ok(self) };
        crate::telemetry::violations(T::SHAPE, objections);
        let evidence = self.notes.0.map(|notes| notes.1).unwrap_or_default();
        Findings { log, evidence, repairs: Repairs::default(), has_draft: true }.verdict(
            Some(self.value),
            Some(""),
            &grounds,
        )
    }
}

impl<T> Valid<T> {
    /// For a value that has passed every check.
    #[inline(always)]
    pub(crate) fn accept(value: T, notes: Notes) -> Self {
        Valid { value, notes }
    }

    /// The value, without the proof.
    pub fn into_inner(self) -> T {
        self.value
    }

    /// Each way in which the reply was not plain JSON, once.
    pub fn repairs(&self) -> &[Repair] {
        self.notes.0.as_deref().map_or(&[], |(repairs, _)| repairs)
    }

    /// Where each `#[evidence]` was found.
    pub fn evidence(&self) -> &[Evidence] {
        self.notes.0.as_deref().map_or(&[], |(_, evidence)| evidence)
    }
}

impl Notes {
    pub const NONE: Notes = Notes(None);

    pub fn new(repairs: Repairs, mut evidence: Vec<Evidence>) -> Self {
        Evidence::sort(&mut evidence);
        let has_any = !repairs.is_empty() || !evidence.is_empty();
        Notes(has_any.then(|| Box::new((repairs.to_vec(), evidence))))
    }
}

impl<T> Deref for Valid<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> AsRef<T> for Valid<T> {
    fn as_ref(&self) -> &T {
        &self.value
    }
}

/// Compares the values, however they were written.
impl<T: PartialEq> PartialEq for Valid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Valid<T> {}

impl<T: fmt::Debug> fmt::Debug for Valid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Valid").field(&self.value).finish()
    }
}
