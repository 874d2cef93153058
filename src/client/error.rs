//! Why a request got no response.

use std::{error::Error, fmt};

use contract_core::{ApiError, ApiErrorKind, Unsendable};

pub(super) type BoxError = Box<dyn Error + Send + Sync>;

/// Why a request got no response. `Display` and `Debug` hold no key, URL or user text.
#[non_exhaustive]
pub enum ClientError {
    /// The client is not set up; the text says what to change.
    Setup(String),
    /// The request needs something that the API lacks.
    Unsendable(Unsendable),
    /// The provider answered with an error.
    Api(ApiError),
    /// The server could not be reached, or the connection broke.
    Network(reqwest::Error),
    /// The whole request took too long, or the body stalled.
    Timeout,
    /// The response is larger than [the cap](super::ClientBuilder::max_response_size).
    TooLarge,
    /// The server pointed elsewhere. Redirects are never followed, as they would take the key along.
    Redirected,
    /// The [signing hook](super::ClientBuilder::sign) failed.
    Signing(BoxError),
}

impl ClientError {
    /// Whether the same request may succeed after a wait.
    pub fn is_transient(&self) -> bool {
        match self {
            Self::Api(error) => error.is_transient(),
            Self::Network(error) => !error.is_builder(),
            Self::Timeout => true,
            _ => false,
        }
    }

    /// The provider's error, if that is what this is.
    pub fn api(&self) -> Option<&ApiError> {
        if let Self::Api(error) = self { Some(error) } else { None }
    }

    /// The `error.type` of metrics and traces.
    pub(super) fn label(&self) -> &'static str {
        match self {
            Self::Setup(_) => "setup",
            Self::Unsendable(_) => "unsendable",
            Self::Network(_) => "network",
            Self::Timeout => "timeout",
            Self::TooLarge => "too_large",
            Self::Redirected => "redirected",
            Self::Signing(_) => "signing",
            Self::Api(error) => match error.kind() {
                ApiErrorKind::Auth => "auth",
                ApiErrorKind::RateLimited => "rate_limited",
                ApiErrorKind::Quota => "quota",
                ApiErrorKind::Server => "server",
                ApiErrorKind::Unsupported => "unsupported",
                ApiErrorKind::TooLong => "too_long",
                ApiErrorKind::Filtered => "filtered",
                ApiErrorKind::BadGeneration => "bad_generation",
                ApiErrorKind::NotFound => "not_found",
                ApiErrorKind::InvalidRequest => "invalid_request",
                ApiErrorKind::Unreadable => "unreadable",
                _ => "api",
            },
        }
    }

    pub(super) fn network(error: reqwest::Error) -> Self {
        if error.is_timeout() { Self::Timeout } else { Self::Network(error.without_url()) }
    }
}

impl fmt::Display for ClientError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Setup(advice) => advice,
            Self::Unsendable(error) => return error.fmt(f),
            Self::Api(error) => return error.fmt(f),
            Self::Network(error) if error.is_connect() => "cannot connect to the server",
            Self::Network(_) => "the connection to the server broke",
            Self::Timeout => "the server did not answer in time",
            Self::TooLarge => "the response is larger than `max_response_size`",
            Self::Redirected => "the server redirects; give its new address as the base URL",
            Self::Signing(_) => "the signing hook failed",
        })
    }
}

impl fmt::Debug for ClientError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Api(error) => error.fmt(f),
            Self::Network(error) => error.fmt(f),
            // A hook's own error may hold its credentials.
            _ => write!(f, "ClientError({self})"),
        }
    }
}

impl Error for ClientError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            Self::Network(error) => Some(error),
            Self::Signing(error) => Some(&**error),
            _ => None,
        }
    }
}
