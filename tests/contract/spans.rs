//! Where in a reply each violation is.

use llm_contract::prelude::*;
use std::collections::BTreeMap;

#[derive(Debug, LlmContract)]
struct Order {
    #[serde(alias = "no")]
    id: u8,
    lines: Vec<Line>,
    #[serde(default)]
    stock: BTreeMap<String, u8>,
}

#[derive(Debug, LlmContract)]
struct Line {
    count: u8,
}

fn spans<T: LlmContract>(reply: &str) -> Vec<Option<&str>> {
    let rejection = T::from_reply(reply).err().expect("a rejection");
    let text = |violation| rejection.span(violation).map(|span| &reply[span]);
    rejection.violations().iter().map(text).collect()
}

#[test]
fn a_span_is_the_faulty_value_wherever_the_answer_is() {
    let answer = "{id: /* é */ 300, 'lines': [{\"count\": 1}, {\"count\": \"2\", \"x\": [1]}]}";
    for reply in [
        answer.into(),
        format!("\u{feff}{answer}"),
        format!("<think>{{\"id\": 1}}</think>Voilà:\r\n```json\r\n{answer}\r\n```"),
    ] {
        assert_eq!(spans::<Order>(&reply), [Some("300"), Some("\"2\""), Some("\"x\": [1]")]);
    }
}

#[test]
fn what_is_not_written_at_its_path_falls_back_to_the_value_around() {
    assert_eq!(spans::<Order>(r#"{"id": 1, "lines": [{ }]}"#), [Some("{ }")]);
    let aliased = r#"{"no": -1, "lines": []}"#;
    assert_eq!(spans::<Order>(aliased), [Some(aliased)]);
    let listed = r#"{"id": 1, "lines": [], "stock": [{"key": "a", "value": -1}]}"#;
    assert!(spans::<Order>(listed)[0].unwrap().contains(r#""value": -1"#));
    let encoded = r#""{\"id\": -1, \"lines\": []}""#;
    assert_eq!(spans::<Order>(encoded), [Some(encoded)]);
}

#[test]
fn keys_of_maps_and_wrapped_roots_are_followed() {
    assert_eq!(spans::<Order>(r#"{"id": 1, "lines": [], "stock": {"a.b": -7}}"#), [Some("-7")]);
    assert_eq!(spans::<Vec<u8>>(r#"{"result": [1, 256]}"#), [Some("256")]);
    assert_eq!(spans::<Vec<u8>>("[1, 256]"), [Some("256")]);
}

#[test]
fn faults_of_the_text_know_their_place() {
    assert_eq!(spans::<Order>(r#"{"id": 300, "lines": [§]}"#), [Some("§"), Some("300")]);
    assert_eq!(spans::<Order>("I cannot say."), [None]);
    let cut = Order::from_reply("{\"id\": 1, \n").unwrap_err();
    assert_eq!(cut.span(&cut.violations()[0]), Some(9..9));
}
