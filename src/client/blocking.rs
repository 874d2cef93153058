//! The client for programs without an async runtime.

use std::sync::LazyLock;

use contract_core::{Request, Response};
use tokio::runtime::{Builder, Runtime};

use super::{Client, ClientError};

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
}
