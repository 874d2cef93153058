//! A conversation with one model, and what may follow a rejected reply.

use std::borrow::Cow;
use std::collections::HashSet;

use super::{Cause, Strategy};
use crate::{Message, Provider, Request, Response, ToolChoice};

/// A conversation with one model. Once the model has answered, it only grows at its end.
pub(super) struct Course {
    pub provider: Provider,
    pub strategy: Strategy,
    pub request: Request,
    pub attempts: u32,
    /// The rejected answers, without their white space.
    rejected: HashSet<String>,
}

impl Course {
    pub fn new(provider: Provider, strategy: Strategy, request: Request) -> Self {
        Self { provider, strategy, request, attempts: 0, rejected: HashSet::new() }
    }

    /// Where the answer is. Several calls are read as one text, so that the reader decides whether they agree.
    pub fn answer<'r>(&self, response: &'r Response) -> Cow<'r, str> {
        let ToolChoice::Named(tool) = &self.request.tool_choice else {
            return response.text().into();
        };
        let calls = response.tool_calls().iter().filter(|call| call.name() == tool);
        match &*Vec::from_iter(calls.map(|call| call.arguments())) {
            [] => response.text().into(),
            [arguments] => (*arguments).into(),
            several => several.join("\n").into(),
        }
    }

    /// Appends the model's turn, and the feedback as the answer to it.
    pub fn send_back(&mut self, response: &Response, feedback: String) -> Result<(), Cause> {
        if !self.rejected.insert(self.answer(response).split_whitespace().collect()) {
            return Err(Cause::Repeated);
        }
        let reply = match response.tool_calls() {
            [] => Message::user(feedback),
            calls => Message::ToolResults(calls.iter().map(|call| call.error(&feedback)).collect()),
        };
        self.request.messages.extend([response.turn().map_err(Cause::Api)?, reply]);
        Ok(())
    }

    /// Whether the reply used all the tokens that it was given.
    pub fn is_spent_by(&self, response: &Response) -> bool {
        self.request
            .max_tokens
            .is_some_and(|budget| response.usage().output_tokens >= budget.into())
    }

    /// Doubles the token budget. The cut-off turn stays out of the conversation.
    pub fn enlarge(&mut self, response: &Response, ceiling: u32) -> Result<(), Cause> {
        let used = u32::try_from(response.usage().output_tokens).unwrap_or(u32::MAX);
        let budget = self.request.max_tokens.unwrap_or(used);
        let larger = budget.saturating_mul(2).min(ceiling);
        // A reply that stopped far short of its budget met some other limit.
        if larger <= budget || (1..budget / 2).contains(&used) {
            return Err(Cause::Truncated);
        }
        self.request.max_tokens = Some(larger);
        Ok(())
    }
}
