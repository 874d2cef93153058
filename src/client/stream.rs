//! The retry loop as a stream of events.

use std::pin::Pin;
use std::sync::mpsc::{self, Receiver, Sender};
use std::task::{Context, Poll};
use std::{fmt, ops::ControlFlow};

use contract_core::__private::TrailingBlanks;
use contract_core::{Delta, Grounds, LlmContract, Outcome, Provisional, ReplyStream};
use futures_util::future::{BoxFuture, Fuse};
use futures_util::{FutureExt, Stream, StreamExt};
use serde_json::Value;

use super::Extract;

/// What an [`ExtractStream`] gives.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event<T> {
    /// More of the reply, for display only. The snapshot now includes it.
    Text(String),
    /// What was shown so far is void, as on a retry. The snapshot is empty again.
    Restart,
    /// The last event, and the only one that may be acted on.
    Done(Outcome<T>),
}

/// An extraction as it happens, from [`Extract::stream`]. Dropping it hangs up.
#[must_use = "nothing is sent until it is polled"]
pub struct ExtractStream<'a, T> {
    run: Fuse<BoxFuture<'a, ()>>,
    events: Receiver<Event<T>>,
    reply: Box<ReplyStream<T>>,
    grounds: Grounds,
}

impl<'a, T: LlmContract + Send + 'a> Extract<'a, T> {
    /// Streams each reply. One that runs into a flood of white space is dropped and asked for again.
    pub fn stream(self) -> ExtractStream<'a, T> {
        let (sender, events) = mpsc::channel();
        let grounds = self.task.given_grounds().clone();
        let run = async move {
            let mut relay =
                Relay { sender, showing: Showing::Nothing, blanks: TrailingBlanks::default() };
            let outcome = self.run(Some(&mut |delta| relay.hear(delta))).await;
            relay.send(Event::Done(outcome));
        };
        ExtractStream {
            run: run.boxed().fuse(),
            events,
            reply: Box::new(T::stream_with(&grounds)),
            grounds,
        }
    }
}

impl<T: LlmContract> ExtractStream<'_, T> {
    /// The next event, with no need for a `StreamExt`.
    pub async fn next(&mut self) -> Option<Event<T>> {
        StreamExt::next(self).await
    }

    /// See [`ReplyStream::snapshot`].
    pub fn snapshot(&self) -> &Value {
        self.reply.snapshot()
    }

    /// See [`ReplyStream::new_items`]. After a [`Restart`](Event::Restart) they come anew.
    pub fn new_items<I: LlmContract>(&mut self, path: &str) -> Vec<Provisional<I>> {
        self.reply.new_items(path)
    }

    /// See [`ReplyStream::is_hopeless`]. Unless you drop the stream, such a reply gets its feedback.
    pub fn is_hopeless(&self) -> bool {
        self.reply.is_hopeless()
    }
}

impl<T: LlmContract> Stream for ExtractStream<'_, T> {
    type Item = Event<T>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<Option<Event<T>>> {
        let event = self.events.try_recv().or_else(|_| {
            _ = self.run.poll_unpin(context);
            self.events.try_recv()
        });
        match &event {
            Ok(Event::Text(more)) => self.reply.push(more),
            Ok(Event::Restart) => *self.reply = T::stream_with(&self.grounds),
            Err(mpsc::TryRecvError::Empty) => return Poll::Pending,
            _ => {}
        }
        Poll::Ready(event.ok())
    }
}

impl<T> fmt::Debug for ExtractStream<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("ExtractStream").field("reply", &self.reply).finish_non_exhaustive()
    }
}

/// Picks the answer out of a response's deltas: its first tool call, or else its text.
struct Relay<T> {
    sender: Sender<Event<T>>,
    showing: Showing,
    blanks: TrailingBlanks,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Showing {
    Nothing,
    Text,
    Arguments,
}

impl<T> Relay<T> {
    fn hear(&mut self, delta: Delta) -> ControlFlow<()> {
        let (kind, piece) = match delta {
            Delta::Restart => (Showing::Nothing, String::new()),
            Delta::Text(text) if self.showing <= Showing::Text => (Showing::Text, text),
            Delta::Arguments { call: 0, json } => (Showing::Arguments, json),
            _ => return ControlFlow::Continue(()),
        };
        if ![kind, Showing::Nothing].contains(&std::mem::replace(&mut self.showing, kind)) {
            self.blanks = TrailingBlanks::default();
            self.send(Event::Restart);
        }
        self.blanks.push(&piece);
        if !piece.is_empty() {
            self.send(Event::Text(piece));
        }
        if self.blanks.is_flood() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn send(&mut self, event: Event<T>) {
        // The receiver outlives the future that holds this.
        _ = self.sender.send(event);
    }
}
