use crate::score;
use llm_contract::{Cited, LlmContract};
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
    spare: Option<Vec<u8>>,
    lost: Option<Vec<u8>>,
    due: Option<chrono::NaiveDate>,
    total: Option<Cited<f64>>,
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
        "payment": {"by": "card", "last": 42}, "code": "X1", "spare": [],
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
        ("equals", "weight", json!(0.1), json!(0.2)),
        ("equals", "lines[0].count", json!(2.0), json!(null)),
        ("equals", "lines[0]", json!({"sku": "a", "count": 2}), json!({"sku": "a"})),
        ("equals", "lines[1]", json!({"sku": "b"}), json!({"sku": "a"})),
        ("equals", "payment.last", json!(42), json!(43)),
        ("equals", "payment", json!({"by": "card", "last": 42}), json!({"by": "cash"})),
        ("equals", "flags", json!(["y", "x"]), json!(["x", "x"])),
        ("equals", "stock[\"a.b\"]", json!(1), json!(2)),
        ("equals", "payment.by", json!("card"), json!("cash")),
        ("equals", "code", json!("X1"), json!("X2")),
        ("contains", "name", json!("acme"), json!("inc")),
        ("contains", "flags", json!("x"), json!("z")),
        ("contains", "lines", json!({"sku": "a"}), json!({"sku": "b", "count": 2})),
    ] {
        assert_eq!(run(json!({test: {path: right}})), Ok(true), "{path}");
        assert_eq!(run(json!({test: {path: wrong}})), Ok(false), "{path}");
    }
    for (test, right, wrong) in [
        ("is_null", "note", "spare"),
        ("is_null", "note.sku", "lines[5].count"),
        ("is_empty", "none", "lost"),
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
        (
            json!({"equals": {"total": 595}}),
            "`total` is an object with quote, value, and never 595",
        ),
        (json!({"equals": {"total": {"value": 595}}}), "`total` always has `quote`"),
        (json!({"equals": {"weight": "0.1"}}), "`weight` is a number, and never \"0.1\""),
        (json!({"equals": {"id": -1}}), "`id` is an integer"),
        (json!({"equals": {"due": "10/05/2026"}}), "`due` is a date as YYYY-MM-DD"),
        (json!({"equals": {"name": 12345}}), "`name` is a string"),
        (json!({"equals": {"flags": ["x", 1]}}), "`flags[1]` is a string"),
        (json!({"equals": {"lines[1]": {}}}), "always has `sku`"),
        (json!({"equals": {"code": null}}), "never null"),
        (json!({"equals": {"payment.lats": 42}}), "the contract has no `payment.lats`"),
        (json!({"contains": {"price": 12}}), "`price` is a number, and never contains 12"),
        (json!({"contains": {"lines": {"cuont": null}}}), "the contract has no `lines[].cuont`"),
        (json!({"is_null": ["none"]}), "`none` is a list, and never null"),
        (json!({"is_empty": ["note"]}), "never empty"),
        (json!({"equal": {}}), "line 1: unknown field `equal`"),
        (json!({"action": "pass"}), "unknown variant `pass`"),
    ] {
        let error = run(expect).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
