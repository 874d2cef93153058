//! One request over HTTP, sent again while its failure is transient.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use backon::{BackoffBuilder, ExponentialBuilder};
use contract_core::{Api, ApiError, Delta, HttpRequest, Response};
use futures_util::{Stream, TryStreamExt, future::BoxFuture, stream};
use reqwest::Url;
use reqwest::header::{CONTENT_TYPE, HeaderMap, RETRY_AFTER};
use tokio::time::{sleep, timeout};

use super::{ClientError, blocking, builder, framing};

pub(super) type Signer = Box<
    dyn Fn(reqwest::Request) -> BoxFuture<'static, Result<reqwest::Request, ClientError>>
        + Send
        + Sync,
>;

/// Hears each piece of a stream, and may hang up.
pub(super) type Listener<'a> = &'a mut (dyn FnMut(Delta) -> ControlFlow<()> + Send);

pub(super) struct Limits {
    pub timeout: Duration,
    pub idle_timeout: Duration,
    pub max_response_size: usize,
    pub resends: usize,
    pub first_wait: Duration,
    pub longest_wait: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(600),
            idle_timeout: Duration::from_secs(180),
            max_response_size: 64 << 20,
            resends: 3,
            first_wait: Duration::from_millis(500),
            longest_wait: Duration::from_secs(120),
        }
    }
}

pub(super) struct Transport {
    pub http: reqwest::Client,
    pub blocking_http: OnceLock<reqwest::Client>,
    pub base_url: Url,
    pub headers: HeaderMap,
    pub key: Option<String>,
    pub signer: Option<Signer>,
    pub limits: Limits,
}

impl Transport {
    /// The last result, and how often the request was sent again.
    pub async fn send(
        &self,
        api: Api,
        request: HttpRequest,
        mut listener: Option<Listener<'_>>,
    ) -> (Result<Response, ClientError>, u32) {
        let limits = &self.limits;
        let mut waits = ExponentialBuilder::new()
            .with_jitter()
            .with_min_delay(limits.first_wait)
            .with_max_delay(limits.longest_wait)
            .with_max_times(limits.resends)
            .build();
        let mut resends = 0;
        loop {
            let once = timeout(limits.timeout, self.send_once(api, &request, &mut listener));
            let result = once.await.unwrap_or(Err(ClientError::Timeout));
            let wait =
                result.as_ref().err().filter(|error| error.is_transient()).and_then(|error| {
                    let asked =
                        error.api().and_then(|error| error.retry_after()).unwrap_or_default();
                    let ours = waits.next()?.min(limits.longest_wait);
                    // Ours is added to the hint, so that those told the same do not all return at once.
                    (asked <= limits.longest_wait).then(|| asked.saturating_add(ours))
                });
            let Some(wait) = wait else { return (result, resends) };
            sleep(wait).await;
            resends += 1;
            if let Some(listener) = &mut listener {
                _ = listener(Delta::Restart);
            }
        }
    }

    async fn send_once(
        &self,
        api: Api,
        request: &HttpRequest,
        listener: &mut Option<Listener<'_>>,
    ) -> Result<Response, ClientError> {
        let mut http =
            self.http().execute(self.sign(request).await?).await.map_err(ClientError::network)?;
        let status = http.status();
        if status.is_redirection() {
            return Err(ClientError::Redirected);
        }
        if http.content_length().is_some_and(|length| length > self.limits.max_response_size as u64)
        {
            return Err(ClientError::TooLarge);
        }
        let headers = with_wait_in_seconds(std::mem::take(http.headers_mut()));
        let header = |name: &str| headers.get(name)?.to_str().ok();
        let framing =
            framing::Framing::of(header(CONTENT_TYPE.as_str())).filter(|_| status.is_success());
        let chunks = self.chunks(http);

        let read = if let Some((framing, mut decoder)) = framing.zip(api.stream_decoder()) {
            framing::decode(framing, chunks, &mut decoder, listener).await?;
            decoder.finish_http(header)
        } else {
            let body = String::from_utf8(chunks.try_concat().await?).unwrap_or_default();
            let read = api.read_http(status.as_u16(), header, &body);
            if let (Ok(response), Some(listener)) = (&read, listener) {
                _ = response.deltas().try_for_each(listener);
            }
            read
        };
        let read = read.and_then(|response| response.error().cloned().map_or(Ok(response), Err));
        // A short key is a placeholder, and may be part of any word.
        let key = self.key.as_deref().filter(|key| key.len() >= 8);
        read.map_err(|error| ClientError::Api(key.into_iter().fold(error, ApiError::without_key)))
    }

    /// A connection is driven by the runtime that opened it, which stands still during a blocking
    /// call if it has one thread. So those calls keep to connections of their own.
    fn http(&self) -> &reqwest::Client {
        if !blocking::is_waiting() {
            return &self.http;
        }
        let fresh = || builder::default_http(&self.base_url).unwrap_or_else(|_| self.http.clone());
        self.blocking_http.get_or_init(fresh)
    }

    async fn sign(&self, request: &HttpRequest) -> Result<reqwest::Request, ClientError> {
        let (path, query) = request.path.split_once('?').unwrap_or((&request.path, ""));
        let mut url = self.base_url.clone();
        url.set_path(&format!("{}{path}", self.base_url.path().trim_end_matches('/')));
        for pair in query.split('&').filter_map(|pair| pair.split_once('=')) {
            url.query_pairs_mut().append_pair(pair.0, pair.1);
        }
        let post = self.http.post(url).header(CONTENT_TYPE, "application/json");
        let post =
            request.headers.iter().fold(post, |post, &(name, value)| post.header(name, value));
        let post = post.headers(self.headers.clone()).body(request.body.to_string());
        let unsigned = post.build().map_err(ClientError::network)?;
        match &self.signer {
            Some(signer) => signer(unsigned).await,
            None => Ok(unsigned),
        }
    }

    /// The body, held to the cap on its size and to the longest silence.
    fn chunks(
        &self,
        http: reqwest::Response,
    ) -> impl Stream<Item = Result<Vec<u8>, ClientError>> + Send + use<> {
        let Limits { idle_timeout, max_response_size, .. } = self.limits;
        stream::try_unfold((http, max_response_size), move |(mut http, room)| async move {
            let chunk =
                timeout(idle_timeout, http.chunk()).await.map_err(|_| ClientError::Timeout)?;
            let Some(chunk) = chunk.map_err(ClientError::network)? else { return Ok(None) };
            let room = room.checked_sub(chunk.len()).ok_or(ClientError::TooLarge)?;
            Ok(Some((chunk.into(), (http, room))))
        })
    }
}

/// `Retry-After` may be a date, and the wire code has no clock.
fn with_wait_in_seconds(mut headers: HeaderMap) -> HeaderMap {
    let date = headers
        .get(RETRY_AFTER)
        .and_then(|value| httpdate::parse_http_date(value.to_str().ok()?).ok());
    if let Some(date) = date {
        let wait = date.duration_since(SystemTime::now()).unwrap_or_default();
        headers.insert(RETRY_AFTER, (wait.as_secs() + 1).into());
    }
    headers
}
