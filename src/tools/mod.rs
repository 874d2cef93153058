//! Running tools: once only, within a time limit, and on the record.

mod audit;
mod drive;
mod ledger;
mod runner;

pub use ledger::{Ledger, LedgerError, UnsettledCall};
pub use runner::{RunError, ToolRunner};
