//! An HTTP client for every [`Provider`].

mod blocking;
mod builder;
mod error;
mod extract;
mod framing;
mod stream;
mod transport;

use std::{fmt, ops::ControlFlow, sync::Arc, time::Instant};

pub use builder::ClientBuilder;
use contract_core::__private::Span;
use contract_core::{ApiError, Delivery, Delta, Provider, Request, Response, ScriptedModel};
pub use error::ClientError;
pub use extract::Extract;
use serde_json::Value;
pub use stream::{Event, ExtractStream};
use transport::{Listener, Transport};

/// One model at one provider. Clones share their connections.
///
/// The async methods need a tokio runtime; the blocking ones need none.
#[derive(Clone)]
pub struct Client {
    model: Arc<Model>,
    fallbacks: Vec<Arc<Model>>,
}

struct Model {
    provider: Provider,
    name: String,
    params: Vec<(String, Value)>,
    backend: Backend,
}

enum Backend {
    Http(Box<Transport>),
    Script(ScriptedModel),
}

impl Client {
    /// A client with the default settings, and the key from the provider's usual variable.
    ///
    /// # Errors
    /// [`ClientError::Setup`], which says what to set.
    pub fn new(provider: Provider, model: impl Into<String>) -> Result<Self, ClientError> {
        Self::builder(provider, model).build()
    }

    /// A client with settings of your own.
    pub fn builder(provider: Provider, model: impl Into<String>) -> ClientBuilder {
        ClientBuilder::new(provider, model.into())
    }

    /// A client for tests, whose answers come from a script and not from the network.
    pub fn scripted(script: ScriptedModel) -> Self {
        let (provider, backend) = (ScriptedModel::PROVIDER, Backend::Script(script));
        Self::of(Model { provider, name: "scripted".into(), params: Vec::new(), backend })
    }

    fn of(model: Model) -> Self {
        Self { model: Arc::new(model), fallbacks: Vec::new() }
    }

    /// Adds a model for [`extract`](Self::extract) to turn to, as [`Exchange::fall_back`](crate::Exchange::fall_back) says.
    #[must_use]
    pub fn with_fallback(mut self, other: Client) -> Self {
        self.fallbacks.push(other.model);
        self.fallbacks.extend(other.fallbacks);
        self
    }

    /// The provider.
    pub fn provider(&self) -> Provider {
        self.model.provider
    }

    /// The model's name.
    pub fn model(&self) -> &str {
        &self.model.name
    }

    /// Sends one request, again after a wait if the failure is transient. No contract is checked.
    ///
    /// # Errors
    /// The last failure, once it is permanent or the retries are used up.
    pub async fn send(&self, request: &Request) -> Result<Response, ClientError> {
        self.model.call(request, None).await.0
    }

    #[cfg(feature = "tools")]
    pub(crate) async fn deliver(
        &self,
        request: &Request,
    ) -> (Result<Response, ClientError>, Delivery) {
        self.model.call(request, None).await
    }

    /// [`send`](Self::send) as a stream, with each piece handed to `on_delta` as it comes.
    /// [`Delta::Restart`] also marks a request sent again. Bedrock's answer comes as one piece.
    ///
    /// # Errors
    /// As [`send`](Self::send). A stream that breaks off is a truncated response, not an error.
    pub async fn send_streaming(
        &self,
        request: &Request,
        mut on_delta: impl FnMut(Delta) + Send,
    ) -> Result<Response, ClientError> {
        let mut listener = |delta| {
            on_delta(delta);
            ControlFlow::Continue(())
        };
        self.model.call(request, Some(&mut listener)).await.0
    }
}

impl Model {
    async fn call(
        &self,
        request: &Request,
        listener: Option<Listener<'_>>,
    ) -> (Result<Response, ClientError>, Delivery) {
        let span = Span::request(self.provider, &self.name);
        let (result, delivery) = span.around(self.deliver(request, listener)).await;
        let answer = result
            .as_ref()
            .map_err(|error| (error.label(), error.api().and_then(|api| api.request_id())));
        span.answered(self.provider, &self.name, answer, delivery);
        (result, delivery)
    }

    async fn deliver(
        &self,
        request: &Request,
        listener: Option<Listener<'_>>,
    ) -> (Result<Response, ClientError>, Delivery) {
        let (api, start) = (self.provider.api(), Instant::now());
        let mut request = request.clone();
        request.stream = listener.is_some() && api.stream_decoder().is_some();
        request.params.splice(..0, self.params.iter().cloned());
        let (result, resends) = match (request.render(self.provider, &self.name), &self.backend) {
            (Err(unsendable), _) => (Err(ClientError::Unsendable(unsendable)), 0),
            (Ok(http), Backend::Http(transport)) => transport.send(api, http, listener).await,
            (Ok(_), Backend::Script(script)) => {
                let answer = script.respond(&request);
                if let (Ok(response), Some(listener)) = (&answer, listener) {
                    _ = response.deltas().try_for_each(listener);
                }
                (answer.map_err(ClientError::Api), 0)
            }
        };
        (result, Delivery { elapsed: start.elapsed(), resends })
    }
}

/// Gives what came of a request to a state machine, by its `receive` or its `abort`.
pub(crate) fn hand_over<M>(
    (result, delivery): (Result<Response, ClientError>, Delivery),
    machine: &mut M,
    receive: fn(&mut M, Result<Response, ApiError>, Delivery),
    abort: fn(&mut M, ClientError, Delivery),
) {
    match result {
        Ok(response) => receive(machine, Ok(response), delivery),
        Err(ClientError::Api(error)) => receive(machine, Err(error), delivery),
        Err(error) => abort(machine, error, delivery),
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Client")
            .field("provider", &self.model.provider)
            .field("model", &self.model.name)
            .finish_non_exhaustive()
    }
}
