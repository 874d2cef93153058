//! Tools: the set, the loop, the ledger and the audit trail.

mod approval;
mod audit;
mod desk;
mod gaming;
mod keys;
mod ledger;
mod processes;
mod set;
mod store;
mod tool_loop;

fn block_on<F: Future>(future: F) -> F::Output {
    tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(future)
}
