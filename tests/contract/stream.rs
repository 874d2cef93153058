//! A reply that arrives piece by piece.

use crate::faults;
use llm_contract::prelude::*;
use serde_json::json;

#[derive(Debug, PartialEq, LlmContract)]
struct Recipe {
    title: String,
    steps: Vec<Step>,
}

#[derive(Debug, PartialEq, LlmContract)]
struct Step {
    #[contract(range = 1..)]
    minutes: u8,
}

#[test]
fn a_snapshot_shows_the_string_as_far_as_it_has_come() {
    let mut stream = Recipe::stream();
    for (piece, shown) in [
        ("<think>{\"title\": \"draft\"}</think>Sure:\n```json\n", json!(null)),
        (r#"{"title": "Cr\u00"#, json!({"title": "Cr"})),
        (r#"eape", "steps": [{"min"#, json!({"title": "Crêpe", "steps": [{}]})),
        ("utes\": 5}]}\n```", json!({"title": "Crêpe", "steps": [{"minutes": 5}]})),
    ] {
        stream.push(piece);
        assert_eq!(*stream.snapshot(), shown);
    }
    assert_eq!(stream.finish(&Grounds::new()).unwrap().title, "Crêpe");
}

#[test]
fn each_sound_item_is_handed_out_once() {
    let (mut stream, mut seen) = (Recipe::stream(), Vec::new());
    for byte in br#"{"title": "Tea", "steps": [{"minutes": 2}, {"minutes": 0}, {"minutes": 45}"# {
        stream.push_bytes(&[*byte]);
        seen.extend(stream.new_items::<Step>("steps").iter().map(|it| (it.index, it.item.minutes)));
    }
    assert_eq!(seen, [(0, 2), (2, 45)]);
    assert_eq!(faults(stream.finish(&Grounds::new())), ["truncated"]);
}

#[test]
fn a_list_at_the_root_is_shown_without_its_wrapper() {
    let mut stream = Vec::<u8>::stream();
    stream.push(r#"{"result": [1, 2, 3"#);
    assert_eq!(stream.new_items::<u8>("").len(), 2);
    assert_eq!(stream.snapshot()[1], 2);
}

#[test]
fn a_stream_that_cannot_succeed_says_so() {
    let is_hopeless = |text: &[u8]| {
        let mut stream = Recipe::stream_with(&Grounds::new().max_reply_bytes(5000));
        text.chunks(7).for_each(|piece| stream.push_bytes(piece));
        stream.is_hopeless()
    };
    assert!(!is_hopeless(br#"{"title": "Tea",   "#));
    assert!(is_hopeless(format!(r#"{{"title": "Tea",{:2000}"#, "").as_bytes()));
    assert!(is_hopeless(br#"{"title": "Tea" "steps": []"#));
    assert!(is_hopeless(b"{\"title\": \"\xff"));
    assert!(is_hopeless("word ".repeat(1001).as_bytes()));
}

#[test]
fn bytes_that_are_not_text_are_never_accepted() {
    for (tail, code) in [(&b"\xff"[..], "syntax"), (b"\xc3", "truncated")] {
        let mut stream = Recipe::stream();
        stream.push(r#"{"title": "Tea", "steps": []}"#);
        stream.push_bytes(tail);
        assert_eq!(faults(stream.finish(&Grounds::new())), [code]);
    }
}
