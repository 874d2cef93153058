//! Contracts for what a language model returns.

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "client")]
mod client;
mod lock;
mod pairs;
#[cfg(feature = "regression")]
mod regression;
#[cfg(feature = "regression")]
mod text;
#[cfg(feature = "tools")]
mod tools;

#[cfg(feature = "cli")]
pub use cli::Cli;
#[cfg(feature = "client")]
pub use client::*;
pub use contract_core::*;
pub use contract_derive::LlmContract;
pub use lock::assert_locked;
pub use pairs::{Cited, Supported};
#[cfg(feature = "regression")]
pub use regression::*;
#[cfg(feature = "tools")]
pub use tools::*;

/// What most programs need: `use llm_contract::prelude::*;`.
pub mod prelude {
    pub use crate::{
        Action, Cited, Dialect, Grounds, LlmContract, Rejection, Supported, Valid, close_to,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../docs/wire.md")]
mod wire_page {}

#[cfg(all(doctest, feature = "client"))]
#[doc = include_str!("../docs/client.md")]
mod client_page {}

#[cfg(doctest)]
#[doc = include_str!("../docs/dialects.md")]
mod dialects_page {}

#[cfg(all(doctest, feature = "tools"))]
#[doc = include_str!("../docs/tools.md")]
mod tools_page {}

#[cfg(doctest)]
#[doc = include_str!("../docs/ecosystem.md")]
mod ecosystem_page {}

#[cfg(doctest)]
#[doc = include_str!("../docs/versions.md")]
mod versions_page {}

#[cfg(all(doctest, feature = "monitor"))]
#[doc = include_str!("../docs/monitoring.md")]
mod monitoring_page {}
#[cfg(doctest)]
#[doc = include_str!("../docs/attributes.md")]
mod attributes_page {}
#[cfg(all(doctest, feature = "client", feature = "regression"))]
#[doc = include_str!("../docs/regression.md")]
mod regression_page {}

#[cfg(all(doctest, feature = "cli"))]
#[doc = include_str!("../docs/cli.md")]
mod cli_page {}
