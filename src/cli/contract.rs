//! A contract with its type erased, so that the verbs are compiled once.

use crate::regression::wire_value;
use crate::shape::Shape;
use crate::{Decision, Dialect, Evidence, Grounds, Labels, LlmContract, Monitor, Repair};
use crate::{RegressionError, RegressionSet, Score, Snapshot, Unfit, Violation};
use schemars::Schema;
use serde_json::Value;
use std::marker::PhantomData;
use std::ops::Range;
use std::path::Path;

pub(super) trait Erased: Send + Sync {
    fn shape(&self) -> &'static Shape;
    fn schema(&self, dialect: Dialect, grounds: &Grounds) -> Result<Schema, Unfit>;
    fn instructions(&self, dialect: Dialect, grounds: &Grounds) -> String;
    fn judge(&self, reply: &str, grounds: &Grounds, detail: Detail) -> Verdict;
    fn monitor(&self) -> Box<dyn Watch>;
    fn replay(&self, set: &RegressionSet, recording: &Path) -> Result<Score, RegressionError>;
    #[cfg(feature = "client")]
    fn record(
        &self,
        set: &RegressionSet,
        run: crate::regression::Live<'_>,
    ) -> Result<Score, RegressionError>;

    fn name(&self) -> String {
        self.shape().title().0
    }
}

/// A [`Monitor`] of some contract.
pub(super) trait Watch: Sync {
    fn observe(&self, reply: &str, grounds: &Grounds, labels: &Labels) -> Decision;
    fn snapshot(&self) -> Snapshot;
}

/// How much of a [`Verdict`] is worked out. Each has all of those before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Detail {
    Violations,
    /// Repairs, spans and feedback.
    Explained,
    /// The value or the draft, and its evidence.
    Value,
}

pub(super) struct Verdict {
    pub decision: Decision,
    pub violations: Vec<(Violation, Option<Range<usize>>)>,
    pub repairs: Vec<Repair>,
    pub feedback: String,
    pub value: Option<(Value, Vec<Evidence>)>,
}

pub(super) struct Listed<T>(PhantomData<fn() -> T>);

impl<T> Listed<T> {
    pub fn new() -> Self {
        Listed(PhantomData)
    }
}

impl<T: LlmContract + 'static> Erased for Listed<T> {
    fn shape(&self) -> &'static Shape {
        T::SHAPE
    }

    fn schema(&self, dialect: Dialect, grounds: &Grounds) -> Result<Schema, Unfit> {
        T::schema_with(dialect, grounds)
    }

    fn instructions(&self, dialect: Dialect, grounds: &Grounds) -> String {
        T::instructions_with(dialect, grounds)
    }

    fn judge(&self, reply: &str, grounds: &Grounds, detail: Detail) -> Verdict {
        let explains = detail >= Detail::Explained;
        let kept = |value: &T, evidence: &[Evidence]| {
            (detail >= Detail::Value).then(|| (wire_value(value, reply), evidence.to_vec()))
        };
        match &T::from_reply_with(reply, grounds) {
            Ok(valid) => Verdict {
                decision: Decision::Accept,
                violations: Vec::new(),
                repairs: if explains { valid.repairs().into() } else { Vec::new() },
                feedback: String::new(),
                value: kept(valid, valid.evidence()),
            },
            Err(rejection) => {
                let span = |violation| if explains { rejection.span(violation) } else { None };
                Verdict {
                    decision: rejection.action().into(),
                    violations: rejection
                        .violations()
                        .iter()
                        .map(|it| (it.clone(), span(it)))
                        .collect(),
                    repairs: Vec::new(),
                    feedback: if explains { rejection.feedback() } else { String::new() },
                    value: rejection.draft().and_then(|draft| kept(draft, rejection.evidence())),
                }
            }
        }
    }

    fn monitor(&self) -> Box<dyn Watch> {
        Box::new(Monitor::<T>::new())
    }

    fn replay(&self, set: &RegressionSet, recording: &Path) -> Result<Score, RegressionError> {
        set.replay::<T>(recording)
    }

    #[cfg(feature = "client")]
    fn record(
        &self,
        set: &RegressionSet,
        run: crate::regression::Live<'_>,
    ) -> Result<Score, RegressionError> {
        run.record::<T>(set)
    }
}

impl<T: LlmContract> Watch for Monitor<T> {
    fn observe(&self, reply: &str, grounds: &Grounds, labels: &Labels) -> Decision {
        let outcome = T::from_reply_with(reply, grounds);
        let labelled = (!labels.is_empty()).then(|| self.labelled(labels));
        Monitor::observe(labelled.as_ref().unwrap_or(self), &outcome);
        outcome.map_or_else(|rejection| rejection.action().into(), |_| Decision::Accept)
    }

    fn snapshot(&self) -> Snapshot {
        Monitor::snapshot(self)
    }
}
