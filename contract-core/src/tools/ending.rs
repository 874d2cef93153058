//! How a tool loop ended, and the calls on the way.

use super::{Paused, ToolOutput};
use crate::{Failure, History, Rejection, ToolCall, Valid};
use std::{error::Error, fmt, sync::Arc};

/// How a [`ToolLoop`](super::ToolLoop) ended, and all that happened since it began or resumed.
#[derive(Debug)]
#[must_use]
#[non_exhaustive]
pub struct ToolOutcome<T, A> {
    /// The answer, or why there is none.
    pub ending: Ending<T, A>,
    /// Every call, run or not, except those of a turn that waits for approval.
    pub calls: Vec<CallRecord>,
    /// Every request to the model.
    pub history: Arc<History>,
}

/// Why a tool loop is over.
#[derive(Debug)]
#[non_exhaustive]
pub enum Ending<T, A> {
    /// The model answered, and the answer passed its checks.
    Answered(Valid<A>),
    /// A call waits for approval. Nothing of its turn has run.
    Paused(Paused),
    /// No answer was accepted, or the model could not be reached.
    Unanswered(Failure<A>),
    /// A call is not for a retry or an approval to mend, such as an abstention or a rule with
    /// `else = clarify`. Nothing of its turn has run.
    CallRejected(Rejection<T>),
    /// The limit on steps was reached. The calls of the last step have not run.
    OutOfSteps,
    /// The tools could not be offered or run, as when the scope is blank, or the ledger is missing
    /// or out of reach.
    Failed(Box<dyn Error + Send + Sync>),
}

/// A call's place in the chain. It displays as `2.0`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CallPlace {
    /// Which of the model's turns, from 1.
    pub step: u32,
    /// Which call of that turn, from 0.
    pub index: usize,
}

/// One call and its answer. `Debug` holds no user text.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct CallRecord {
    /// Where it came.
    pub place: CallPlace,
    /// The tool's declared name, if it was on offer.
    pub tool: Option<&'static str>,
    /// The call as the model wrote it.
    pub call: ToolCall,
    /// The result, or why the call was not run.
    pub output: ToolOutput,
    /// Whether it was handed out to be run.
    pub was_dispatched: bool,
}

impl fmt::Display for CallPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.step, self.index)
    }
}
