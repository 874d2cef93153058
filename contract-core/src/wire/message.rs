//! A conversation, in no API's form.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Api;

/// One message of a conversation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Message {
    /// Instructions. Wherever they stand, they are sent in order ahead of the conversation.
    System(String),
    /// What the user says and shows.
    User(Vec<Part>),
    /// Words put in the model's mouth, such as a worked example.
    Assistant(String),
    /// What the model really said, from [`Response::turn`](super::Response::turn).
    Turn(Turn),
    /// The answers to all of the tool calls in the turn before.
    ToolResults(Vec<ToolResult>),
}

impl Message {
    /// Instructions.
    pub fn system(text: impl Into<String>) -> Self {
        Self::System(text.into())
    }

    /// A user's message of one part.
    pub fn user(part: impl Into<Part>) -> Self {
        Self::User(vec![part.into()])
    }
}

/// A piece of a user's message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Part {
    /// Text.
    Text(String),
    /// An image.
    Image(Media),
    /// A PDF document.
    Pdf(Media),
}

impl Part {
    /// An image, with its media type, such as `image/png`.
    pub fn image(media_type: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        Self::Image(Media { media_type: media_type.into(), base64: STANDARD.encode(bytes) })
    }

    /// A PDF document.
    pub fn pdf(bytes: impl AsRef<[u8]>) -> Self {
        Self::Pdf(Media { media_type: "application/pdf".into(), base64: STANDARD.encode(bytes) })
    }

    /// The text, if this part is text.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl<T: Into<String>> From<T> for Part {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

/// The bytes of an image or a document, as they travel.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Media {
    pub(super) media_type: String,
    pub(super) base64: String,
}

impl Media {
    pub(super) fn data_url(&self) -> String {
        format!("data:{};base64,{}", self.media_type, self.base64)
    }
}

impl std::fmt::Debug for Media {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Media").field("media_type", &self.media_type).finish_non_exhaustive()
    }
}

/// A model's turn as the API gave it, with its reasoning, signatures and unknown blocks.
/// It can be sent back through the same API only.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub(super) api: Api,
    pub(super) items: Vec<Value>,
}

/// The answer to a tool call, from [`ToolCall::result`](super::ToolCall::result) or
/// [`ToolCall::error`](super::ToolCall::error).
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ToolResult {
    pub(super) id: Option<String>,
    pub(super) name: String,
    pub(super) content: String,
    pub(super) is_error: bool,
}

impl ToolResult {
    /// The tool's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the model is told.
    pub fn content(&self) -> &str {
        &self.content
    }

    /// Whether the call failed.
    pub fn is_error(&self) -> bool {
        self.is_error
    }

    /// The content for an API that has no flag for failure, which must not read as success.
    pub(super) fn flagged_content(&self) -> String {
        format!("{}{}", if self.is_error { "Error: " } else { "" }, self.content)
    }
}
