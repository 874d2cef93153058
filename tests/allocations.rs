//! An accepted, plain reply allocates only what its value holds.

use llm_contract::prelude::*;

#[derive(Debug, LlmContract)]
#[invariant(self.lines.len() < 9, "it is short")]
struct Order {
    #[contract(len = 1..=20, pattern = "^[A-Z]")]
    name: String,
    #[enum_closed("USD", "EUR")]
    currency: String,
    note: Option<String>,
    #[contract(unique)]
    tags: Vec<String>,
    lines: Vec<Line>,
}

#[derive(Debug, LlmContract)]
#[serde(tag = "kind")]
enum Line {
    Item {
        #[contract(range = 0.0..)]
        price: f64,
    },
    Break,
}

#[test]
fn only_the_value_is_allocated() {
    let reply = r#"{"name": "Café \"Olé\"", "tags": ["a", "b"], "currency": "EUR", "note": null,
        "lines": [{"kind": "Item", "price": 2.5}, {"price": 1, "kind": "Item"}, {"kind": "Break"}]}"#;
    // The first reply compiles the pattern, and sizes the thread's buffer for escapes.
    let order = Order::from_reply(reply).unwrap();
    assert_eq!((&*order.name, &*order.currency, &order.note), ("Café \"Olé\"", "EUR", &None));
    assert!(matches!(order.lines[0], Line::Item { price: 2.5 }) && order.tags.len() == 2);

    let counted = allocation_counter::measure(|| assert!(Order::from_reply(reply).is_ok()));
    let (strings, lists, labels) = (4, 2, u64::from(cfg!(feature = "metrics")));
    assert_eq!(counted.count_total, strings + lists + labels);
}
