//! Contracts for what a language model returns.

#[cfg(feature = "client")]
mod client;

#[cfg(feature = "client")]
pub use client::*;
pub use contract_core::*;
