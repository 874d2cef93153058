//! A server's errors, sorted by what to do about them.

use std::{fmt, time::Duration};

use super::{Headers, Node};

/// What went wrong at the server.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ApiErrorKind {
    /// The key is missing, wrong or not allowed to do this.
    Auth,
    /// Too many requests or tokens for now.
    RateLimited,
    /// The account's credit or quota is spent, and waiting a little will not help.
    Quota,
    /// The server failed, timed out or is overloaded.
    Server,
    /// The server refuses this output mode, tool choice or schema. A weaker mode may work.
    Unsupported,
    /// The prompt does not fit the model's context.
    TooLong,
    /// A content filter blocked the request.
    Filtered,
    /// The server threw away what the model wrote, as malformed. The same request may work.
    BadGeneration,
    /// There is no such model or path.
    NotFound,
    /// The request is wrong in some other way.
    InvalidRequest,
    /// The body is not a response of this API.
    Unreadable,
}

use ApiErrorKind::*;

/// Words in an error's code or type that settle its kind, whatever the status.
const CODES: &[(ApiErrorKind, &[&str])] = &[
    (Quota, &["insufficient_quota", "billing", "credit_balance", "spend_limit"]),
    (Filtered, &["content_filter", "content_policy", "cyber_policy", "invalid_prompt"]),
    (BadGeneration, &["tool_use_failed", "json_validate_failed", "output_parse_failed"]),
    (TooLong, &["context_length", "context_size", "request_too_large"]),
    (Unsupported, &["invalid_json_schema", "invalid_function_parameters"]),
];

/// The status that a code or type stands for, when an error comes inside a 200.
const STATUSES: &[(u16, &[&str])] = &[
    (401, &["authentication", "permission", "api_key"]),
    (404, &["not_found"]),
    (429, &["rate_limit", "too_many_requests"]),
    (400, &["invalid"]),
];

/// Words in a message, for the many errors that have no code of their own.
const SPENT: &[&str] =
    &["credit balance", "spend limit", "spending limit", "spend cap", "usage limits"];
const TOO_LONG: &[&str] = &[
    "prompt is too long",
    "input is too long",
    "context length",
    "context window",
    "exceeds the maximum number of tokens",
];
const MODE: &[&str] = &[
    "schema",
    "grammar",
    "structured output",
    "response_format",
    "response format",
    "text.format",
    "output_config.format",
    "outputconfig",
    "output format",
    "json mode",
    "json_object",
    "mime type 'application/json'",
    "tool_choice",
    "tool choice",
    "toolchoice",
    "toolconfig",
    "support tool",
    "tool use",
    "tool calling",
    "function calling",
    "function tools",
    "strict",
    "too many states",
    // All that Gemini says of a schema that is too large.
    "contains an invalid argument",
];

/// An error from a provider. `Display` and `Debug` leave out its [`message`](Self::message), which
/// may quote the prompt or a key.
#[derive(Clone)]
pub struct ApiError(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ApiErrorKind,
    status: Option<u16>,
    code: Option<String>,
    message: String,
    request_id: Option<String>,
    retry_after: Option<Duration>,
    should_retry: Option<bool>,
}

impl ApiError {
    pub(super) fn from_status(status: u16, body: &str) -> Self {
        Self::read(Some(status), &Node::parse(body).unwrap_or(Node::Nothing), body)
    }

    /// The error in a body or an event that came with a good status.
    pub(super) fn inside(root: &Node, body: &str) -> Option<Self> {
        let error = &unlisted(root)["error"];
        let described = ["message", "code", "type"].iter().any(|&key| error[key].text().is_some());
        let marked = root["type"].str() == "error" || root["object"].str() == "error";
        (described || marked || error.text().is_some() || error["code"].count() > 0)
            .then(|| Self::read(None, root, body))
    }

    /// A body that is neither a response nor marked as an error. Bedrock's errors are only a message.
    pub(super) fn bare(root: &Node, body: &str) -> Self {
        Self::unreadable(root["message"].text().unwrap_or(body))
    }

    pub(super) fn unreadable(body: &str) -> Self {
        let mut error = Self::read(None, &Node::Nothing, body);
        error.0.kind = Unreadable;
        error
    }

    fn read(status: Option<u16>, root: &Node, body: &str) -> Self {
        let root = unlisted(root);
        let error = root["error"].object().unwrap_or(root);
        let message = [&error["message"], &root["error"], &root["Message"], &root["detail"]];
        let message = message.into_iter().find_map(Node::text).unwrap_or(body);
        let message: String = message.chars().take(4096).collect();
        let names = ["code", "type", "status"].map(|key| error[key].str());
        let numbers = ["code", "status_code"].map(|key| u16::try_from(error[key].count()).ok());
        let status =
            status.or(numbers.into_iter().flatten().find(|code| (400..600).contains(code)));

        // OpenRouter keeps the upstream's words in its metadata.
        let words = [&*message, error["param"].str(), error["metadata"]["raw"].str()].join(" ");
        let details = error["details"].items();
        let mut quotas = details.iter().flat_map(|detail| detail["violations"].items());
        let kind = if quotas.any(|quota| quota["quotaId"].str().contains("PerDay")) {
            Quota
        } else {
            classify(status, &names.join(" ").to_lowercase(), &words.to_lowercase())
        };
        let delay = details.iter().find_map(|detail| detail["retryDelay"].str().strip_suffix('s'));
        Self(Box::new(Details {
            kind,
            status,
            code: names.into_iter().find(|name| is_code(name)).map(Into::into),
            message,
            request_id: root["request_id"].string(),
            retry_after: duration(delay, 1.0),
            should_retry: None,
        }))
    }

    /// The same without a key that the server has echoed.
    #[doc(hidden)]
    #[must_use]
    pub fn without_key(mut self, key: &str) -> Self {
        let Details { message, code, request_id, .. } = &mut *self.0;
        for text in [message].into_iter().chain(code).chain(request_id) {
            *text = text.replace(key, "[key]");
        }
        self
    }

    pub(super) fn with_headers(mut self, request_id: Option<&str>, header: Headers) -> Self {
        let error = &mut *self.0;
        error.request_id = request_id.map(Into::into).or(error.request_id.take());
        error.should_retry = header("x-should-retry").and_then(|flag| flag.parse().ok());
        let hints = [("retry-after-ms", 1e3), ("x-amz-retry-after", 1e3), ("retry-after", 1.0)];
        let hint =
            hints.into_iter().find_map(|(name, per_second)| duration(header(name), per_second));
        error.retry_after = hint.or(error.retry_after);
        if error.code.is_none() {
            let name = header("x-amzn-errortype").and_then(|name| name.split(':').next());
            error.code = name.filter(|name| is_code(name)).map(Into::into);
        }
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ApiErrorKind {
        self.0.kind
    }

    /// Whether the same request may succeed after a wait.
    pub fn is_transient(&self) -> bool {
        match self.0.kind {
            Quota | Unsupported | Filtered | BadGeneration => false,
            kind => self.0.should_retry.unwrap_or(matches!(kind, RateLimited | Server)),
        }
    }

    /// How long the server asks us to wait.
    pub fn retry_after(&self) -> Option<Duration> {
        self.0.retry_after
    }

    /// The HTTP status, or the one that an error inside a 200 claims.
    pub fn status(&self) -> Option<u16> {
        self.0.status
    }

    /// The provider's name for the error, such as `model_not_found`.
    pub fn code(&self) -> Option<&str> {
        self.0.code.as_deref()
    }

    /// The server's own words, up to 4,096 characters. They may quote the prompt or the reply.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The id that a provider's support asks for.
    pub fn request_id(&self) -> Option<&str> {
        self.0.request_id.as_deref()
    }
}

/// Gemini sometimes puts its error in a list of one.
fn unlisted<'n, 'a>(root: &'n Node<'a>) -> &'n Node<'a> {
    root.items().first().unwrap_or(root)
}

/// Codes are shown in logs, so nothing that could be a sentence or a key passes for one.
fn is_code(name: &str) -> bool {
    (1..=48).contains(&name.len())
        && name != "error"
        && name.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_')
}

fn duration(number: Option<&str>, per_second: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(number?.trim().parse::<f64>().ok()? / per_second).ok()
}

fn mentions(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.contains(word))
}

fn classify(status: Option<u16>, names: &str, words: &str) -> ApiErrorKind {
    if let Some(&(kind, _)) = CODES.iter().find(|(_, codes)| mentions(names, codes)) {
        return kind;
    }
    let implied = STATUSES.iter().find(|(_, codes)| mentions(names, codes));
    match status.or(implied.map(|&(status, _)| status)).unwrap_or(500) {
        400 | 403 | 429 if mentions(words, SPENT) => Quota,
        400 if words.contains("api key") => Auth,
        400 | 422 if mentions(words, TOO_LONG) => TooLong,
        // "restricted" is no complaint about `strict`.
        400 | 404 | 405 | 422 | 501 if mentions(&words.replace("restrict", ""), MODE) => {
            Unsupported
        }
        // Ollama and llama-server answer these two with a 500.
        500 if words.contains("json schema") => Unsupported,
        500 if words.contains("failed to parse input") => BadGeneration,
        401 | 403 => Auth,
        402 => Quota,
        404 => NotFound,
        413 => TooLong,
        429 => RateLimited,
        408 | 409 | 500 | 502.. => Server,
        _ => InvalidRequest,
    }
}

impl fmt::Display for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self.0.kind {
            Auth => "the provider does not accept the key",
            RateLimited => "the provider's rate limit was reached",
            Quota => "the account's credit or quota is spent",
            Server => "the server failed or is overloaded",
            Unsupported => "the server refuses this output mode or schema",
            TooLong => "the request is too long for the model",
            Filtered => "a content filter blocked the request",
            BadGeneration => "the server discarded the model's output as malformed",
            NotFound => "the server knows no such model or path",
            InvalidRequest => "the server refuses the request",
            Unreadable => "the body is not a response of this API",
        })?;
        match (self.0.status, self.code()) {
            (Some(status), Some(code)) => write!(f, " (HTTP {status}, {code})"),
            (Some(status), None) => write!(f, " (HTTP {status})"),
            (None, Some(code)) => write!(f, " ({code})"),
            (None, None) => Ok(()),
        }
    }
}

impl fmt::Debug for ApiError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ApiError")
            .field("kind", &self.0.kind)
            .field("status", &self.0.status)
            .field("code", &self.0.code)
            .field("retry_after", &self.0.retry_after)
            .field("request_id", &self.0.request_id)
            .finish_non_exhaustive()
    }
}

impl std::error::Error for ApiError {}
