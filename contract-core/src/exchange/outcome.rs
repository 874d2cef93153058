//! How an exchange ended.

use std::{error::Error, fmt, sync::Arc};

use super::History;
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

/// The best that the model has given so far, short of acceptance.
pub(super) enum Held<T> {
    Nothing,
    Rejected(Rejection<T>),
    /// It passes the checks, but not by honest means.
    Suspect(Valid<T>),
}

impl<T> Held<T> {
    pub fn draft(&self) -> Option<&T> {
        match self {
            Self::Nothing => None,
            Self::Rejected(rejection) => rejection.draft(),
            Self::Suspect(valid) => Some(valid),
        }
    }

    pub fn violations(&self) -> &[Violation] {
        if let Self::Rejected(rejection) = self { rejection.violations() } else { &[] }
    }

    /// Whether the exchange ended for a reason that another model might not share.
    pub fn another_model_may_help(&self, cause: &Cause) -> bool {
        match cause {
            Cause::AttemptsUsedUp | Cause::Repeated | Cause::Truncated | Cause::Transport(_) => {
                true
            }
            Cause::Api(error) => error.kind() != ApiErrorKind::Filtered,
            Cause::Rejected => {
                self.violations().iter().any(|violation| violation.code() == Code::Provider)
            }
            Cause::ChangedFact(_) | Cause::DroppedFact(_) | Cause::EarlierAttempt => false,
        }
    }
}

/// An exchange that gave no value to act on. `Display` and `Debug` hold no user text.
pub struct Failure<T>(Box<Failed<T>>);

struct Failed<T> {
    action: Action,
    cause: Cause,
    held: Held<T>,
    history: Arc<History>,
}

impl<T> Failure<T> {
    pub(super) fn new(action: Action, cause: Cause, held: Held<T>, history: Arc<History>) -> Self {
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
        self.0.held.violations()
    }

    /// The rejection that those come from. There is none if no reply came, or if the draft passed the checks.
    pub fn rejection(&self) -> Option<&Rejection<T>> {
        if let Held::Rejected(rejection) = &self.0.held { Some(rejection) } else { None }
    }

    /// The latest value that could be read. It may not be acted on.
    pub fn draft(&self) -> Option<&T> {
        self.0.held.draft()
    }

    /// As [`draft`](Self::draft), by value.
    pub fn into_draft(self) -> Option<T> {
        match self.0.held {
            Held::Nothing => None,
            Held::Rejected(rejection) => rejection.into_draft(),
            Held::Suspect(valid) => Some(valid.into_inner()),
        }
    }

    /// Where the draft's `#[evidence]` was found.
    pub fn evidence(&self) -> &[Evidence] {
        match &self.0.held {
            Held::Nothing => &[],
            Held::Rejected(rejection) => rejection.evidence(),
            Held::Suspect(valid) => valid.evidence(),
        }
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
        let Failed { action, cause, held, history } = &*self.0;
        let violations: Vec<_> = match cause {
            Cause::EarlierAttempt => {
                let all = history.attempts.iter().flat_map(|attempt| &attempt.violations);
                all.filter(|violation| violation.action() == *action).take(1).collect()
            }
            _ => held.violations().iter().take(5).collect(),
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
