//! `Valid<T>` inside other libraries, each against a mock on loopback.

mod in_async_openai;
mod in_genai;
mod in_rig;
mod in_rmcp;
mod mock;

use llm_contract::prelude::*;

/// A refund of one order.
#[derive(Debug, LlmContract)]
#[invariant(self.cents < 50_000, "large refunds need a manager", else = review)]
struct Refund {
    #[contract(pattern = "^ORD-[0-9]+$")]
    order: String,
    #[contract(range = 1..)]
    cents: u32,
}

const GOOD: &str = r#"{"order":"ORD-7","cents":1250}"#;
const BAD: &str = r#"{"order":"private words","cents":1250}"#;
const LARGE: &str = r#"{"order":"ORD-7","cents":90000}"#;

/// What a library's error must say of [`BAD`].
#[track_caller]
fn assert_explains_bad(error: &str) {
    assert!(error.contains("order: must match /^ORD-[0-9]+$/"), "{error}");
    assert!(!error.contains("private"), "{error}");
}

/// What a library must have sent or listed as the schema.
#[track_caller]
fn assert_is_the_schema(schema: &serde_json::Value) {
    assert_eq!(schema["properties"]["order"]["pattern"], "^ORD-[0-9]+$", "{schema}");
    assert_eq!(schema["additionalProperties"], false, "{schema}");
    assert!(!schema.to_string().contains("manager"), "{schema}");
}
