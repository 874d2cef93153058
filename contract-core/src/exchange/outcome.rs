//! How an exchange ended.

use std::{error::Error, fmt, sync::Arc};

use super::History;
use crate::verdict::Fault;
use crate::{Action, ApiError, ApiErrorKind, Code, Evidence, Path, Rejection, Valid, Violation};

/// How an exchange ended, and all that happened on the way.
#[derive(Debug)]
#[must_use]
#[non_exhaustive]
pub struct Outcome<T> {
    /// The value that may be acted on, or why there is none.
    pub result: Result<Valid<T>, Failure<T>>,
    /// Every attempt.
    pub history: Arc<History>,
}

/// Why an exchange gave no value to act on.
#[non_exhaustive]
pub enum Cause {
    /// A violation calls for something other than a retry: a rule with an `else`, a refusal, missing grounds.
    Rejected,
    /// Every attempt was rejected.
    AttemptsUsedUp,
    /// The model gave a rejected reply again.
    Repeated,
    /// The reply was cut off, and there is no larger token budget to give.
    Truncated,
    /// A retry changed or removed the value here, which had been found in the source.
    ChangedFact(Path),
    /// A retry left out the flagged fact here, although the source has it or a passage near it.
    DroppedFact(Path),
    /// An earlier attempt called for a person, and a later one cannot take that back.
    EarlierAttempt,
    /// The provider answered with an error.
    Api(ApiError),
    /// No response came. From our client, this is a `ClientError`.
    Transport(Box<dyn Error + Send + Sync>),
}

impl Cause {
    /// Whether the exchange ended for a reason that another model might not share.
    pub(super) fn is_the_models_own(&self, violations: &[Violation]) -> bool {
        match self {
            Self::AttemptsUsedUp | Self::Repeated | Self::Truncated | Self::Transport(_) => true,
            Self::Api(error) => error.kind() != ApiErrorKind::Filtered,
            Self::Rejected => violations.iter().any(|violation| violation.code() == Code::Provider),
            Self::ChangedFact(_) | Self::DroppedFact(_) | Self::EarlierAttempt => false,
        }
    }

    /// The cause as the one fault of an answer that passes its contract, but not by honest means.
    pub(super) fn violation(&self, action: Action) -> Violation {
        let (rule, path) = match self {
            Self::ChangedFact(path) => ("changed_fact", path.clone()),
            Self::DroppedFact(path) => ("dropped_fact", path.clone()),
            _ => ("earlier_attempt", Path::default()),
        };
        Violation::new(path, Fault::Custom { rule: rule.into(), message: self.to_string() }, action)
    }
}

/// An exchange that gave no value to act on. `Display` and `Debug` hold no user text.
pub struct Failure<T>(Box<Failed<T>>);

struct Failed<T> {
    action: Action,
    cause: Cause,
    held: Option<Rejection<T>>,
    history: Arc<History>,
}

impl<T> Failure<T> {
    pub(super) fn new(
        action: Action,
        cause: Cause,
        held: Option<Rejection<T>>,
        history: Arc<History>,
    ) -> Self {
        Self(Box::new(Failed { action, cause, held, history }))
    }

    /// `Review` or `Clarify`, both with a draft, or `Fail`. It is never `Retry`.
    pub fn action(&self) -> Action {
        self.0.action
    }

    /// Why the exchange ended.
    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// What is wrong with the draft, or with the last reply if there is no draft.
    pub fn violations(&self) -> &[Violation] {
        self.rejection().map_or(&[], Rejection::violations)
    }

    /// The rejection that those come from, unless no reply came. Its own action may be `Retry`.
    pub fn rejection(&self) -> Option<&Rejection<T>> {
        self.0.held.as_ref()
    }

    /// The latest value that could be read. It may not be acted on.
    pub fn draft(&self) -> Option<&T> {
        self.rejection()?.draft()
    }

    /// As [`draft`](Self::draft), by value.
    pub fn into_draft(self) -> Option<T> {
        self.0.held?.into_draft()
    }

    /// Where the draft's `#[evidence]` was found.
    pub fn evidence(&self) -> &[Evidence] {
        self.rejection().map_or(&[], Rejection::evidence)
    }

    /// Every attempt.
    pub fn history(&self) -> &History {
        &self.0.history
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Rejected => "a retry is not called for",
            Self::AttemptsUsedUp => "the attempts are used up",
            Self::Repeated => "the model repeated a rejected reply",
            Self::Truncated => "the reply was cut off, and the token budget cannot grow",
            Self::ChangedFact(path) => {
                return write!(f, "a retry changed `{path}`, which the source bore out");
            }
            Self::DroppedFact(path) => {
                return write!(f, "a retry dropped `{path}`, which the source seems to hold");
            }
            Self::EarlierAttempt => "an earlier attempt called for a person",
            Self::Api(error) => return error.fmt(f),
            Self::Transport(error) => return error.fmt(f),
        })
    }
}

impl fmt::Debug for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Cause({self})")
    }
}

impl<T> fmt::Display for Failure<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Failed { action, cause, history, .. } = &*self.0;
        let violations: Vec<_> = match cause {
            Cause::EarlierAttempt => {
                let all = history.attempts.iter().flat_map(|attempt| &attempt.violations);
                all.filter(|violation| violation.action() == *action).take(1).collect()
            }
            _ => self.violations().iter().take(5).collect(),
        };
        write!(f, "no accepted answer ({action})")?;
        let cause =
            Some(cause).filter(|cause| !matches!(cause, Cause::Rejected)).map(ToString::to_string);
        let reasons =
            Vec::from_iter(cause.into_iter().chain(violations.iter().map(ToString::to_string)));
        write!(f, ": {}", reasons.join("; "))
    }
}

impl<T> fmt::Debug for Failure<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Failure")
            .field("action", &self.action())
            .field("cause", self.cause())
            .field("violations", &self.violations())
            .field("attempts", &self.history().attempts.len())
            .field("has_draft", &self.draft().is_some())
            .finish()
    }
}

impl<T> Error for Failure<T> {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        if let Cause::Transport(error) = self.cause() { error.source() } else { None }
    }
}
