//! The client for programs without an async runtime.

use std::sync::{Arc, LazyLock, mpsc};
use std::task::{Context, Poll, Wake, Waker};
use std::{cell::RefCell, pin::pin};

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

thread_local! {
    /// Borrowed by each blocking call on this thread, so that nesting and unwinding keep the count.
    static WAITS: RefCell<()> = const { RefCell::new(()) };
}

/// Whether this thread is within a blocking call.
pub(super) fn is_waiting() -> bool {
    WAITS.with(|waits| waits.try_borrow_mut().is_err())
}

struct Bell(mpsc::SyncSender<()>);

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        _ = self.0.try_send(());
    }
}

/// Unlike the `block_on` of tokio or of futures, this may be called within a runtime, or within itself.
fn wait<F: Future>(future: F) -> F::Output {
    let _driver = DRIVER.enter();
    let (bell, rung) = mpsc::sync_channel(1);
    let waker = Waker::from(Arc::new(Bell(bell)));
    let mut future = pin!(tokio::task::unconstrained(future));
    WAITS.with_borrow(|()| {
        loop {
            match future.as_mut().poll(&mut Context::from_waker(&waker)) {
                Poll::Ready(output) => break output,
                Poll::Pending => _ = rung.recv(),
            }
        }
    })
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
