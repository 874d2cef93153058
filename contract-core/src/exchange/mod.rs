//! The retry loop, as a state machine with no I/O.

mod audit;
mod binding;
mod course;
mod detour;
mod history;
mod needs;
mod outcome;
mod progress;
mod script;
mod strategy;
mod task;
mod unread;

use std::{error::Error, fmt, sync::Arc};

use audit::Audit;
pub(crate) use binding::Binding;
use course::Course;
pub use history::{Attempt, Delivery, History, StepDown, StepDownReason};
pub use outcome::{Cause, Failure, Outcome};
use progress::Progress;
pub use script::{ScriptedModel, ScriptedReply};
pub use strategy::Strategy;
pub use task::Task;

use crate::verdict::{Fault, Findings};
use crate::walk::Visit;
use crate::{Action, ApiError, ApiErrorKind, LlmContract, Provider, Rejection};
use crate::{Request, Response, Stop, Valid, Violation};

/// The way from a [`Task`] to a `Valid<T>`: ask, check, and send the feedback back. It does no I/O,
/// so any client or runtime can drive it.
///
/// Send each [`request`](Self::request) and hand over what comes with [`receive`](Self::receive),
/// until there is no request; then [`finish`](Self::finish).
pub struct Exchange<T> {
    progress: Progress,
    accepted: Option<Valid<T>>,
    /// The latest rejection with a draft, or else the latest of all.
    held: Option<Rejection<T>>,
}

impl<T: LlmContract> Exchange<T> {
    /// Plans the first request. If the grounds lack what a check will need, there is none.
    pub fn new(task: impl Into<Task>, provider: Provider) -> Self {
        let progress = Progress::new(T::SHAPE, task.into(), provider);
        let mut exchange = Self { progress, accepted: None, held: None };
        let grounds = &exchange.progress.task.grounds;
        if let Some(lack) = needs::first_lack(T::SHAPE, grounds) {
            exchange.judge(
                Findings::without_draft(Fault::NoGrounds(lack)).verdict(None, None, grounds),
            );
        }
        exchange
    }

    /// Names the model that is asked from now on, as a label for metrics and traces.
    pub fn name_model(&mut self, name: &str) {
        self.progress.task.origin = self.progress.task.origin.model(name);
    }

    /// What to send next, or `None` if there is no more to ask of this model.
    pub fn request(&self) -> Option<&Request> {
        (self.accepted.is_none() && self.progress.end.is_none())
            .then_some(&self.progress.course.request)
    }

    /// Takes the provider's answer to the [`request`](Self::request), and ignores it if there was none.
    /// Waiting out a [transient](ApiError::is_transient) error is up to the driver: here it ends the exchange.
    pub fn receive(&mut self, answer: Result<Response, ApiError>, delivery: impl Into<Delivery>) {
        match answer {
            _ if self.request().is_none() => {}
            Err(error) => self.progress.take_error(error, delivery.into()),
            Ok(response) => {
                let Progress { course, task, .. } = &self.progress;
                let verdict = task.origin.scope(|| match response.stop() {
                    Stop::Complete => T::from_reply_with(&course.answer(&response), &task.grounds),
                    _ => T::from_response(&response, &task.grounds),
                });
                self.progress.record(Some(response), None, delivery.into());
                self.judge(verdict);
            }
        }
    }

    /// Says that the [`request`](Self::request) got no answer. The error is shown as it displays itself.
    pub fn abort(
        &mut self,
        error: impl Into<Box<dyn Error + Send + Sync>>,
        delivery: impl Into<Delivery>,
    ) {
        if self.request().is_some() {
            self.progress.record(None, None, delivery.into());
            self.progress.end = Some(Cause::Transport(error.into()));
        }
    }

    /// The value that has passed the contract, for checks of your own.
    pub fn candidate(&self) -> Option<&Valid<T>> {
        self.accepted.as_ref()
    }

    /// Holds [your own violations](Violation::custom) against the [`candidate`](Self::candidate).
    /// They are treated like any others, so there may be a request again.
    pub fn object(&mut self, violations: impl IntoIterator<Item = Violation>) {
        if let Some(valid) = self.accepted.take() {
            self.judge(self.progress.task.origin.scope(|| valid.unless(violations)));
        }
    }

    /// Starts afresh with another model, if the last one has given up for a reason that another may
    /// not share, and says whether it did. Refusals, filters and calls for a person are final, and
    /// the facts verified so far still bind.
    pub fn fall_back(&mut self, provider: Provider) -> bool {
        let progress = &mut self.progress;
        let violations = self.held.as_ref().map_or(&[][..], Rejection::violations);
        let helps = progress.end.take_if(|cause| cause.is_the_models_own(violations)).is_some();
        if helps {
            progress.plan(provider, progress.task.strategy);
        }
        helps
    }

    /// All that has happened so far.
    pub fn history(&self) -> &History {
        &self.progress.history
    }

    /// The outcome. If a request is still open, the attempts count as used up.
    pub fn finish(self) -> Outcome<T> {
        let (origin, outcome) = (self.origin(), self.conclude());
        let failure = outcome.result.as_ref().err().map(|it| (it.action(), it.cause()));
        crate::telemetry::task(T::SHAPE, origin, &outcome.history, failure);
        outcome
    }

    pub(crate) fn origin(&self) -> crate::Origin {
        self.progress.task.origin
    }

    /// The outcome, unreported: the steps of a tool loop are not retries.
    pub(crate) fn conclude(self) -> Outcome<T> {
        let Progress { history, end, audit, .. } = self.progress;
        let (history, held) = (Arc::new(history), self.held);
        let result = self.accepted.ok_or_else(|| {
            let cause = end.unwrap_or(Cause::AttemptsUsedUp);
            let action = match (&cause, &held) {
                (Cause::Rejected, Some(rejection)) => rejection.action(),
                (Cause::Api(error), _) if error.kind() == ApiErrorKind::Filtered => Action::Fail,
                _ if held.as_ref().and_then(Rejection::draft).is_none() => Action::Fail,
                _ => audit.action_for(&cause),
            };
            Failure::new(action, cause, held, history.clone())
        });
        Outcome { result, history }
    }

    fn judge(&mut self, verdict: Result<Valid<T>, Rejection<T>>) {
        match verdict {
            Ok(valid) if self.progress.admit(&*valid, valid.evidence(), None) => {
                self.accepted = Some(valid)
            }
            Ok(valid) => {
                let Progress { end, audit, .. } = &self.progress;
                self.held = valid
                    .unless(end.iter().map(|cause| cause.violation(audit.action_for(cause))))
                    .err();
            }
            Err(rejection) => {
                let draft = rejection.draft().map(|draft| draft as &dyn Visit);
                self.progress.reject(rejection.report(), draft, &|| rejection.feedback());
                // A draft is worth more than a later reply that could not be read, unless that one is final.
                let is_final = matches!(self.progress.end, Some(Cause::Rejected));
                if draft.is_some()
                    || is_final
                    || self.held.as_ref().and_then(Rejection::draft).is_none()
                {
                    self.held = Some(rejection);
                }
            }
        }
    }
}

impl<T> fmt::Debug for Exchange<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Exchange").field("history", &self.progress.history).finish_non_exhaustive()
    }
}
