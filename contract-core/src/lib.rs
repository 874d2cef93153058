//! The runtime of `llm-contract`. Depend on that crate, which re-exports all of this one.

mod contract;
mod declared;
mod evidence;
mod exchange;
mod lock;
#[cfg(feature = "monitor")]
mod monitor;
#[doc(hidden)]
mod read;
mod rules;
#[doc(hidden)]
pub mod schema;
#[doc(hidden)]
pub mod shape;
#[doc(hidden)]
pub mod source;
mod stored;
mod stream;
mod telemetry;
mod tools;
mod types;
mod verdict;
#[doc(hidden)]
mod walk;
mod wire;

pub use contract::LlmContract;
pub use evidence::Evidence;
pub use exchange::*;
pub use lock::{Breaks, Change, Diff, Lock, LockError};
#[cfg(feature = "monitor")]
pub use monitor::*;
pub use rules::{Grounds, NotClose, Summand, checked_sum, close_to};
pub use schema::{Dialect, Fingerprint, Unfit};
pub use shape::Action;
pub use source::{DateOrder, ForbiddenPhrase, Script, avoids, script_share};
pub use stream::{Provisional, ReplyStream};
pub use telemetry::Origin;
pub use tools::*;
pub use verdict::{
    Code, Path, Rejection, Repair, Review, ReviewedEvidence, ReviewedViolation, Valid, Violation,
};
pub use wire::*;

/// What generated code calls. Not public API.
#[doc(hidden)]
pub mod __private {
    pub use crate::contract::Contract;
    pub use crate::read::{Object, Reader};
    pub use crate::rules::{Checker, formats::admits as is_in_format, judge};
    pub use crate::schema::{Dialect, assert_fits};
    pub use crate::shape::*;
    pub use crate::stored::Format as StoredFormat;
    pub use crate::stream::TrailingBlanks;
    pub use crate::telemetry::{Span, tool_run, unreported};
    pub use crate::verdict::is_active;
    pub use crate::walk::{
        At, Canonical, Contents, Counter, NO_CHECK, Node, Opaque, Visit, Visitor, canonical,
    };
    pub use std::any::{TypeId, type_name};
    pub use std::convert::TryFrom;
    pub use std::default::Default;
    pub use std::option::Option::{self, None, Some};
    pub use std::primitive::{bool, f64, i128, str, usize};
    pub use std::{concat, line, module_path};
    pub use {schemars, serde};
}
