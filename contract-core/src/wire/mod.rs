//! Each provider's requests, responses, errors and streams, as data.

mod anthropic;
mod bedrock;
mod decoder;
mod edit;
mod error;
mod gemini;
mod message;
mod node;
mod ollama;
mod openai_chat;
mod openai_responses;
mod provider;
mod request;
mod response;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use decoder::Partial;
pub use decoder::{Delta, StreamDecoder};
pub use error::{ApiError, ApiErrorKind};
pub use message::{Media, Message, Part, ToolResult, Turn};
use node::Node;
pub use provider::{Provider, UnknownProvider};
use request::Target;
pub use request::{HttpRequest, OutputFormat, Request, ToolChoice, ToolDefinition, Unsendable};
pub use response::{Response, Stop, ToolCall, Usage};

/// A wire format. Many [`Provider`]s share one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Api {
    /// OpenAI's Responses API.
    #[serde(rename = "openai_responses")]
    OpenAiResponses,
    /// OpenAI's Chat Completions API, and the many servers that copy it.
    #[serde(rename = "openai_chat")]
    OpenAiChat,
    /// Anthropic's Messages API.
    #[serde(rename = "anthropic")]
    Anthropic,
    /// Gemini's `generateContent`, on the Developer API and on Vertex.
    #[serde(rename = "gemini")]
    Gemini,
    /// AWS Bedrock's Converse API.
    #[serde(rename = "bedrock")]
    Bedrock,
    /// Ollama's own `/api/chat`.
    #[serde(rename = "ollama")]
    Ollama,
}

/// All that is particular to one API.
struct Wire {
    render: fn(&Request, Target) -> Result<HttpRequest, Unsendable>,
    /// Fills in a response, or gives `None` if the body is not one.
    read: fn(&Node, &mut Response) -> Option<()>,
    /// Takes the model's turn out of a body, to be sent back.
    turn: fn(Value) -> Vec<Value>,
    /// Adds one event of a stream to the body being put together.
    absorb: Option<fn(&mut Partial, Value, &str)>,
}

impl Api {
    const fn wire(self) -> &'static Wire {
        match self {
            Self::OpenAiResponses => &openai_responses::WIRE,
            Self::OpenAiChat => &openai_chat::WIRE,
            Self::Anthropic => &anthropic::WIRE,
            Self::Gemini => &gemini::WIRE,
            Self::Bedrock => &bedrock::WIRE,
            Self::Ollama => &ollama::WIRE,
        }
    }

    /// Reads a response body. Unknown fields are ignored, and an unknown stop reason is
    /// [`Stop::Failed`].
    ///
    /// # Errors
    /// The error that the body holds, or [`ApiErrorKind::Unreadable`] if it holds neither an error
    /// nor a response.
    pub fn read_response(self, body: &str) -> Result<Response, ApiError> {
        let root = Node::parse(body).ok_or_else(|| ApiError::unreadable(body))?;
        let error = ApiError::inside(&root, body);
        let mut response = Response::new(self, body);
        match (self.wire().read)(&root, &mut response) {
            Some(()) => Ok(response.despite(error)),
            None => Err(error.unwrap_or_else(|| ApiError::bare(&root, body))),
        }
    }

    /// Reads a whole HTTP response. `header` looks a header up by its lower-case name; the request
    /// id and the hints on retrying come from there.
    ///
    /// # Errors
    /// As [`read_response`](Self::read_response), and for any status outside 200 to 299.
    pub fn read_http<'h>(
        self,
        status: u16,
        header: impl Fn(&str) -> Option<&'h str>,
        body: &str,
    ) -> Result<Response, ApiError> {
        let result = match status {
            200..=299 => self.read_response(body),
            _ => Err(ApiError::from_status(status, body)),
        };
        with_headers(result, &header)
    }

    /// A decoder for one streamed response; `None` for Bedrock, which is read whole.
    pub fn stream_decoder(self) -> Option<StreamDecoder> {
        self.wire().absorb.map(|absorb| StreamDecoder::new(self, absorb))
    }
}

type Headers<'a, 'h> = &'a dyn Fn(&str) -> Option<&'h str>;

fn with_headers(result: Result<Response, ApiError>, header: Headers) -> Result<Response, ApiError> {
    let names = ["x-request-id", "request-id", "x-amzn-requestid", "apim-request-id"];
    let request_id = names.into_iter().find_map(header);
    match result {
        Ok(mut response) => {
            response.request_id = request_id.map(Into::into);
            response.error = response.error.map(|error| error.with_headers(request_id, header));
            Ok(response)
        }
        Err(error) => Err(error.with_headers(request_id, header)),
    }
}
