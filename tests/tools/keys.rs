use std::collections::HashSet;

use llm_contract::prelude::*;
use llm_contract::{Call, ToolSet};
use serde_json::{Value, json};

#[derive(PartialEq, Eq, Hash, LlmContract)]
#[serde(from = "String")]
struct Address(String);

impl From<String> for Address {
    fn from(text: String) -> Self {
        Address(text)
    }
}

#[derive(LlmContract)]
enum Tool {
    Refund {
        #[evidence]
        payment: String,
        memo: Option<String>,
    },
    Cite(Cited<String>),
    Many {
        #[evidence]
        payments: HashSet<String>,
    },
    Send {
        #[contract(serde)]
        #[serde(alias = "account")]
        id: u128,
        sum: Cited<f64>,
        memo: Option<String>,
    },
    Mail {
        to: HashSet<Address>,
        copy: Vec<Address>,
    },
}

fn call(name: &str, json: impl ToString) -> Call<Tool> {
    let grounds = Grounds::new().source("Send 48 euros for PAY-1, ab12 and AB12.");
    ToolSet::new().call(name, &json.to_string(), &grounds).unwrap()
}

fn distinct(name: &str, calls: impl IntoIterator<Item = impl ToString>) -> usize {
    HashSet::<_>::from_iter(calls.into_iter().map(|it| call(name, it).key("scope"))).len()
}

#[test]
fn evidence_is_keyed_as_the_source_spells_it() {
    let spellings = ["PAY-1", "pay-1", " PAY-1", "PAY\u{2011}1"];
    assert_eq!(distinct("Refund", spellings.map(|it| json!({"payment": it}))), 1);
    assert_eq!(distinct("Many", spellings.map(|it| json!({"payments": [it, "ab12"]}))), 1);
    assert_eq!(distinct("Cite", spellings.map(|it| json!({"quote": "for PAY-1", "value": it}))), 1);
    assert_eq!(distinct("Refund", ["ab12", "AB12"].map(|it| json!({"payment": it}))), 2);
    assert_eq!(distinct("Refund", spellings.map(|it| json!({"payment": it, "memo": it}))), 4);
}

#[test]
fn a_foreign_field_alone_stands_as_written_with_all_its_digits() {
    let send = |id: &str, quote: &str, more: &str| {
        format!(r#"{{{id}, "sum": {{"quote": "{quote}", "value": 48}}{more}}}"#)
    };
    let id = r#""id": 100000000000000000000001"#;
    let same = [
        send(id, "48 euros", ""),
        send(id, "Send 48 euros", r#", "memo": null"#),
        send(&id.replace("id", "account"), "48 euros", ","),
        Value::from(send(id, "48 euros", "")).to_string(),
    ];
    assert!(call("Send", &same[0]).json().contains("100000000000000000000001"));
    assert_eq!(distinct("Send", [&same[0], &same[0].replace("01,", "02,")]), 2);
    assert_eq!(distinct("Send", same), 1);
}

#[test]
fn converted_items_keep_the_meaning_of_their_order() {
    let mail = call("Mail", json!({"copy": ["z", "y"], "to": ["c", "a", "b"]}));
    assert_eq!(mail.json(), r#"{"Mail":{"to":["a","b","c"],"copy":["z","y"]}}"#);
}
