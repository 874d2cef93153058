//! Every line of `cases/quotes.jsonl`.

use contract_core::source::{Conventions, Fact, Source};
use serde_json::Value;

#[test]
fn each_case_gives_its_expected_result() {
    for line in include_str!("../cases/quotes.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let (text, quote) =
            (case["source_text"].as_str().unwrap(), case["quote"].as_str().unwrap());
        let (source, fact) = (Source::new(text.into()), Fact::Text(quote.into()));
        assert_eq!(case["expect"] == "found", case["matched"].is_string());

        let found = source.find(&fact, 0..text.len(), Conventions::default());
        assert_eq!(
            found.as_ref().map(|place| &text[place.span.clone()]),
            case["matched"].as_str(),
            "{}",
            case["name"]
        );
        assert_eq!(
            source.places(&fact, 0..text.len(), Conventions::default()).next(),
            found,
            "{}",
            case["name"]
        );
    }
}
