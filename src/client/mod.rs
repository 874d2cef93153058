//! An HTTP client for every [`Provider`].

mod blocking;
mod builder;
mod error;
mod events;
mod transport;

use std::{fmt, ops::ControlFlow, sync::Arc};

pub use builder::ClientBuilder;
use contract_core::{Delta, Provider, Request, Response};
pub use error::ClientError;
use serde_json::Value;
use transport::{Listener, Sent, Transport};

/// One model at one provider. Clones share their connections.
///
/// The async methods need a tokio runtime; those that end in `_blocking` need none.
#[derive(Clone)]
pub struct Client(Arc<Model>);

struct Model {
    provider: Provider,
    name: String,
    params: Vec<(String, Value)>,
    transport: Transport,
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

    /// The provider.
    pub fn provider(&self) -> Provider {
        self.0.provider
    }

    /// The model's name.
    pub fn model(&self) -> &str {
        &self.0.name
    }

    /// Sends one request, again after a wait if the failure is transient. No contract is checked.
    ///
    /// # Errors
    /// The last failure, once it is permanent or the retries are used up.
    pub async fn send(&self, request: &Request) -> Result<Response, ClientError> {
        self.call(request, None).await.result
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
        self.call(request, Some(&mut listener)).await.result
    }

    async fn call(&self, request: &Request, listener: Option<Listener<'_>>) -> Sent {
        let Model { provider, name, params, transport } = &*self.0;
        let mut request = request.clone();
        request.stream = listener.is_some() && provider.api().stream_decoder().is_some();
        request.params.splice(..0, params.iter().cloned());
        match request.render(*provider, name) {
            Ok(http) => transport.send(provider.api(), http, listener).await,
            Err(unsendable) => {
                Sent { result: Err(ClientError::Unsendable(unsendable)), resends: 0 }
            }
        }
    }
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Client")
            .field("provider", &self.0.provider)
            .field("model", &self.0.name)
            .finish_non_exhaustive()
    }
}
