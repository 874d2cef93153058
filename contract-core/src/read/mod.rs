//! From a reply's text to a value, in one pass that checks as it reads and goes on past a fault.
//!
//! Each leniency is the cold branch of a failed expectation, so that plain JSON pays for none.

mod arguments;
mod cursor;
mod enums;
mod envelope;
mod escape;
mod field;
mod json;
mod keys;
mod list;
mod locate;
mod map;
mod name;
mod number;
mod numeral;
mod object;
mod partial;
mod root;
mod scan;
mod short;
mod splice;
mod string;
mod untagged;

pub(crate) use arguments::{arguments, written_arguments};
pub use cursor::Reader;
pub(crate) use cursor::Syntax;
pub(crate) use envelope::{findings, reply};
#[cfg(feature = "rust_decimal")]
pub(crate) use numeral::Numeral;
pub use object::Object;
pub(crate) use partial::Partial;
pub(crate) use splice::with_value_at;
