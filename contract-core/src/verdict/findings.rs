//! All that the checks found, on its way to a verdict.

use super::rejection::Report;
use super::valid::Notes;
use super::{Fault, Log, Path, Rejection, Repairs, Valid, Violation};
use crate::evidence::Evidence;
use crate::rules::Grounds;

pub(crate) struct Findings {
    pub log: Option<Box<Log>>,
    pub evidence: Vec<Evidence>,
    pub repairs: Repairs,
    /// False if any value that was built is only a part of what was meant.
    pub has_draft: bool,
}

impl Findings {
    #[cold]
    pub fn without_draft(fault: Fault) -> Self {
        let mut findings = Findings {
            log: None,
            evidence: Vec::new(),
            repairs: Repairs::default(),
            has_draft: false,
        };
        findings.lead_with(fault, 1);
        findings
    }

    /// Puts the fault that stopped the reading before those found on the way to it.
    #[cold]
    pub fn lead_with(&mut self, fault: Fault, limit: usize) {
        let action = fault.code().action();
        let mut log = Box::<Log>::default();
        log.add(Violation::new(Path::default(), fault, action), limit);
        self.log.take().into_iter().for_each(|earlier| log.append(*earlier, limit));
        (self.log, self.has_draft) = (Some(log), false);
    }

    #[inline]
    pub fn of_answer_at(mut self, start: usize) -> Self {
        if let Some(log) = &mut self.log {
            log.answer_at = Some(start);
        }
        self
    }

    /// `reply` is `None` for a value built in code.
    #[inline]
    pub fn verdict<T>(
        self,
        value: Option<T>,
        reply: Option<&str>,
        grounds: &Grounds,
    ) -> Result<Valid<T>, Rejection<T>> {
        match (self.judge(value.is_some(), reply, grounds), value) {
            (Ok(notes), Some(value)) => Ok(Valid::accept(value, notes)),
            (Ok(_), None) => unreachable!("nothing is accepted without a value"),
            (Err(report), value) => Err(Rejection::new(report, value)),
        }
    }

    /// All that does not depend on the contract's type, so that it is compiled once.
    #[inline(never)]
    fn judge(
        self,
        has_value: bool,
        reply: Option<&str>,
        grounds: &Grounds,
    ) -> Result<Notes, Box<Report>> {
        if has_value && self.log.is_none() {
            Ok(Notes::new(self.repairs, self.evidence))
        } else {
            Err(Box::new(Report::new(self, reply, grounds)))
        }
    }
}
