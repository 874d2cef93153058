//! One type with our derive, serde's and that of schemars.

use renamed::{Cited, LlmContract};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Read by all three.
#[derive(Debug, Serialize, Deserialize, JsonSchema, LlmContract)]
#[contract(crate = "renamed")]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "an order")]
#[serde(bound(deserialize = "T: Deserialize<'de>"))]
pub struct Order<T> {
    #[contract(len = 1..)]
    #[schemars(length(min = 1))]
    line_items: Vec<T>,
    total: Cited<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}
