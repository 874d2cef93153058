//! Four kinds of wrong answer that the `jsonschema` crate passes, and that the contract stops.

use llm_contract::prelude::*;
use serde_json::{Value, json};

const MESSAGE: &str = "I was charged twice for order 4711: 30.00 on Monday, and 30.00 again today. \
    Please refund one of them.";

#[derive(Debug, LlmContract)]
#[invariant(self.refund <= self.charges.iter().map(|it| it.value).sum(), "no more is refunded than was charged")]
struct Complaint {
    topic: Supported<Topic>,
    #[evidence]
    order: String,
    charges: Vec<Cited<f64>>,
    refund: f64,
}

#[derive(Debug, LlmContract)]
#[enum_closed]
enum Topic {
    Billing,
    Delivery,
    #[contract(abstain)]
    Unclear,
}

/// The verdict on a true answer with one value replaced.
fn verdict(key: &str, value: Value) -> String {
    let mut reply = json!({
        "topic": {"quote": "charged twice", "value": "Billing"},
        "order": "4711",
        "charges": [{"quote": "30.00 on Monday", "value": 30}, {"quote": "30.00 again", "value": 30}],
        "refund": 30,
    });
    reply[key] = value;
    assert!(jsonschema::is_valid(Complaint::schema(Dialect::Standard).unwrap().as_value(), &reply));
    match Complaint::from_reply_with(&reply.to_string(), &Grounds::new().source(MESSAGE)) {
        Ok(_) => "accepted".into(),
        Err(rejection) => rejection.to_string(),
    }
}

#[test]
fn the_true_answer() {
    assert_eq!(verdict("refund", json!(30)), "accepted");
}

#[test]
fn a_wrong_but_allowed_category() {
    let wrong = json!({"quote": "the parcel is late", "value": "Delivery"});
    assert_eq!(verdict("topic", wrong), "rejected (retry): evidence at topic.quote");
    let unsure = json!({"quote": "", "value": "Unclear"});
    assert_eq!(verdict("topic", unsure), "rejected (review): abstained at topic.value");
}

#[test]
fn an_invented_fact() {
    assert_eq!(verdict("order", json!("4712")), "rejected (retry): evidence at order");
    let misquoted = json!([{"quote": "30.00 on Monday", "value": 300}]);
    assert_eq!(verdict("charges", misquoted), "rejected (retry): evidence at charges[0].value");
}

#[test]
fn fields_that_contradict_each_other() {
    let rule = "invariant `no_more_is_refunded_than_was_charged`";
    assert_eq!(verdict("refund", json!(90)), format!("rejected (retry): {rule}"));
}

#[test]
fn a_padded_list() {
    let thrice = json!(vec![json!({"quote": "30.00", "value": 30}); 3]);
    assert_eq!(verdict("charges", thrice), "rejected (retry): evidence at charges[2].quote");
}
