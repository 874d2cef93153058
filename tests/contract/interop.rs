//! `Valid<T>` through serde and schemars.

use llm_contract::prelude::*;
use schemars::{JsonSchema, generate::SchemaSettings};
use serde::Deserialize;
use serde_json::{Value, from_str, json, to_string};
use std::collections::BTreeMap;

#[derive(Debug, PartialEq, LlmContract)]
#[invariant(self.cents < 900, "large sums need a manager", else = review)]
#[invariant(self.cents != 13, "thirteen is forbidden", else = fail)]
#[invariant(if self.cents == 7 { Err(&self.note) } else { Ok(()) }, "the sum is not seven")]
struct Order {
    #[contract(len = ..=6)]
    note: String,
    cents: u128,
    rate: Option<f64>,
    #[serde(default)]
    tags: BTreeMap<String, Tag>,
}

#[derive(Debug, PartialEq, LlmContract)]
enum Tag {
    Red,
    Blue,
}

fn error(json: &str) -> String {
    from_str::<Valid<Order>>(json).unwrap_err().to_string()
}

#[test]
fn a_value_goes_out_and_comes_back() {
    let json = r#"{"note":"é\n","cents":5,"rate":0.30000000000000004,"tags":{"a":"Red"}}"#;
    let order = from_str::<Valid<Order>>(json).unwrap();
    assert_eq!(to_string(&order).unwrap(), json);
    let value = serde_json::to_value(&order).unwrap();
    assert_eq!(serde_json::from_value::<Valid<Order>>(value).unwrap(), order);
}

#[test]
fn long_numbers_keep_every_digit() {
    let json = format!("[{},{}]", u128::MAX, i128::MIN + 1);
    let pair = from_str::<Valid<(u128, i128)>>(&json).unwrap();
    assert_eq!(*pair, (u128::MAX, i128::MIN + 1));
    assert_eq!(to_string(&pair).unwrap(), json);
    let huge = Valid::new(1e30).unwrap();
    assert_eq!(serde_json::to_value(huge).unwrap(), json!(1e30));
}

#[test]
fn the_error_says_what_is_allowed_and_nothing_that_was_written() {
    let said =
        error(r#"{"note":"secret text","cents":"secret","secret":1,"tags":{"secret":"secret"}}"#);
    assert!(said.contains("- note: must be") && said.contains("- cents: must be"), "{said}");
    assert!(said.contains(r#"- tags.*: must be one of "Red""#), "{said}");
    assert!(!said.contains("secret"), "{said}");
    let said = error(r#"{"note":"secret","cents":7}"#);
    assert!(said.contains("the sum is not seven") && !said.contains("secret"), "{said}");
}

#[test]
fn the_error_holds_nothing_of_a_rule_with_an_else() {
    assert_eq!(error(r#"{"note":"","cents":901}"#), "rejected (review)");
    assert_eq!(error(r#"{"note":"","cents":13}"#), "rejected (fail)");
    let said = error(r#"{"note":"far too long","cents":901}"#);
    assert!(said.contains("note") && !said.contains("manager"), "{said}");
}

#[test]
fn a_contract_that_needs_grounds_fails_closed() {
    let said = from_str::<Valid<Cited<u32>>>(r#"{"quote":"5 boxes","value":5}"#).unwrap_err();
    assert!(said.to_string().contains("Grounds::source"), "{said}");
}

#[test]
fn the_checks_run_inside_serdes_own_buffers() {
    #[derive(Debug, Deserialize)]
    #[serde(tag = "kind")]
    enum Event {
        Placed { order: Valid<Order> },
    }
    let read = |order| from_str::<Event>(&format!(r#"{{"order":{order},"kind":"Placed"}}"#));
    let Event::Placed { order } = read(r#"{"note":"a","cents":5}"#).unwrap();
    assert_eq!(order.cents, 5);
    let twice = read(r#"{"note":"a","cents":5,"cents":6}"#).unwrap_err();
    assert!(twice.to_string().contains("more than once"), "{twice}");
}

#[test]
fn a_foreign_value_is_never_written_as_null() {
    #[derive(LlmContract)]
    struct Wait {
        #[contract(serde)]
        time: std::time::Duration,
    }
    let wait = Wait::from_reply(r#"{"time":{"secs":1,"nanos":0}}"#).unwrap();
    assert!(to_string(&wait).unwrap_err().to_string().contains("derive `Serialize`"));
}

#[test]
fn references_resolve_in_any_generator() {
    #[derive(LlmContract)]
    struct Tree {
        children: Vec<Tree>,
    }
    fn references(schema: &Value) -> Vec<&str> {
        match schema {
            Value::Object(members) => {
                let own = members.get("$ref").and_then(Value::as_str);
                own.into_iter().chain(members.values().flat_map(references)).collect()
            }
            Value::Array(items) => items.iter().flat_map(references).collect(),
            _ => Vec::new(),
        }
    }
    assert_eq!(Valid::<Tree>::schema_name(), "Tree");
    for settings in [SchemaSettings::draft2020_12(), SchemaSettings::draft07()] {
        let schema = settings.into_generator().into_root_schema_for::<Vec<Valid<Tree>>>();
        let found = references(schema.as_value());
        assert_eq!(found.len(), 3, "{schema:?}");
        assert!(found.iter().all(|it| schema.as_value().pointer(&it[1..]).is_some()), "{found:?}");
    }
}
