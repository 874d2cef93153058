//! Why a reply may not be acted on, and what to do about it.

use super::feedback::Frame;
use super::{Fault, Findings, Log, Violation, feedback};
use crate::evidence::Evidence;
use crate::rules::Grounds;
use crate::shape::Action;
use std::fmt;

/// A reply that may not be acted on.
///
/// `Display` and `Debug` hold codes, paths and rule ids, and none of the reply: they are safe to log.
#[derive(Clone)]
pub struct Rejection<T>(Box<Rejected<T>>);

#[derive(Clone)]
struct Rejected<T> {
    report: Box<Report>,
    draft: Option<T>,
}

/// The part of a rejection that does not depend on the contract's type.
#[derive(Clone)]
pub(crate) struct Report {
    pub log: Log,
    pub evidence: Vec<Evidence>,
    /// `None` for a value built in code, and for a reply past the limit on size.
    /// Empty if the reply was accepted, and so not kept, before a custom check failed.
    pub reply: Option<Box<str>>,
    pub action: Action,
    has_draft: bool,
    pub feedback_chars: usize,
    pub frame: &'static Frame,
}

impl Report {
    #[cold]
    pub(super) fn new(mut findings: Findings, reply: Option<&str>, grounds: &Grounds) -> Self {
        if findings.log.is_none() {
            debug_assert!(false, "a reader gave no value and no fault");
            findings.lead_with(Fault::NoJson, 1);
        }
        let log = *findings.log.unwrap_or_default();
        let action = match (log.action, reply) {
            (Some(Action::Retry), None) | (None, _) => Action::Fail,
            (Some(action), _) => action,
        };
        Evidence::sort(&mut findings.evidence);
        let limits = grounds.limits();
        let reply = reply.filter(|reply| reply.len() <= limits.reply_bytes).map(Box::from);
        Report {
            log,
            evidence: findings.evidence,
            reply,
            action,
            has_draft: findings.has_draft,
            feedback_chars: limits.feedback_chars,
            frame: &Frame::REPLY,
        }
    }
}

impl<T> Rejection<T> {
    #[cold]
    pub(super) fn new(report: Box<Report>, value: Option<T>) -> Self {
        let draft = value.filter(|_| report.has_draft);
        Rejection(Box::new(Rejected { report, draft }))
    }

    pub(crate) fn without_draft(findings: Findings, reply: &str, grounds: &Grounds) -> Self {
        Rejection::new(Box::new(Report::new(findings, Some(reply), grounds)), None)
    }

    /// The same, with feedback that speaks of a tool call.
    pub(crate) fn of_call(mut self) -> Self {
        self.0.report.frame = &Frame::CALL;
        self
    }

    pub(crate) fn report(&self) -> &Report {
        &self.0.report
    }

    /// The first of `Fail`, `Retry`, `Review` and `Clarify` that any violation calls for, kept or not.
    pub fn action(&self) -> Action {
        self.report().action
    }

    /// What is wrong, in the order found. Never empty.
    pub fn violations(&self) -> &[Violation] {
        &self.report().log.violations
    }

    /// A message for the model that lets one retry mend everything. It quotes the reply.
    ///
    /// Rules with an `else` are left out, so it is empty if nothing is for the model to mend.
    pub fn feedback(&self) -> String {
        feedback::render(&self.report().log, self.report().frame, self.report().feedback_chars)
    }

    /// The value as it was read, if all of it could be. It has not passed the checks.
    ///
    /// There is always one with `Review` and `Clarify`.
    pub fn draft(&self) -> Option<&T> {
        self.0.draft.as_ref()
    }

    /// As [`draft`](Self::draft), by value.
    pub fn into_draft(self) -> Option<T> {
        self.0.draft
    }

    /// Where the `#[evidence]` that was found is.
    pub fn evidence(&self) -> &[Evidence] {
        &self.report().evidence
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 10;
        write!(f, "rejected ({})", self.action)?;
        for (position, violation) in self.log.violations.iter().take(SHOWN).enumerate() {
            write!(f, "{} {violation}", if position == 0 { ":" } else { ";" })?;
        }
        let total =
            self.log.omitted + self.log.tallies.iter().map(|tally| tally.count).sum::<usize>();
        match total - self.log.violations.len().min(SHOWN) {
            0 => Ok(()),
            more => write!(f, "; and {more} more"),
        }
    }
}

impl<T> fmt::Display for Rejection<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report().fmt(f)
    }
}

impl<T> fmt::Debug for Rejection<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rejection")
            .field("action", &self.action())
            .field("violations", &self.violations())
            .field("has_draft", &self.0.draft.is_some())
            .finish()
    }
}

impl<T> std::error::Error for Rejection<T> {}
