//! Replies made to take time or memory, each with the verdict that it must get.

#![allow(dead_code, reason = "only the verdict is looked at")]

use llm_contract::prelude::*;
use serde_json::{Value, json};

pub struct Case {
    pub name: &'static str,
    /// The first violation's code, or "accepted".
    pub expected: &'static str,
    /// Reads the reply, and renders any feedback.
    pub check: Box<dyn Fn() -> &'static str>,
}

#[derive(LlmContract)]
struct Target {
    text: Option<String>,
    any: Option<Value>,
    count: Option<u64>,
    ratio: Option<f64>,
    choice: Option<Choice>,
    #[contract(unique)]
    distinct: Option<Vec<(u32, f64)>>,
    #[evidence]
    quotes: Option<Vec<String>>,
    cited: Option<Vec<Cited<u8>>>,
}

/// Which variant it is shows only after all that it holds.
#[derive(LlmContract)]
#[serde(untagged)]
enum Choice {
    Left { next: Option<Box<Choice>>, left: bool },
    Right { next: Option<Box<Choice>>, right: bool },
}

fn case(name: &'static str, expected: &'static str, reply: String, source: &str) -> Case {
    let source = source.to_owned();
    let check = move || match Target::from_reply_with(&reply, &Grounds::new().source(&*source)) {
        Ok(_) => "accepted",
        Err(rejection) => {
            assert!(rejection.feedback().chars().count() <= 2000);
            rejection.violations()[0].code().as_str()
        }
    };
    Case { name, expected, check: Box::new(check) }
}

pub fn cases() -> Vec<Case> {
    let member = |key: &str, value: &str| format!(r#"{{"{key}":{value}}}"#);
    let nested =
        |open: &str, close: &str, depth| open.repeat(depth) + "null" + &close.repeat(depth);
    let list = |item: &str, count| format!("[{}]", vec![item; count].join(","));
    let (deep, digits) = (nested("[", "]", 100_000), "7".repeat(2_000_000));
    let pairs = json!(Vec::from_iter((0..300_000).map(|index| (index, 0.5)))).to_string();
    let keys = Value::from_iter((0..500_000).map(|index| (format!("k{index}"), 0))).to_string();
    let answer = member("count", "1");
    let replies = [
        ("20 MB", "too_large", member("text", &json!("a".repeat(20_000_000)).to_string())),
        ("Nested 100,000 deep", "too_large", member("any", &deep)),
        ("The same, under an unknown key", "too_large", member("other", &deep)),
        (
            "60 untagged enums",
            "too_large",
            member("choice", &nested(r#"{"next":"#, r#","right":true}"#, 60)),
        ),
        ("300,000 opening braces", "truncated", "{".repeat(300_000)),
        ("300,000 closing braces", "accepted", "}".repeat(300_000) + &answer),
        ("300,000 braces in prose", "accepted", "{a} ".repeat(300_000) + &answer),
        ("300,000 opening brackets", "too_large", "[".repeat(300_000) + &answer),
        ("300,000 open `<think>` tags", "truncated", "<think>".repeat(300_000) + &answer),
        ("300,000 closing tags", "accepted", "</think>".repeat(300_000) + &answer),
        ("300,000 equal answers", "accepted", answer.repeat(300_000)),
        ("An integer of two million digits", "range", member("count", &digits)),
        ("A fraction of two million digits", "accepted", member("ratio", &format!("0.{digits}"))),
        ("300,000 distinct items", "accepted", member("distinct", &pairs)),
        ("300,000 equal items", "unique", member("distinct", &list("[1,2]", 300_000))),
        ("A million faults", "type", member("distinct", &list("0", 1_000_000))),
        ("500,000 unknown keys", "unknown_field", keys),
    ];
    let words = "word ".repeat(400_000);
    let quotes = |quote: String, count| member("quotes", &list(&json!(quote).to_string(), count));
    let growing = json!(Vec::from_iter((1..=1000).map(|count| "WORD ".repeat(count) + "x")));
    let cited = member("cited", &list(r#"{"quote":"word 7","value":7}"#, 1000));
    let quoting = [
        ("One word, quoted 1,000 times", "accepted", quotes("Word ".repeat(50), 1000)),
        ("The same, cut within a word", "evidence", quotes("word ".repeat(50) + "wo", 1000)),
        ("1,000 quotes that end wrong", "evidence", member("quotes", &growing.to_string())),
        ("1,000 citations that end wrong", "evidence", cited),
    ];
    let replies = replies.map(|(name, expected, reply)| case(name, expected, reply, ""));
    let quoting = quoting.map(|(name, expected, reply)| case(name, expected, reply, &words));
    replies.into_iter().chain(quoting).collect()
}
