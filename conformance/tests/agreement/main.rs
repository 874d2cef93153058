//! The standard schema (judged by `jsonschema`), our reader and serde accept the same values, apart
//! from the differences that docs/attributes.md lists.

mod constraints;
mod differences;
mod enums;
mod exact;
mod judge;
mod mutate;
mod structs;
mod types;

/// Derives all that the judges need for each of the items.
macro_rules! contracts {
    ($($item:item)+) => {
        $(#[derive(Debug, PartialEq, serde::Deserialize, llm_contract::LlmContract)] $item)+
    };
}

pub(crate) use contracts;
