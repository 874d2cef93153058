//! The contracts of types that are not derived.

#[cfg(feature = "chrono")]
mod chrono;
mod collections;
#[cfg(feature = "rust_decimal")]
mod decimal;
#[cfg(feature = "jiff")]
mod jiff;
mod scalars;
mod text;
mod tuples;
mod value;
mod wrappers;
