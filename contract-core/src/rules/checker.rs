//! Where violations and evidence gather while a value is checked.

use super::Grounds;
use super::recheck::Phase;
use crate::evidence::{Claim, Evidence};
use crate::shape::{Action, Rule};
use crate::verdict::{Fault, Findings, Lack, Log, Repairs, Violation, one_line};
use crate::walk::At;
use std::any::TypeId;
use std::fmt::Display;
use std::sync::Arc;

pub struct Checker<'g> {
    pub(crate) grounds: &'g Grounds,
    pub(crate) evidence: Vec<Evidence>,
    pub(super) phase: Phase,
    log: Option<Box<Log>>,
}

/// The findings from before a try, kept apart from those of the try.
pub(crate) struct SetAside {
    log: Option<Box<Log>>,
    evidence: usize,
}

/// What the expression of an `#[invariant]` may give.
#[diagnostic::on_unimplemented(
    message = "a rule must give `bool` or `Result<(), impl Display>`, and this one gives `{Self}`",
    label = "compare this with something"
)]
pub trait RuleResult {
    /// The error holds anything that the rule has to add.
    fn judge(self) -> Result<(), Option<String>>;
}

impl RuleResult for bool {
    #[inline]
    fn judge(self) -> Result<(), Option<String>> {
        if self { Ok(()) } else { Err(None) }
    }
}

impl<E: Display> RuleResult for Result<(), E> {
    #[inline]
    fn judge(self) -> Result<(), Option<String>> {
        self.map_err(|error| Some(one_line(&error)))
    }
}

#[inline(always)]
pub fn judge<R: RuleResult>(rule: impl FnOnce() -> R) -> Result<(), Option<String>> {
    rule().judge()
}

impl<'g> Checker<'g> {
    #[inline]
    pub(crate) fn new(grounds: &'g Grounds) -> Self {
        Checker { grounds, evidence: Vec::new(), phase: Phase::Reading, log: None }
    }

    #[inline]
    pub fn rule(&mut self, judged: Result<(), Option<String>>, rule: &'static Rule, at: &At<'_>) {
        if let Err(detail) = judged {
            self.broken(rule, detail, at);
        }
    }

    #[cold]
    fn broken(&mut self, rule: &'static Rule, detail: Option<String>, at: &At<'_>) {
        if !self.is_waived(rule.id) {
            self.route(at, Fault::Invariant { rule, detail }, rule.otherwise);
        }
    }

    /// The value for the rule's `need`th `with(..)`.
    pub fn ground<T: ?Sized + 'static>(
        &mut self,
        rule: &'static Rule,
        need: usize,
        at: &At<'_>,
    ) -> Option<&'g T> {
        let value = self
            .grounds
            .value_by_id(TypeId::of::<T>())
            .and_then(|value| value.downcast_ref::<Arc<T>>());
        if value.is_none() && !self.is_waived(rule.id) {
            self.route(
                at,
                Fault::NoGrounds(Lack::Value { rule, name: rule.needs[need].name }),
                Action::Fail,
            );
        }
        value.map(|value| &**value)
    }

    pub(crate) fn is_waived(&self, id: &str) -> bool {
        self.grounds.waivers().iter().any(|waiver| waiver == id)
    }

    #[cold]
    pub(crate) fn abstained(&mut self, at: &At<'_>, action: Action) {
        self.route(at, Fault::Abstained, action);
    }

    /// Reports a fault of shape or constraint.
    #[cold]
    pub(crate) fn report(&mut self, at: &At<'_>, fault: Fault) {
        // Beside an unknown key, the fields are still what the rules take them for.
        if !matches!(fault, Fault::UnknownField { .. } | Fault::UnknownBesideTag { .. }) {
            at.mark_flawed();
        }
        let action = fault.code().action();
        self.route(at, fault, action);
    }

    fn route(&mut self, at: &At<'_>, fault: Fault, action: Action) {
        let kind = fault.kind(at.site());
        self.keep(kind, action, 1, || Violation::new(at.path(), fault, action));
    }

    /// `kind` is equal for violations that fold into one line of feedback.
    pub(crate) fn keep(
        &mut self,
        kind: u64,
        action: Action,
        count: usize,
        make: impl FnOnce() -> Violation,
    ) {
        self.log.get_or_insert_default().push(
            kind,
            action,
            count,
            self.grounds.limits().violations,
            make,
        );
    }

    /// Notes claims that the violations so far leave without proof.
    pub(crate) fn leave_unproven(&mut self, claims: impl IntoIterator<Item = Claim>) {
        if let Some(log) = &mut self.log {
            log.unproven.extend(claims);
        }
    }

    #[inline]
    pub(crate) fn has_faults(&self) -> bool {
        self.log.is_some()
    }

    #[inline]
    pub(crate) fn set_aside(&mut self) -> SetAside {
        SetAside { log: self.log.take(), evidence: self.evidence.len() }
    }

    #[inline]
    pub(crate) fn forget_since(&mut self, earlier: SetAside) {
        self.log = earlier.log;
        self.evidence.truncate(earlier.evidence);
    }

    #[inline]
    pub(crate) fn keep_since(&mut self, earlier: SetAside) {
        let Some(mut log) = earlier.log else { return };
        if let Some(later) = self.log.take() {
            log.append(*later, self.grounds.limits().violations);
        }
        self.log = Some(log);
    }

    #[inline]
    pub(crate) fn into_findings(self, repairs: Repairs) -> Findings {
        Findings { log: self.log, evidence: self.evidence, repairs, has_draft: true }
    }
}
