//! Contracts for what a language model returns.
//!
//! [`#[derive(LlmContract)]`](macro@LlmContract) gives a type the schema that a provider accepts, a
//! compiled validator, and the feedback for a retry.
//!
//! ```
//! use llm_contract::prelude::*;
//!
//! #[derive(Debug, LlmContract)]
//! #[invariant(self.total.value < 10_000.0, "large invoices need a person", else = review)]
//! struct Invoice {
//!     #[evidence]
//!     vendor: String,
//!     total: Cited<f64>,
//! }
//!
//! let schema = Invoice::schema(Dialect::OpenAi)?; // Send this with the document.
//! let grounds = Grounds::new().source("Corner Books. Total: €120.00");
//! let reply = r#"{"vendor": "Corner Books", "total": {"quote": "Total: €120.00", "value": 120}}"#;
//! let invoice: Valid<Invoice> = Invoice::from_reply_with(reply, &grounds)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Start at [the trait](trait@LlmContract), [`Valid`], [`Rejection`] and [`Grounds`]. The README lists
//! the features, and the manual is in the `docs` folder.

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

/// Compiles and runs the samples of each page.
#[cfg(doctest)]
mod pages {
    #[doc = include_str!("../README.md")]
    mod readme {}
    #[doc = include_str!("../docs/attributes.md")]
    mod attributes {}
    #[cfg(feature = "cli")]
    #[doc = include_str!("../docs/cli.md")]
    mod cli {}
    #[cfg(feature = "client")]
    #[doc = include_str!("../docs/client.md")]
    mod client {}
    #[doc = include_str!("../docs/dialects.md")]
    mod dialects {}
    #[doc = include_str!("../docs/ecosystem.md")]
    mod ecosystem {}
    #[doc = include_str!("../docs/evidence.md")]
    mod evidence {}
    #[doc = include_str!("../docs/from-pydantic.md")]
    mod from_pydantic {}
    #[cfg(feature = "monitor")]
    #[doc = include_str!("../docs/monitoring.md")]
    mod monitoring {}
    #[cfg(all(feature = "client", feature = "regression"))]
    #[doc = include_str!("../docs/regression.md")]
    mod regression {}
    #[doc = include_str!("../docs/replies.md")]
    mod replies {}
    #[doc = include_str!("../docs/review.md")]
    mod review {}
    #[cfg(feature = "tools")]
    #[doc = include_str!("../docs/tools.md")]
    mod tools {}
    #[doc = include_str!("../docs/versions.md")]
    mod versions {}
    #[doc = include_str!("../docs/wire.md")]
    mod wire {}
}
