//! A model for tests, which says what it is told to.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde_json::{Value, json};

use super::{Exchange, Outcome, Task};
use crate::{Api, ApiError, LlmContract, Provider, Request, Response, ToolChoice};

/// A model for tests: it gives its replies in order, through the real loop. Clones share the script.
#[derive(Debug, Clone)]
pub struct ScriptedModel(Arc<Mutex<Script>>);

#[derive(Debug)]
struct Script {
    replies: VecDeque<ScriptedReply>,
    requests: Vec<Request>,
}

/// One reply of a [`ScriptedModel`]. A string converts into `Text`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum ScriptedReply {
    /// A finished answer. If the request forces a tool, it comes as that tool's arguments.
    Text(String),
    /// Calls, each a tool's name and its arguments as JSON text.
    ToolCalls(Vec<(String, String)>),
    /// An answer cut off by the token budget.
    Truncated(String),
    /// The model declines.
    Refused,
    /// A content filter blocks the answer.
    Filtered,
    /// An HTTP status and the server's message.
    Error(u16, String),
}

impl<T: Into<String>> From<T> for ScriptedReply {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

impl ScriptedModel {
    /// The provider that it stands in for.
    pub const PROVIDER: Provider = Provider::Compatible;

    /// A model with these replies. Once they run out it gives an error coded `script_ran_out`.
    pub fn new(replies: impl IntoIterator<Item = impl Into<ScriptedReply>>) -> Self {
        let replies = replies.into_iter().map(Into::into).collect();
        Self(Arc::new(Mutex::new(Script { replies, requests: Vec::new() })))
    }

    /// Runs a task to its end.
    pub fn run<T: LlmContract>(&self, task: impl Into<Task>) -> Outcome<T> {
        let mut exchange = Exchange::new(task, Self::PROVIDER);
        while let Some(request) = exchange.request() {
            exchange.receive(self.respond(request), Duration::ZERO);
        }
        exchange.finish()
    }

    /// The requests so far.
    pub fn requests(&self) -> Vec<Request> {
        self.script().requests.clone()
    }

    /// Records the request, and gives the next reply.
    ///
    /// # Errors
    /// If that is the script.
    pub fn respond(&self, request: &Request) -> Result<Response, ApiError> {
        let mut script = self.script();
        script.requests.push(request.clone());
        let number = script.requests.len();
        let calls = |calls: Vec<(String, String)>| {
            let calls = calls.into_iter().enumerate().map(|(place, (name, arguments))| {
                let function = json!({"name": name, "arguments": arguments});
                json!({"id": format!("call_{number}_{place}"), "type": "function", "function": function})
            });
            ("tool_calls", "tool_calls", Value::from_iter(calls))
        };
        let read =
            |status, body: Value| Api::OpenAiChat.read_http(status, |_| None, &body.to_string());
        let (reason, key, said) = match (script.replies.pop_front(), &request.tool_choice) {
            (Some(ScriptedReply::Text(text)), ToolChoice::Named(tool)) => {
                calls(vec![(tool.clone(), text)])
            }
            (Some(ScriptedReply::Text(text)), _) => ("stop", "content", text.into()),
            (Some(ScriptedReply::ToolCalls(made)), _) => calls(made),
            (Some(ScriptedReply::Truncated(text)), _) => ("length", "content", text.into()),
            (Some(ScriptedReply::Refused), _) => {
                ("stop", "refusal", "I cannot help with that.".into())
            }
            (Some(ScriptedReply::Filtered), _) => ("content_filter", "content", Value::Null),
            (Some(ScriptedReply::Error(status, message)), _) => {
                return read(status, json!({"error": message}));
            }
            (None, _) => return read(400, json!({"error": {"code": "script_ran_out"}})),
        };
        // A reply that is cut off has spent its budget, or the one that a server would have chosen.
        let spent = if reason == "length" { request.max_tokens.unwrap_or(1024) } else { 0 };
        let choice = json!({"finish_reason": reason, "message": {"role": "assistant", key: said}});
        read(
            200,
            json!({"model": "scripted", "choices": [choice], "usage": {"completion_tokens": spent}}),
        )
    }

    fn script(&self) -> MutexGuard<'_, Script> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
