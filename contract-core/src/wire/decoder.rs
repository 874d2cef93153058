//! From a stream's events to the body that the API would have sent whole.

use std::{collections::HashMap, fmt, vec::Drain};

use serde_json::Value;

use super::{Api, ApiError, Node, Response, Stop, ToolCall, with_headers};

/// A piece of a response that is still being written. It is for display only.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Delta {
    /// More of [`Response::text`].
    Text(String),
    /// What came so far was not the answer, which starts now.
    Restart,
    /// More of a tool call's arguments.
    Arguments {
        /// The call's place in [`Response::tool_calls`].
        call: usize,
        /// A piece of JSON text.
        json: String,
    },
}

/// The response so far.
#[derive(Default)]
pub(super) struct Partial {
    pub body: Value,
    /// The blocks or calls that events refer to by the stream's own index.
    pub slots: HashMap<u64, Slot>,
    pub calls_begun: usize,
    /// Calls that came whole in one event, with their arguments as written.
    whole_calls: Vec<ToolCall>,
    deltas: Vec<Delta>,
    has_text: bool,
    pub closed: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// The place in the body's list.
    pub position: usize,
    /// The place among the client's tool calls, if it is one.
    pub call: Option<usize>,
}

impl Partial {
    pub fn open(&mut self, index: &Value, position: usize, is_call: bool) -> Slot {
        let slot = Slot { position, call: is_call.then_some(self.calls_begun) };
        self.calls_begun += usize::from(is_call);
        self.slots.insert(index.as_u64().unwrap_or(0), slot);
        slot
    }

    pub fn slot(&self, index: &Value) -> Option<Slot> {
        self.slots.get(&index.as_u64().unwrap_or(0)).copied()
    }

    pub fn text(&mut self, text: Option<&str>) {
        if let Some(text) = text.filter(|text| !text.is_empty()) {
            self.has_text = true;
            self.deltas.push(Delta::Text(text.into()));
        }
    }

    pub fn restart(&mut self) {
        if std::mem::take(&mut self.has_text) {
            self.deltas.push(Delta::Restart);
        }
    }

    pub fn arguments(&mut self, call: Option<usize>, json: Option<&str>) {
        if let Some((call, json)) = call.zip(json.filter(|json| !json.is_empty())) {
            self.deltas.push(Delta::Arguments { call, json: json.into() });
        }
    }

    /// Gives the deltas of an event that has the form of a whole response.
    pub fn read_piece(&mut self, api: Api, data: &str) {
        let Ok(piece) = api.read_response(data) else { return };
        self.text(Some(&piece.text));
        for call in piece.tool_calls {
            self.arguments(Some(self.whole_calls.len()), Some(call.arguments()));
            self.whole_calls.push(call);
        }
    }
}

/// Reads one streamed response, event by event, in linear time. From [`Api::stream_decoder`].
pub struct StreamDecoder {
    api: Api,
    absorb: fn(&mut Partial, Value, &str),
    partial: Partial,
    /// An event could not be read, so the answer may have a hole in it.
    damaged: bool,
    error: Option<ApiError>,
}

impl StreamDecoder {
    pub(super) fn new(api: Api, absorb: fn(&mut Partial, Value, &str)) -> Self {
        Self { api, absorb, partial: Partial::default(), damaged: false, error: None }
    }

    /// Takes the `data` of one server-sent event, or one line from Ollama, and gives what it adds.
    /// Unknown events are ignored. An error ends the stream, and [`finish`](Self::finish) gives it.
    pub fn push(&mut self, data: &str) -> Drain<'_, Delta> {
        let data = data.trim();
        if self.is_over() {
            // Whatever follows the end is no part of the response.
        } else if data == "[DONE]" {
            self.partial.closed |= self.api == Api::OpenAiChat;
        } else {
            match serde_json::from_str::<Value>(data) {
                Ok(event) if event.is_object() => self.take(event, data),
                Ok(_) => {}
                // A bare word, such as a proxy's `ping`, is no piece of an event.
                Err(_) => self.damaged |= data.contains(['{', '}', '"']),
            }
        }
        self.partial.deltas.drain(..)
    }

    fn take(&mut self, event: Value, data: &str) {
        if !event["error"].is_null() || event["type"] == "error" || event["object"] == "error" {
            self.error = Node::parse(data).and_then(|root| ApiError::inside(&root, data));
        }
        if self.error.is_none() {
            (self.absorb)(&mut self.partial, event, data);
        }
    }

    /// Whether more events can change nothing. Gemini has no last event, so read it to its end.
    pub fn is_over(&self) -> bool {
        self.error.is_some() || (self.partial.closed && self.api != Api::Gemini)
    }

    /// The response, as [`Api::read_response`] would give it. If the closing event never came, it
    /// is [`Stop::Truncated`], with no [`stop_reason`](Response::stop_reason).
    ///
    /// # Errors
    /// The error that the stream held.
    pub fn finish(self) -> Result<Response, ApiError> {
        let Self { api, partial, damaged, error, .. } = self;
        if let Some(error) = error {
            return Err(error);
        }
        let body = partial.body.to_string();
        let mut response = match api.read_response(&body) {
            Err(_) if !partial.closed => Response::new(api, &body),
            read => read?,
        };
        if !partial.whole_calls.is_empty() {
            response.tool_calls = partial.whole_calls;
        }
        match response.stop {
            Stop::Refused | Stop::Filtered => {}
            _ if !partial.closed => (response.stop, response.stop_reason) = (Stop::Truncated, None),
            _ if damaged => response.stop = Stop::Failed,
            _ => {}
        }
        Ok(response)
    }

    /// [`finish`](Self::finish), with what the HTTP headers add, as in [`Api::read_http`].
    ///
    /// # Errors
    /// The error that the stream held.
    pub fn finish_http<'h>(
        self,
        header: impl Fn(&str) -> Option<&'h str>,
    ) -> Result<Response, ApiError> {
        with_headers(self.finish(), &header)
    }
}

impl fmt::Debug for StreamDecoder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("StreamDecoder").field("api", &self.api).finish_non_exhaustive()
    }
}
