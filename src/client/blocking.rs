//! The client for programs without an async runtime.

use std::sync::LazyLock;

use contract_core::{Failure, LlmContract, Outcome, Request, Response, Task, Valid};
use futures_util::StreamExt;
use tokio::runtime::{Builder, Runtime};

use super::{Client, ClientError, Extract};

/// Drives the sockets and timers of all blocking calls. The calls run on their own threads.
static DRIVER: LazyLock<Runtime> = LazyLock::new(|| {
    let mut builder = Builder::new_multi_thread();
    builder.worker_threads(1).thread_name("llm-contract").enable_all();
    builder.build().expect("the system can start one more thread")
});

/// Unlike `Runtime::block_on`, this does not panic on a thread of another runtime.
fn wait<F: Future>(future: F) -> F::Output {
    let _driver = DRIVER.enter();
    futures_executor::block_on(tokio::task::unconstrained(future))
}

impl Client {
    /// [`send`](Self::send), blocking the thread.
    ///
    /// # Errors
    /// As [`send`](Self::send).
    pub fn send_blocking(&self, request: &Request) -> Result<Response, ClientError> {
        wait(self.send(request))
    }

    /// [`extract_many`](Self::extract_many) as an iterator. Requests make progress only while it is
    /// asked for its next item.
    pub fn extract_many_blocking<T: LlmContract>(
        &self,
        tasks: impl IntoIterator<Item = impl Into<Task>>,
        at_once: usize,
    ) -> impl Iterator<Item = (usize, Outcome<T>)> {
        let mut outcomes = Box::pin(self.extract_many(tasks, at_once));
        std::iter::from_fn(move || wait(outcomes.next()))
    }
}

impl<T: LlmContract> Extract<'_, T> {
    /// The value, blocking the thread.
    ///
    /// # Errors
    /// If the exchange ends with no value that may be acted on.
    pub fn blocking(self) -> Result<Valid<T>, Failure<T>> {
        self.outcome_blocking().result
    }

    /// [`outcome`](Self::outcome), blocking the thread.
    pub fn outcome_blocking(self) -> Outcome<T> {
        wait(self.outcome())
    }
}
