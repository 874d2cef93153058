//! The ready-made pairs of a quote and a value.
//!
//! Their docs are `cfg(doc)` only, since a doc comment is also the description that a model reads.

use crate::LlmContract;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

macro_rules! pair {
    ($(#[doc = $doc:literal])+ $name:ident, $relation:ident) => {
        $(#[cfg_attr(doc, doc = $doc)])+
        #[cfg_attr(not(doc), allow(missing_docs))]
        #[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, LlmContract)]
        #[contract(crate = crate)]
        pub struct $name<T> {
            #[cfg_attr(doc, doc = "A passage of the source, of at most 500 characters. It may be blank if the value says nothing.")]
            #[evidence($relation(value))]
            pub quote: String,
            #[cfg_attr(doc, doc = "The value. Constraints on the field that holds the pair apply to it.")]
            #[contract(__carrier)]
            pub value: T,
        }

        impl<T: JsonSchema> JsonSchema for $name<T> {
            fn schema_name() -> Cow<'static, str> {
                format!("{}_{}", stringify!($name), T::schema_name()).into()
            }

            fn schema_id() -> Cow<'static, str> {
                format!("llm_contract::{}<{}>", stringify!($name), T::schema_id()).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                json_schema!({
                    "type": "object",
                    "properties": { "quote": { "type": "string" }, "value": generator.subschema_for::<T>() },
                    "required": ["quote", "value"],
                })
            }
        }
    };
}

pair! {
    /// A string, number or date, with a quote from the source that states it.
    ///
    /// The quote must be found in the source, and the value inside the quote.
    Cited, states
}

pair! {
    /// A judgement, such as a category, with a quote from the source that it rests on.
    ///
    /// The quote must be found in the source, and be of two words or more.
    Supported, supports
}
