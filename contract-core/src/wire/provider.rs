//! Who serves which API, where, and with which key.

use std::{fmt, str::FromStr};

use super::Api;

macro_rules! providers {
    ($($(#[$doc:meta])* $provider:ident = $name:literal, $api:ident, $url:literal, [$($key:literal),*];)*) => {
        /// A service or a server. It parses from its [`name`](Self::name).
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Provider {
            $($(#[$doc])* $provider,)*
        }

        impl Provider {
            /// Every provider.
            pub const ALL: &[Self] = &[$(Self::$provider),*];

            const fn facts(self) -> Facts {
                match self {
                    $(Self::$provider => Facts { name: $name, api: Api::$api, url: $url, keys: &[$($key),*] },)*
                }
            }
        }
    };
}

struct Facts {
    name: &'static str,
    api: Api,
    /// Only a path, where the host is the user's own.
    url: &'static str,
    keys: &'static [&'static str],
}

providers! {
    /// OpenAI, through the Responses API.
    OpenAi = "openai", OpenAiResponses, "https://api.openai.com/v1", ["OPENAI_API_KEY"];
    /// OpenAI, through Chat Completions.
    OpenAiChat = "openai-chat", OpenAiChat, "https://api.openai.com/v1", ["OPENAI_API_KEY"];
    /// Anthropic.
    Anthropic = "anthropic", Anthropic, "https://api.anthropic.com/v1", ["ANTHROPIC_API_KEY"];
    /// The Gemini Developer API, or Vertex with a base URL that ends in `/publishers/google`.
    Gemini = "gemini", Gemini, "https://generativelanguage.googleapis.com/v1beta", ["GEMINI_API_KEY", "GOOGLE_API_KEY"];
    /// AWS Bedrock. Its base URL is `https://bedrock-runtime.REGION.amazonaws.com`.
    Bedrock = "bedrock", Bedrock, "", ["AWS_BEARER_TOKEN_BEDROCK"];
    /// Azure OpenAI. Its base URL is your resource's endpoint, and the model is your deployment.
    Azure = "azure", OpenAiChat, "/openai/v1", ["AZURE_OPENAI_API_KEY"];
    /// Mistral.
    Mistral = "mistral", OpenAiChat, "https://api.mistral.ai/v1", ["MISTRAL_API_KEY"];
    /// Groq.
    Groq = "groq", OpenAiChat, "https://api.groq.com/openai/v1", ["GROQ_API_KEY"];
    /// xAI.
    XAi = "xai", OpenAiChat, "https://api.x.ai/v1", ["XAI_API_KEY"];
    /// DeepSeek.
    DeepSeek = "deepseek", OpenAiChat, "https://api.deepseek.com", ["DEEPSEEK_API_KEY"];
    /// OpenRouter.
    OpenRouter = "openrouter", OpenAiChat, "https://openrouter.ai/api/v1", ["OPENROUTER_API_KEY"];
    /// Ollama, through its own API.
    Ollama = "ollama", Ollama, "http://127.0.0.1:11434/api", [];
    /// llama.cpp's `llama-server`.
    LlamaCpp = "llama-cpp", OpenAiChat, "http://127.0.0.1:8080/v1", [];
    /// vLLM.
    Vllm = "vllm", OpenAiChat, "http://127.0.0.1:8000/v1", [];
    /// Any other server with Chat Completions. It gets no key unless you give one.
    Compatible = "compatible", OpenAiChat, "/v1", [];
}

impl Provider {
    /// A name for settings and logs, such as `openai`.
    pub const fn name(self) -> &'static str {
        self.facts().name
    }

    /// The API that it speaks.
    pub const fn api(self) -> Api {
        self.facts().api
    }

    /// What comes before [`HttpRequest::path`](super::HttpRequest::path), if it is the same for everyone.
    pub fn base_url(self) -> Option<&'static str> {
        Some(self.facts().url).filter(|url| url.starts_with("http"))
    }

    /// The path of its base URL, such as `/v1`.
    pub fn base_path(self) -> &'static str {
        let url = self.facts().url;
        let from_host = url.split_once("://").map_or(url, |(_, rest)| rest);
        from_host.find('/').map_or("", |start| &from_host[start..])
    }

    /// The environment variables that usually hold its key.
    pub const fn key_variables(self) -> &'static [&'static str] {
        self.facts().keys
    }

    /// The name and value of the header that carries a key.
    pub fn key_header(self, key: &str) -> (&'static str, String) {
        match self {
            Self::Anthropic => ("x-api-key", key.into()),
            Self::Gemini => ("x-goog-api-key", key.into()),
            Self::Azure => ("api-key", key.into()),
            _ => ("authorization", format!("Bearer {key}")),
        }
    }
}

impl From<Api> for Provider {
    fn from(api: Api) -> Self {
        match api {
            Api::OpenAiResponses => Self::OpenAi,
            Api::OpenAiChat => Self::OpenAiChat,
            Api::Anthropic => Self::Anthropic,
            Api::Gemini => Self::Gemini,
            Api::Bedrock => Self::Bedrock,
            Api::Ollama => Self::Ollama,
        }
    }
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Provider {
    type Err = UnknownProvider;

    fn from_str(name: &str) -> Result<Self, UnknownProvider> {
        let is_named = |provider: &Self| provider.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.iter().copied().find(is_named).ok_or(UnknownProvider)
    }
}

/// A name that is no [`Provider`]'s. It displays those that are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnknownProvider;

impl fmt::Display for UnknownProvider {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = Vec::from_iter(Provider::ALL.iter().map(|provider| provider.name()));
        write!(f, "unknown provider; the names are {}", names.join(", "))
    }
}

impl std::error::Error for UnknownProvider {}
