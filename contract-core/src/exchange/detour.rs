//! What the tool loop needs of an exchange: turns that are no attempt at the answer.

use std::mem::discriminant;

use super::{Delivery, Exchange, StepDown, StepDownReason, Strategy, Task};
use crate::walk::Visit;
use crate::{Grounds, LlmContract, Message, Request, Response};

impl Task {
    /// The messages that the caller wrote.
    pub(crate) fn messages(&self) -> Vec<Message> {
        self.context.iter().cloned().chain([Message::User(self.input.clone())]).collect()
    }

    /// The limits on attempts and on tokens.
    pub(crate) fn limits(&self) -> (u32, u32) {
        (self.attempts, self.token_ceiling)
    }

    /// The answer's shape is stated in the prompt, since many servers call no tool under a schema.
    pub(crate) fn among_tools(mut self, sources: &[String]) -> Self {
        self.grounds = sources.iter().map(String::as_str).fold(self.grounds, Grounds::source);
        self.strategy(Strategy::PromptOnly)
    }
}

impl<T: LlmContract> Exchange<T> {
    pub(crate) fn conversation(&mut self) -> &mut Request {
        &mut self.progress.course.request
    }

    pub(crate) fn grounds(&self) -> &Grounds {
        &self.progress.task.grounds
    }

    pub(crate) fn add_source(&mut self, text: &str) {
        let grounds = &mut self.progress.task.grounds;
        *grounds = std::mem::take(grounds).source(text);
    }

    /// Records that strict tools were given up, unless that is known for a reason of this kind.
    pub(crate) fn loosen_tools(&mut self, reason: StepDownReason) {
        let (provider, known) =
            (self.progress.course.provider, &mut self.progress.history.step_downs);
        if known.iter().all(|it| discriminant(&it.reason) != discriminant(&reason)) {
            known.push(StepDown { provider, from: Strategy::NativeSchema, reason });
        }
    }

    /// Records a response without counting it against the attempts.
    pub(crate) fn pass_over(&mut self, response: Response, delivery: Delivery) {
        self.progress.record(Some(response), None, delivery);
        self.progress.course.attempts -= 1;
    }

    /// Makes an answer that was rejected before a pause bind the later ones again.
    pub(crate) fn recall(&mut self, answer: &str) {
        self.progress.course.attempts += 1;
        if let Err(rejection) =
            crate::telemetry::unreported(|| T::from_reply_with(answer, self.grounds()))
        {
            let draft = rejection.draft().map(|draft| draft as &dyn Visit);
            self.progress.audit.remember(rejection.report(), draft, &self.progress.task.grounds);
        }
    }
}
