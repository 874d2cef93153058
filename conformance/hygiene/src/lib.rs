//! The derive in a crate of edition 2021 that knows the library by another name, under the
//! strictest lints. That it builds, and passes clippy, is most of the test.

#![forbid(unsafe_code, dead_code, unused_variables, unused_mut, non_snake_case)]
#![deny(warnings, missing_docs, rust_2018_idioms, unreachable_pub, unused_qualifications)]
#![deny(unused_results, trivial_casts, trivial_numeric_casts, let_underscore_drop)]
#![deny(clippy::all, clippy::pedantic, clippy::nursery)]

pub mod beside_serde;
pub mod from_macros;
pub mod odd_items;
pub mod shadowed;
