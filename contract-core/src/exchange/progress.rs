//! The loop's decisions, which do not depend on the contract's type.

use super::{
    Attempt, Audit, Cause, Course, Delivery, History, StepDown, StepDownReason, Strategy, Task,
};
use crate::shape::Shape;
use crate::verdict::Report;
use crate::walk::Visit;
use crate::{
    Action, ApiError, ApiErrorKind, Code, Evidence, Grounds, Part, Provider, Response, Stop,
};

pub(super) struct Progress {
    shape: &'static Shape,
    pub task: Task,
    pub course: Course,
    pub history: History,
    pub audit: Audit,
    /// Why there is no more to ask, unless an answer was accepted.
    pub end: Option<Cause>,
}

impl Progress {
    pub fn new(shape: &'static Shape, mut task: Task, provider: Provider) -> Self {
        if task.grounds.documents().is_empty() {
            task.grounds =
                task.input.iter().filter_map(Part::as_text).fold(task.grounds, Grounds::source);
        }
        let mut history = History::default();
        let course = Course::plan(shape, &task, provider, task.strategy, &mut history.step_downs);
        Self { shape, task, course, history, audit: Audit::default(), end: None }
    }

    pub fn plan(&mut self, provider: Provider, strongest: Strategy) {
        self.course =
            Course::plan(self.shape, &self.task, provider, strongest, &mut self.history.step_downs);
    }

    pub fn record(
        &mut self,
        response: Option<Response>,
        error: Option<ApiError>,
        delivery: Delivery,
    ) {
        let Course { provider, strategy, .. } = self.course;
        let attempt =
            Attempt { provider, strategy, response, error, violations: Vec::new(), delivery };
        crate::telemetry::attempt(self.shape, self.task.origin, &attempt);
        self.history.attempts.push(attempt);
        self.course.attempts += 1;
    }

    pub fn take_error(&mut self, error: ApiError, delivery: Delivery) {
        let Course { provider, strategy: from, attempts, .. } = self.course;
        // Once the model has answered, its turn is bound to the request as it was.
        if let (ApiErrorKind::Unsupported, 0, Some(weaker)) =
            (error.kind(), attempts, from.weaker())
        {
            self.history.step_downs.push(StepDown {
                provider,
                from,
                reason: StepDownReason::Refused(error),
            });
            return self.plan(provider, weaker);
        }
        self.record(None, Some(error.clone()), delivery);
        if error.kind() != ApiErrorKind::BadGeneration || self.is_used_up() {
            self.end = Some(Cause::Api(error));
        }
    }

    /// Whether the earlier attempts let an answer stand, with what it `calls_for` itself.
    pub fn admit(
        &mut self,
        answer: &dyn Visit,
        evidence: &[Evidence],
        calls_for: Option<Action>,
    ) -> bool {
        let outranks = |earlier| calls_for.is_none_or(|own| earlier < own);
        match self.audit.check(answer, evidence, &self.task.grounds) {
            Err(cause) => self.end = Some(cause),
            Ok(_) if self.audit.escalation.is_some_and(outranks) => {
                self.end = Some(Cause::EarlierAttempt)
            }
            Ok(withdrawn) => self.history.withdrawn = withdrawn,
        }
        self.end.is_none()
    }

    pub fn reject(
        &mut self,
        report: &Report,
        draft: Option<&dyn Visit>,
        feedback: &dyn Fn() -> String,
    ) {
        if let Some(attempt) = self.history.attempts.last_mut() {
            attempt.violations.clone_from(&report.log.violations);
        }
        if let (Action::Review | Action::Clarify, Some(draft)) = (report.action, draft)
            && !self.admit(draft, &report.evidence, Some(report.action))
        {
            return;
        }
        self.audit.remember(report, draft, &self.task.grounds);
        self.end = self.prepare_retry(report, feedback).err();
    }

    fn prepare_retry(
        &mut self,
        report: &Report,
        feedback: &dyn Fn() -> String,
    ) -> Result<(), Cause> {
        let last = self.history.attempts.last().and_then(|attempt| attempt.response.as_ref());
        let response = last
            .filter(|it| report.action == Action::Retry || is_misfire(it))
            .ok_or(Cause::Rejected)?;
        if self.is_used_up() {
            return Err(Cause::AttemptsUsedUp);
        }
        // Some servers call a cut-off answer complete.
        let is_cut =
            report.log.violations.iter().any(|violation| violation.code() == Code::Truncated);
        match response.stop() {
            _ if is_misfire(response) => Ok(()),
            Stop::Complete if !(is_cut && self.course.is_spent_by(response)) => {
                self.course.send_back(response, feedback())
            }
            _ => self.course.enlarge(response, self.task.token_ceiling),
        }
    }

    fn is_used_up(&self) -> bool {
        self.course.attempts >= self.task.attempts
    }
}

/// Whether the response broke by chance, so that it stays out of the conversation and the same
/// request is sent again: a stream that broke off, or output that the server itself gave up on.
fn is_misfire(response: &Response) -> bool {
    match (response.stop(), response.stop_reason()) {
        (Stop::Truncated, None) => true,
        (Stop::Failed, Some(reason)) => {
            reason == "schema_enforcement_failed"
                || reason.to_ascii_lowercase().starts_with("malformed")
        }
        _ => false,
    }
}
