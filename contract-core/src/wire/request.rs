//! A request in no API's form, and what the renderers share.

use std::fmt::{self, Write};

use schemars::Schema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::edit::{append, at, object, patch};
use super::{Message, Part, Provider, ToolResult};

/// A request to a model. [`render`](Self::render) gives it the form of any API.
///
/// It can be stored with serde, and carries a format version.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    version: Version,
    /// The conversation so far.
    pub messages: Vec<Message>,
    /// The form that the answer's text must take.
    pub output: OutputFormat,
    /// The tools on offer.
    pub tools: Vec<ToolDefinition>,
    /// Whether the model must call one of them.
    pub tool_choice: ToolChoice,
    /// The most tokens to generate, reasoning included. `None` leaves it to the server, but for
    /// Anthropic, which demands a figure and gets 8,192.
    pub max_tokens: Option<u32>,
    /// Whether to ask for a stream.
    pub stream: bool,
    /// Fields of the API's own, applied in order over the rendered body: objects merge, null
    /// removes a field, and anything else replaces it.
    pub params: Vec<(String, Value)>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
enum Version {
    #[default]
    #[serde(rename = "1")]
    One,
}

/// The form that the answer's text must take.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum OutputFormat {
    /// Any text.
    #[default]
    Text,
    /// Any JSON object. Anthropic and Bedrock have no such mode.
    Json,
    /// JSON that fits a schema, enforced by the server.
    Schema {
        /// Up to 64 ASCII letters, digits, `_` and `-`.
        name: String,
        /// The schema, in the provider's dialect.
        schema: Schema,
    },
}

/// A tool that the model may call.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ToolDefinition {
    /// Up to 64 ASCII letters, digits, `_` and `-`.
    pub name: String,
    /// What the tool is for. May be empty.
    pub description: String,
    /// The schema of its arguments: an object, in the provider's dialect.
    pub parameters: Schema,
    /// Whether the server should enforce the schema, where it can be asked to.
    pub strict: bool,
}

impl ToolDefinition {
    /// A strict tool.
    pub fn new(
        name: impl Into<String>,
        description: impl Into<String>,
        parameters: Schema,
    ) -> Self {
        Self { name: name.into(), description: description.into(), parameters, strict: true }
    }

    /// The fields that every API has, with the schema under the API's own key.
    pub(super) fn declare(&self, schema_key: &str, strict: Option<bool>) -> Value {
        let description = Some(&*self.description).filter(|text| !text.is_empty());
        let mut tool =
            object! { "name": &*self.name, "description": description, "strict": strict };
        *at(&mut tool, schema_key) = self.parameters.clone().into();
        tool
    }
}

/// Whether the model must call a tool.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ToolChoice {
    /// The model decides.
    #[default]
    Auto,
    /// It must not. Bedrock cannot say this.
    None,
    /// It must call some tool. Ollama cannot say this.
    Required,
    /// It must call this one. Ollama cannot say this.
    Named(String),
}

/// A request in one API's form: `POST` the body as JSON to the provider's base URL and this path.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct HttpRequest {
    /// What follows the base URL, such as `/messages`. It may end in a query.
    pub path: String,
    /// The headers that the API demands, apart from [the key's](Provider::key_header).
    pub headers: &'static [(&'static str, &'static str)],
    /// The JSON body.
    pub body: Value,
}

/// A request that asks for something that the API lacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Unsendable(pub(super) &'static str);

impl fmt::Display for Unsendable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "the request cannot be sent: {}", self.0)
    }
}

impl std::error::Error for Unsendable {}

/// Who a request goes to.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    pub provider: Provider,
    pub model: &'a str,
}

impl Target<'_> {
    /// The model as one segment of a path. Bedrock's ids hold `:` and `/`.
    pub fn model_in_path(&self) -> String {
        let model = self.model.strip_prefix("models/").unwrap_or(self.model);
        model.bytes().fold(String::new(), |mut path, byte| {
            match byte {
                b'-' | b'.' | b'_' => path.push(byte.into()),
                _ if byte.is_ascii_alphanumeric() => path.push(byte.into()),
                _ => _ = write!(path, "%{byte:02X}"),
            }
            path
        })
    }
}

impl Request {
    /// A request for free text, with no tools.
    pub fn new(messages: impl IntoIterator<Item = Message>) -> Self {
        Self { messages: messages.into_iter().collect(), ..Self::default() }
    }

    /// Adds to [`params`](Self::params).
    #[must_use]
    pub fn param(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.params.push((name.into(), value.into()));
        self
    }

    /// The request as a [`Provider`] takes it. An [`Api`](super::Api) stands for its maker.
    ///
    /// # Errors
    /// If the request needs something that the API lacks. Nothing is left out in silence.
    pub fn render(
        &self,
        provider: impl Into<Provider>,
        model: &str,
    ) -> Result<HttpRequest, Unsendable> {
        self.render_for(Target { provider: provider.into(), model })
    }

    fn render_for(&self, target: Target) -> Result<HttpRequest, Unsendable> {
        let api = target.provider.api();
        if self.messages.iter().any(|said| matches!(said, Message::Turn(turn) if turn.api != api)) {
            return Err(Unsendable("it holds a model's turn from another API"));
        }
        match &self.tool_choice {
            ToolChoice::Required if self.tools.is_empty() => {
                return Err(Unsendable("it requires a tool call and offers no tool"));
            }
            ToolChoice::Named(name) if self.tools.iter().all(|tool| tool.name != *name) => {
                return Err(Unsendable("it requires a tool that it does not offer"));
            }
            _ => {}
        }
        let mut http = (api.wire().render)(self, target)?;
        self.params.iter().for_each(|(name, value)| patch(&mut http.body, name, value));
        Ok(http)
    }

    pub(super) fn system_texts(&self) -> impl Iterator<Item = &str> {
        self.messages.iter().filter_map(|message| match message {
            Message::System(text) => Some(&**text),
            _ => None,
        })
    }

    /// The tool choice, if there is one to state. Some servers refuse even `auto`.
    pub(super) fn stated_choice(&self) -> Option<&ToolChoice> {
        Some(&self.tool_choice)
            .filter(|&choice| *choice != ToolChoice::Auto && !self.tools.is_empty())
    }

    /// The conversation for an API that keeps everything in one list, instructions included.
    pub(super) fn listed(
        &self,
        user: fn(&[Part]) -> Result<Value, Unsendable>,
        result: fn(&ToolResult) -> Value,
    ) -> Result<Vec<Value>, Unsendable> {
        // Many chat templates take only one system message, and only at the start.
        let system =
            Some(Vec::from_iter(self.system_texts()).join("\n\n")).filter(|text| !text.is_empty());
        let mut items =
            Vec::from_iter(system.map(|text| object! { "role": "system", "content": text }));
        for message in &self.messages {
            match message {
                Message::System(_) => {}
                Message::User(parts) => items.push(user(parts)?),
                Message::Assistant(text) => {
                    items.push(object! { "role": "assistant", "content": &**text })
                }
                Message::Turn(turn) => items.extend_from_slice(&turn.items),
                Message::ToolResults(results) => items.extend(results.iter().map(result)),
            }
        }
        Ok(items)
    }

    /// The conversation for an API whose messages are lists of blocks, and whose roles alternate.
    pub(super) fn alternating(&self, blocks: &Blocks) -> Vec<Value> {
        let mut messages = Vec::<Value>::new();
        let mut parts_seen = 0..;
        for message in &self.messages {
            let (role, content): (_, Vec<_>) = match message {
                Message::System(_) => continue,
                Message::User(parts) => (
                    "user",
                    parts
                        .iter()
                        .zip(&mut parts_seen)
                        .map(|(part, n)| (blocks.part)(part, n))
                        .collect(),
                ),
                Message::ToolResults(results) => {
                    ("user", results.iter().map(blocks.result).collect())
                }
                Message::Assistant(text) => {
                    (blocks.model_role, vec![(blocks.part)(&text.into(), 0)])
                }
                Message::Turn(turn) => (blocks.model_role, turn.items.clone()),
            };
            // A model may end its turn with nothing, but no API takes an empty message back.
            if content.is_empty() {
                continue;
            }
            if messages.last().is_none_or(|last| last["role"] != role) {
                messages.push(object! { "role": role });
            }
            let last = messages.len() - 1;
            append(at(&mut messages[last], blocks.key), content.into());
        }
        messages
    }
}

/// How an API writes a message as a list of blocks.
pub(super) struct Blocks<'a> {
    pub key: &'static str,
    pub model_role: &'static str,
    /// Also gets the part's number in the conversation.
    pub part: fn(&Part, usize) -> Value,
    pub result: &'a dyn Fn(&ToolResult) -> Value,
}
