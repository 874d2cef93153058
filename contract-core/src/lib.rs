//! The runtime of `llm-contract`. Depend on that crate, which re-exports all of this one.

#[doc(hidden)]
pub mod schema;

#[doc(hidden)]
pub mod shape;

#[doc(hidden)]
pub mod source;

mod wire;

pub use schema::{Dialect, Fingerprint, Unfit};
pub use wire::*;
