//! The client, against servers on loopback.

mod extract;
mod mock;
mod models;
mod transport;

fn block_on<F: Future>(future: F) -> F::Output {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(future)
}
