//! The step in which the model says whether tool results can be relied on.

use crate::{LlmContract, ToolDefinition};
use schemars::json_schema;
use serde_json::Value;

pub(super) const NAME: &str = "assess_results";

pub(super) fn demand(name: &str) -> String {
    format!("First call {name} on the latest tool results, with a `reason` and `usable`.")
}

pub(super) fn definition(name: &str) -> ToolDefinition {
    let schema = json_schema!({
        "type": "object",
        "properties": {"reason": {"type": "string"}, "usable": {"type": "boolean"}},
        "required": ["reason", "usable"],
        "additionalProperties": false,
    });
    let description = "Says whether the latest tool results are what you asked for, and plausible. \
        Call it alone, after each round of results and before you act on them.";
    // Not strict, so that it takes nothing from the limits of the request.
    ToolDefinition { strict: false, ..ToolDefinition::new(name, description, schema) }
}

/// Whether the model finds the results usable, if its arguments say.
pub(super) fn read(arguments: &str) -> Option<bool> {
    crate::telemetry::unreported(|| Value::from_reply(arguments)).ok()?["usable"].as_bool()
}
