//! The retry loop, driven over the client.

use std::fmt;

use contract_core::__private::Span;
use contract_core::{Delta, Exchange, Failure, LlmContract, Outcome, Task, Valid, Violation};
use futures_util::future::BoxFuture;
use futures_util::{FutureExt, Stream, StreamExt, stream};

use super::{Client, Listener, hand_over};

type Check<'a, T> = Box<dyn FnMut(&Valid<T>) -> BoxFuture<'a, Result<(), Violation>> + Send + 'a>;

/// A task on its way to a `Valid<T>`, from [`Client::extract`]. Await it for the value.
#[must_use = "nothing is sent until it is awaited"]
pub struct Extract<'a, T> {
    client: Client,
    pub(super) task: Task,
    checks: Vec<Check<'a, T>>,
}

impl Client {
    /// Asks the model for a `T`, checks its answer, and sends feedback until one is accepted.
    pub fn extract<'a, T: LlmContract>(&self, task: impl Into<Task>) -> Extract<'a, T> {
        Extract { client: self.clone(), task: task.into(), checks: Vec::new() }
    }

    /// Runs many tasks, at most `at_once` at a time, and gives each outcome as it is ready, with its
    /// task's place in the input. A failure is only that task's outcome.
    pub fn extract_many<T: LlmContract>(
        &self,
        tasks: impl IntoIterator<Item = impl Into<Task>>,
        at_once: usize,
    ) -> impl Stream<Item = (usize, Outcome<T>)> {
        let run = |(place, task)| self.extract(task).outcome().map(move |outcome| (place, outcome));
        stream::iter(tasks.into_iter().enumerate().map(run)).buffer_unordered(at_once.max(1))
    }
}

impl<'a, T: LlmContract> Extract<'a, T> {
    /// Adds a check of your own, such as a look-up in a database, for each value that passes the
    /// contract. [Its violation](Violation::custom) is treated like any other.
    pub fn check<F>(mut self, mut check: impl FnMut(&Valid<T>) -> F + Send + 'a) -> Self
    where
        F: Future<Output = Result<(), Violation>> + Send + 'a,
    {
        self.checks.push(Box::new(move |valid| check(valid).boxed()));
        self
    }

    /// The result together with every attempt.
    pub async fn outcome(self) -> Outcome<T> {
        self.run(None).await
    }

    /// With a listener, responses are streamed, and it hears a `Restart` before each.
    pub(super) async fn run(self, listener: Option<Listener<'_>>) -> Outcome<T> {
        Span::task(T::SHAPE, &self.task).around(self.drive(listener)).await
    }

    async fn drive(mut self, mut listener: Option<Listener<'_>>) -> Outcome<T> {
        let (mut model, mut fallbacks) = (&self.client.model, self.client.fallbacks.iter());
        let mut exchange = Exchange::new(self.task, model.provider);
        loop {
            exchange.name_model(&model.name);
            while let Some(request) = exchange.request() {
                let listener = listener.as_mut().map(|listener| -> Listener {
                    _ = listener(Delta::Restart);
                    *listener
                });
                let answer = model.call(request, listener).await;
                hand_over(answer, &mut exchange, Exchange::receive, Exchange::abort);
                let mut violations = Vec::new();
                for check in &mut self.checks {
                    let Some(checked) = exchange.candidate().map(check) else { break };
                    violations.extend(checked.await.err());
                }
                if !violations.is_empty() {
                    exchange.object(violations);
                }
            }
            match fallbacks.next() {
                Some(next) if exchange.fall_back(next.provider) => model = next,
                _ => return exchange.finish(),
            }
        }
    }
}

impl<'a, T: LlmContract + Send + 'a> IntoFuture for Extract<'a, T> {
    type Output = Result<Valid<T>, Failure<T>>;
    type IntoFuture = BoxFuture<'a, Self::Output>;

    fn into_future(self) -> Self::IntoFuture {
        self.outcome().map(|outcome| outcome.result).boxed()
    }
}

impl<T> fmt::Debug for Extract<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Extract")
            .field("client", &self.client)
            .field("task", &self.task)
            .finish_non_exhaustive()
    }
}
