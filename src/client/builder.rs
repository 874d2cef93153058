//! A client's settings, and the checks on them.

use std::{fmt, net::IpAddr, sync::OnceLock, time::Duration};

use contract_core::Provider;
use futures_util::{FutureExt, TryFutureExt};
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use reqwest::{Url, redirect::Policy};
use serde_json::Value;

use super::error::BoxError;
use super::transport::{Limits, Signer, Transport};
use super::{Backend, Client, ClientError, Model};

/// A client's settings, from [`Client::builder`].
#[must_use]
pub struct ClientBuilder {
    provider: Provider,
    model: String,
    key: Option<String>,
    base_url: Option<String>,
    http: Option<reqwest::Client>,
    headers: Vec<(String, String)>,
    signer: Option<Signer>,
    params: Vec<(String, Value)>,
    limits: Limits,
}

type Environment<'a> = &'a dyn Fn(&str) -> Option<String>;

impl ClientBuilder {
    pub(super) fn new(provider: Provider, model: String) -> Self {
        Self {
            provider,
            model,
            key: None,
            base_url: None,
            http: None,
            headers: Vec::new(),
            signer: None,
            params: Vec::new(),
            limits: Limits::default(),
        }
    }

    /// The key, in place of the one in [the environment](Provider::key_variables). With `""`, none is sent.
    pub fn key(mut self, key: impl Into<String>) -> Self {
        self.key = Some(key.into());
        self
    }

    /// All that comes before the endpoint, such as `https://gateway.example/anthropic/v1`.
    /// A URL with no path gets [the provider's usual one](Provider::base_path). A query is kept.
    pub fn base_url(mut self, url: impl Into<String>) -> Self {
        self.base_url = Some(url.into());
        self
    }

    /// Your own HTTP client, for proxies, certificates or a shared pool. It must be built with
    /// `.redirect(Policy::none())`, since reqwest would take `x-api-key` along to another host.
    /// Do not share it between blocking calls and a runtime with one thread, whose connections stand
    /// still while a call blocks.
    pub fn http_client(mut self, http: reqwest::Client) -> Self {
        self.http = Some(http);
        self
    }

    /// A header for every request. It replaces one of ours with the same name.
    pub fn header(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    /// A hook that gets each finished request just before it is sent, resends too: for SigV4,
    /// short-lived tokens and gateways. With a hook, no key is taken from the environment.
    pub fn sign<F>(mut self, hook: impl Fn(reqwest::Request) -> F + Send + Sync + 'static) -> Self
    where
        F: Future<Output = Result<reqwest::Request, BoxError>> + Send + 'static,
    {
        self.signer =
            Some(Box::new(move |request| hook(request).map_err(ClientError::Signing).boxed()));
        self
    }

    /// A field of the API's own for every request, as in [`Request::params`](crate::Request::params).
    pub fn param(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.params.push((name.into(), value.into()));
        self
    }

    /// The longest that one request may take, to the end of its response. The default is 10 minutes.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.limits.timeout = timeout;
        self
    }

    /// The longest silence once a response has begun. The default is 3 minutes.
    pub fn idle_timeout(mut self, timeout: Duration) -> Self {
        self.limits.idle_timeout = timeout;
        self
    }

    /// The most bytes in one response or stream. The default is 64 MiB.
    pub fn max_response_size(mut self, bytes: usize) -> Self {
        self.limits.max_response_size = bytes;
        self
    }

    /// How often a request is sent again after a transient failure. The default is 3.
    pub fn resends(mut self, times: usize) -> Self {
        self.limits.resends = times;
        self
    }

    /// The first wait before a resend, which then doubles, and the longest. A server that asks for
    /// more than the longest is given up on. The defaults are half a second and 2 minutes.
    pub fn backoff(mut self, first: Duration, longest: Duration) -> Self {
        (self.limits.first_wait, self.limits.longest_wait) = (first, longest);
        self
    }

    /// The client. Nothing is sent yet.
    ///
    /// # Errors
    /// [`ClientError::Setup`], which says what to change.
    pub fn build(self) -> Result<Client, ClientError> {
        let environment =
            |name: &str| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        self.build_in(&environment).map_err(ClientError::Setup)
    }

    fn build_in(self, environment: Environment) -> Result<Client, String> {
        if self.model.trim().is_empty() {
            return Err("the model's name is empty".into());
        }
        let base_url = self.find_base_url(environment)?;
        let key = self.find_key(&base_url, environment)?;
        let headers = self.header_map(key.as_deref())?;
        let blocking_http = self.http.clone().map(OnceLock::from).unwrap_or_default();
        let http = match self.http {
            Some(http) => without_redirects(http)?,
            None => default_http(&base_url)?,
        };
        let transport = Transport {
            http,
            blocking_http,
            base_url,
            headers,
            key,
            signer: self.signer,
            limits: self.limits,
        };
        let backend = Backend::Http(Box::new(transport));
        Ok(Client::of(Model {
            provider: self.provider,
            name: self.model,
            params: self.params,
            backend,
        }))
    }

    fn find_base_url(&self, environment: Environment) -> Result<Url, String> {
        let provider = self.provider;
        // A key that is meant for a gateway must go there, as it does with the provider's own SDK.
        let (variable, added_path) = match provider {
            Provider::OpenAi | Provider::OpenAiChat => (Some("OPENAI_BASE_URL"), ""),
            Provider::Anthropic => (Some("ANTHROPIC_BASE_URL"), "/v1"),
            Provider::Gemini => (Some("GOOGLE_GEMINI_BASE_URL"), "/v1beta"),
            Provider::Azure => (Some("AZURE_OPENAI_ENDPOINT"), ""),
            Provider::Bedrock => (Some("AWS_REGION"), ""),
            _ => (None, ""),
        };
        let from_environment = || match provider {
            Provider::Bedrock => (environment("AWS_REGION")
                .or_else(|| environment("AWS_DEFAULT_REGION")))
            .map(|region| format!("https://bedrock-runtime.{}.amazonaws.com", region.trim())),
            _ => environment(variable?)
                .map(|url| format!("{}{added_path}", url.trim().trim_end_matches('/'))),
        };
        let given = self.base_url.clone().or_else(from_environment);
        let text = given.as_deref().or(provider.base_url()).ok_or_else(|| match variable {
            Some(variable) => {
                format!("{provider} has no address: set {variable}, or give a base URL")
            }
            None => format!("{provider} has no address: give a base URL"),
        })?;
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        let mut url =
            url.ok_or("the base URL is not a URL that starts with http:// or https://")?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err("the base URL holds credentials: give them as a key or a header".into());
        }
        if url.path() == "/" {
            url.set_path(provider.base_path());
        }
        Ok(url)
    }

    fn find_key(&self, base_url: &Url, environment: Environment) -> Result<Option<String>, String> {
        let variables = if self.signer.is_some() { &[] } else { self.provider.key_variables() };
        let key = self.key.clone().or_else(|| variables.iter().find_map(|name| environment(name)));
        // A gateway may need no key, or get it in a header.
        let is_gateway =
            self.base_url.is_some() || is_loopback(base_url) || !self.headers.is_empty();
        match (key, variables.first()) {
            (None, Some(variable)) if !is_gateway => {
                Err(format!("{} needs a key: set {variable}", self.provider))
            }
            (key, _) => Ok(key.map(|key| key.trim().to_owned()).filter(|key| !key.is_empty())),
        }
    }

    fn header_map(&self, key: Option<&str>) -> Result<HeaderMap, String> {
        let key = key
            .map(|key| self.provider.key_header(key))
            .map(|(name, value)| (name.to_owned(), value));
        let mut headers = HeaderMap::new();
        for (name, value) in key.iter().chain(&self.headers) {
            let name =
                HeaderName::try_from(name).map_err(|_| "a header's name is not valid in HTTP")?;
            let mut value = HeaderValue::try_from(value).map_err(|_| {
                format!("the value for the header {name} holds a line break or a control character")
            })?;
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        Ok(headers)
    }
}

fn is_loopback(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

pub(super) fn default_http(base_url: &Url) -> Result<reqwest::Client, String> {
    let http = reqwest::Client::builder()
        .user_agent(concat!("llm-contract/", env!("CARGO_PKG_VERSION")))
        .redirect(Policy::none())
        .connect_timeout(Duration::from_secs(10));
    // What is meant for this machine should not travel to a proxy.
    let http = if is_loopback(base_url) { http.no_proxy() } else { http };
    http.build().map_err(|error| format!("cannot start an HTTP client: {error:?}"))
}

/// reqwest has no policy for one request, and only `Debug` tells a client's. Should that ever
/// change, every client is refused: none is trusted by mistake.
fn without_redirects(http: reqwest::Client) -> Result<reqwest::Client, String> {
    if format!("{http:?}").contains(&format!("{:?}", Policy::none())) {
        return Ok(http);
    }
    Err("build your reqwest::Client with `.redirect(Policy::none())`, or a redirect could take the key to another host"
        .into())
}

impl fmt::Debug for ClientBuilder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("ClientBuilder");
        fields.field("provider", &self.provider).field("model", &self.model).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The base URL and key that the settings come to. No client is made.
    fn settle(
        builder: ClientBuilder,
        variables: &[(&str, &str)],
    ) -> Result<(String, Option<String>), String> {
        let environment = |name: &str| {
            variables.iter().find(|(it, _)| *it == name).map(|(_, it)| (*it).to_owned())
        };
        let url = builder.find_base_url(&environment)?;
        Ok((url.to_string(), builder.find_key(&url, &environment)?))
    }

    #[test]
    fn what_is_missing_is_named() {
        let advice = |provider| settle(Client::builder(provider, "m"), &[]).unwrap_err();
        assert_eq!(advice(Provider::Anthropic), "anthropic needs a key: set ANTHROPIC_API_KEY");
        assert!(advice(Provider::Bedrock).contains("AWS_REGION"));
        assert!(advice(Provider::Azure).contains("AZURE_OPENAI_ENDPOINT"));
        assert!(advice(Provider::Compatible).contains("base URL"));
    }

    #[test]
    fn a_key_goes_only_to_its_own_provider() {
        let variables =
            [("OPENAI_API_KEY", "sk-one\n"), ("OPENAI_BASE_URL", "http://127.0.0.1:1/gateway/")];
        let own = settle(Client::builder(Provider::OpenAi, "m"), &variables).unwrap();
        assert_eq!(own, ("http://127.0.0.1:1/gateway".into(), Some("sk-one".into())));
        let other = Client::builder(Provider::Compatible, "m").base_url("http://127.0.0.1:2");
        assert_eq!(settle(other, &variables).unwrap(), ("http://127.0.0.1:2/v1".into(), None));
    }

    #[test]
    fn bedrock_is_found_by_its_region() {
        let variables = [("AWS_DEFAULT_REGION", "eu-west-1"), ("AWS_BEARER_TOKEN_BEDROCK", "t")];
        let (url, key) = settle(Client::builder(Provider::Bedrock, "m"), &variables).unwrap();
        assert_eq!(
            (&*url, key.as_deref()),
            ("https://bedrock-runtime.eu-west-1.amazonaws.com/", Some("t"))
        );
    }
}
