//! From a body's bytes to a stream decoder's events.

use std::{io::Cursor, pin::pin};

use contract_core::StreamDecoder;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use sse_stream::SseByteStream;

use super::{ClientError, Listener};

/// How a body is cut into events.
#[derive(Clone, Copy)]
pub(super) enum Framing {
    ServerSentEvents,
    JsonLines,
}

impl Framing {
    /// `None` for a whole body, which servers also send when asked for a stream.
    pub fn of(content_type: Option<&str>) -> Option<Self> {
        match content_type?.split(';').next()?.trim() {
            "text/event-stream" => Some(Self::ServerSentEvents),
            "application/x-ndjson" => Some(Self::JsonLines),
            _ => None,
        }
    }
}

/// Feeds the decoder until the stream is over, breaks off, or the listener hangs up. In the last two
/// cases the decoder has seen no closing event, and calls the response truncated.
pub(super) async fn decode(
    framing: Framing,
    chunks: impl Stream<Item = Result<Vec<u8>, ClientError>> + Send,
    decoder: &mut StreamDecoder,
    listener: &mut Option<Listener<'_>>,
) -> Result<(), ClientError> {
    // The last event may lack its line ends.
    let chunks = chunks.chain(stream::iter([Ok(b"\n\n".to_vec())]));
    let mut events = pin!(match framing {
        Framing::ServerSentEvents => server_sent_events(chunks).left_stream(),
        Framing::JsonLines => lines(chunks).right_stream(),
    });
    while let Some(event) = events.next().await {
        let data = match event {
            Err(ClientError::Network(_)) => break,
            event => event?,
        };
        let heard = decoder.push(&data).try_for_each(|delta| match listener {
            Some(listener) => listener(delta),
            None => std::ops::ControlFlow::Continue(()),
        });
        if heard.is_break() || decoder.is_over() {
            break;
        }
    }
    Ok(())
}

fn server_sent_events(
    chunks: impl Stream<Item = Result<Vec<u8>, ClientError>>,
) -> impl Stream<Item = Result<String, ClientError>> {
    SseByteStream::new(chunks.map_ok(Cursor::new)).filter_map(async |event| match event {
        Ok(event) => event.data.map(Ok),
        Err(sse_stream::Error::Body(error)) => error.downcast().ok().map(|error| Err(*error)),
        // Bytes that are not text end the stream, short of its closing event.
        Err(_) => None,
    })
}

fn lines(
    chunks: impl Stream<Item = Result<Vec<u8>, ClientError>>,
) -> impl Stream<Item = Result<String, ClientError>> {
    let mut line = Vec::new();
    let finished_lines = chunks.map_ok(move |chunk| {
        let finished = chunk.split_inclusive(|&byte| byte == b'\n').filter_map(|piece| {
            line.extend_from_slice(piece);
            piece
                .ends_with(b"\n")
                .then(|| Ok(String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned()))
        });
        stream::iter(Vec::from_iter(finished))
    });
    finished_lines.try_flatten()
}
