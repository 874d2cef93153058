use crate::score;
use llm_contract::LlmContract;
use rust_decimal::Decimal;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

#[derive(LlmContract)]
struct Order {
    id: u64,
    name: String,
    price: Decimal,
    weight: f32,
    note: Option<Line>,
    lines: Vec<Line>,
    flags: BTreeSet<String>,
    stock: BTreeMap<String, u8>,
    none: Vec<u8>,
    payment: Payment,
    code: Code,
}

#[derive(LlmContract)]
struct Line {
    sku: String,
    count: Option<u8>,
}

#[derive(LlmContract)]
#[serde(tag = "by", rename_all = "lowercase")]
enum Payment {
    Card { last: u16 },
    Cash,
}

/// Its JSON is gone once it is read.
#[derive(LlmContract)]
#[serde(from = "String")]
struct Code;

impl From<String> for Code {
    fn from(_: String) -> Self {
        Code
    }
}

fn run(expect: Value) -> Result<bool, String> {
    let reply = json!({
        "id": 9007199254740993u64, "name": "Acme Ltd", "price": "12.50", "weight": 0.1, "none": [],
        "lines": [{"sku": "a", "count": 2}, {"sku": "b"}], "flags": ["y", "x"], "stock": {"a.b": 1},
        "payment": {"by": "card", "last": 42}, "code": "X1",
    });
    score::<Order>(&[(expect, reply)])
        .map(|score| score.passed.count == 1)
        .map_err(|it| it.to_string())
}

#[test]
fn each_property_holds_of_the_right_value_only() {
    for (test, path, right, wrong) in [
        ("equals", "id", json!(9007199254740993u64), json!(9007199254740992u64)),
        ("equals", "name", json!("Acme Ltd"), json!("acme ltd")),
        ("equals", "price", json!(12.5), json!(125)),
        ("equals", "weight", json!(0.1), json!("0.1")),
        ("equals", "lines[0].count", json!(2.0), json!(null)),
        ("equals", "lines[1]", json!({"sku": "b"}), json!({})),
        ("equals", "flags", json!(["y", "x"]), json!(["x", "x"])),
        ("equals", "stock[\"a.b\"]", json!(1), json!(2)),
        ("equals", "payment.by", json!("card"), json!("cash")),
        ("equals", "code", json!("X1"), json!(null)),
        ("contains", "name", json!("acme"), json!("inc")),
        ("contains", "flags", json!("x"), json!("z")),
        ("contains", "lines", json!({"sku": "a"}), json!({"sku": "b", "count": 2})),
    ] {
        assert_eq!(run(json!({test: {path: right}})), Ok(true), "{path}");
        assert_eq!(run(json!({test: {path: wrong}})), Ok(false), "{path}");
    }
    for (test, right, wrong) in [
        ("is_null", "note", "none"),
        ("is_null", "note.sku", "lines[5].count"),
        ("is_empty", "none", "note"),
    ] {
        assert_eq!(
            (run(json!({test: [right]})), run(json!({test: [wrong]}))),
            (Ok(true), Ok(false))
        );
    }
}

#[test]
fn a_misspelt_expectation_is_an_error_and_not_a_miss() {
    for (expect, cause) in [
        (json!({"is_null": ["note.skew"]}), "the contract has no `note.skew`"),
        (json!({"equals": {"lines.sku": "a"}}), "the contract has no `lines.sku`"),
        (json!({"equals": {"payment.by": "Card"}}), "is one of card, cash"),
        (json!({"equal": {}}), "line 1: unknown field `equal`"),
        (json!({"action": "pass"}), "unknown variant `pass`"),
    ] {
        let error = run(expect).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
