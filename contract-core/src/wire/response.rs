//! What a model answered, in no API's form.

use std::{fmt, iter::Sum, ops::Add};

use serde::{Deserialize, Serialize};

use super::{Api, ApiError, ApiErrorKind, Delta, Message, Node, ToolResult, Turn};

/// Why the model stopped. Only `Complete` may be read as an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stop {
    /// A finished answer, or finished tool calls.
    Complete,
    /// Cut off by a token limit or a stop sequence, or a stream without its closing event.
    Truncated,
    /// The model declined.
    Refused,
    /// A content filter blocked the prompt or the answer.
    Filtered,
    /// Anything else, including a reason that is missing or unknown.
    Failed,
}

/// Token counts, with one meaning for all APIs. A count that the server does not give is 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Usage {
    /// The whole prompt, cached or not.
    pub input_tokens: u64,
    /// All that was generated, reasoning included.
    pub output_tokens: u64,
    /// The part of the input that was read from a cache.
    pub cached_tokens: u64,
    /// The part of the output that was reasoning.
    pub reasoning_tokens: u64,
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            input_tokens: self.input_tokens.saturating_add(other.input_tokens),
            output_tokens: self.output_tokens.saturating_add(other.output_tokens),
            cached_tokens: self.cached_tokens.saturating_add(other.cached_tokens),
            reasoning_tokens: self.reasoning_tokens.saturating_add(other.reasoning_tokens),
        }
    }
}

impl Sum for Usage {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::default(), Add::add)
    }
}

/// The sum of some of an object's counts.
pub(super) fn total(counts: &Node, keys: &[&str]) -> u64 {
    keys.iter().fold(0, |sum, &key| sum.saturating_add(counts[key].count()))
}

/// A call that the client is asked to make. Nothing in it has been checked, so `Debug` shows none
/// of it. Tools that the provider ran itself are not among these.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolCall {
    pub(super) id: Option<String>,
    name: String,
    arguments: String,
}

impl ToolCall {
    pub(super) fn new(id: &Node, name: &Node, arguments: &Node) -> Self {
        Self { id: id.string(), name: name.str().into(), arguments: arguments.arguments() }
    }

    /// The provider's id for the call, if it gives one. Ids may repeat from turn to turn.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The tool's name, as the model wrote it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The arguments, as the JSON text that the model wrote; `{}` if there are none.
    pub fn arguments(&self) -> &str {
        &self.arguments
    }

    /// Answers the call with its result.
    pub fn result(&self, content: impl Into<String>) -> ToolResult {
        ToolResult {
            id: self.id.clone(),
            name: self.name.clone(),
            content: content.into(),
            is_error: false,
        }
    }

    /// Answers the call with a failure.
    pub fn error(&self, content: impl Into<String>) -> ToolResult {
        ToolResult { is_error: true, ..self.result(content) }
    }
}

impl fmt::Debug for ToolCall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ToolCall").field("id", &self.id).finish_non_exhaustive()
    }
}

/// What a model answered. `Debug` shows none of its words.
#[derive(Clone)]
pub struct Response {
    api: Api,
    body: Box<str>,
    pub(super) text: String,
    pub(super) reasoning: String,
    pub(super) refusal: Option<String>,
    pub(super) tool_calls: Vec<ToolCall>,
    pub(super) stop: Stop,
    pub(super) stop_reason: Option<String>,
    pub(super) usage: Usage,
    pub(super) model: Option<String>,
    pub(super) id: Option<String>,
    pub(super) request_id: Option<String>,
    pub(super) error: Option<ApiError>,
}

impl Response {
    pub(super) fn new(api: Api, body: &str) -> Self {
        Self {
            api,
            body: body.trim_start_matches('\u{feff}').into(),
            text: String::new(),
            reasoning: String::new(),
            refusal: None,
            tool_calls: Vec::new(),
            stop: Stop::Failed,
            stop_reason: None,
            usage: Usage::default(),
            model: None,
            id: None,
            request_id: None,
            error: None,
        }
    }

    /// An error or a refusal outweighs whatever the stop reason says.
    pub(super) fn despite(mut self, error: Option<ApiError>) -> Self {
        self.error = self.error.or(error);
        self.stop = match &self.error {
            _ if self.refusal.is_some() => Stop::Refused,
            Some(error) if error.kind() == ApiErrorKind::Filtered => Stop::Filtered,
            Some(_) if self.stop == Stop::Complete => Stop::Failed,
            _ => self.stop,
        };
        self
    }

    pub(super) fn stopped(&mut self, reason: &Node, meaning: fn(&str) -> Stop) {
        self.stop = meaning(reason.str());
        self.stop_reason = reason.string();
    }

    /// Adds a block of text. Text that something else came after was the model thinking aloud
    /// before a server's tool ran, so new text takes its place.
    pub(super) fn say(&mut self, text: &str, follows_text: bool) {
        if !follows_text {
            self.text.clear();
        }
        self.text.push_str(text);
    }

    /// The API that it came through.
    pub fn api(&self) -> Api {
        self.api
    }

    /// The answer, without reasoning blocks or commentary. Empty if there is none.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The calls that the client is asked to make. Make none unless [`stop`](Self::stop) is `Complete`.
    pub fn tool_calls(&self) -> &[ToolCall] {
        &self.tool_calls
    }

    /// Why the model stopped.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The same in the provider's own word, such as `end_turn`.
    pub fn stop_reason(&self) -> Option<&str> {
        self.stop_reason.as_deref()
    }

    /// The model's reasoning or its summary, where the API sets it apart. Empty if there is none.
    pub fn reasoning(&self) -> &str {
        &self.reasoning
    }

    /// The words of a refusal, if there were any.
    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// The error that came with a response that failed part of the way.
    pub fn error(&self) -> Option<&ApiError> {
        self.error.as_ref()
    }

    /// The tokens used.
    pub fn usage(&self) -> Usage {
        self.usage
    }

    /// The model that answered, as the server names it.
    pub fn model(&self) -> Option<&str> {
        self.model.as_deref()
    }

    /// The response's id, from its body.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The id that a provider's support asks for, from the HTTP headers.
    pub fn request_id(&self) -> Option<&str> {
        self.request_id.as_deref()
    }

    /// The body, for fields that have no accessor. For a stream, it is the body put together from
    /// the events.
    pub fn body(&self) -> &str {
        &self.body
    }

    /// The response as a stream of it would have come, had each piece been whole.
    pub fn deltas(&self) -> impl Iterator<Item = Delta> {
        let text = (!self.text.is_empty()).then(|| Delta::Text(self.text.clone()));
        let calls = self.tool_calls.iter().enumerate();
        text.into_iter()
            .chain(calls.map(|(call, it)| Delta::Arguments { call, json: it.arguments.clone() }))
    }

    /// The model's turn, to be appended to the conversation.
    ///
    /// # Errors
    /// If tool arguments hold JSON that serde_json cannot write again, such as `1e999`.
    pub fn turn(&self) -> Result<Message, ApiError> {
        let body =
            serde_json::from_str(&self.body).map_err(|_| ApiError::unreadable(&self.body))?;
        Ok(Message::Turn(Turn { api: self.api, items: (self.api.wire().turn)(body) }))
    }
}

impl fmt::Debug for Response {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Response")
            .field("api", &self.api)
            .field("stop", &self.stop)
            .field("text_bytes", &self.text.len())
            .field("tool_calls", &self.tool_calls.len())
            .field("usage", &self.usage)
            .field("request_id", &self.request_id)
            .finish_non_exhaustive()
    }
}
