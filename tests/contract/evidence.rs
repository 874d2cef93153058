//! Answers that pass the schema and are still wrong.

use crate::faults;
use insta::assert_snapshot;
use llm_contract::prelude::*;
use llm_contract::{DateOrder, Violation};
use serde_json::{Value, json};
use std::sync::Arc;

const RECEIPT: &str = "Corner Books. Sold on 4 March 2026.\nAtlas 30.00\nPen 2.50\nPen 2.50\n\
    Total 35.00. The atlas came with a torn cover.";

#[derive(Debug, LlmContract)]
#[invariant(close_to(self.lines.iter().map(|line| line.amount).sum(), self.total.value, 0.005), "it adds up")]
struct Receipt {
    #[evidence]
    shop: String,
    #[evidence]
    sold: Option<chrono::NaiveDate>,
    lines: Vec<Line>,
    total: Cited<f64>,
    mood: Option<Supported<Mood>>,
}

#[derive(Debug, LlmContract)]
struct Line {
    #[evidence(states(amount))]
    quote: String,
    amount: f64,
}

#[derive(Debug, LlmContract)]
enum Mood {
    Content,
    Complaining,
    #[contract(abstain)]
    Unclear,
}

fn line(quote: &str, amount: f64) -> Value {
    json!({"quote": quote, "amount": amount})
}

fn check(changes: Value) -> Result<Valid<Receipt>, Rejection<Receipt>> {
    let mut reply = json!({
        "shop": "corner books",
        "sold": "2026-03-04",
        "lines": [line("Atlas 30.00", 30.0), line("Pen 2.50", 2.5), line("Pen 2.50", 2.5)],
        "total": {"quote": "Total 35.00", "value": 35},
        "mood": {"quote": "a torn cover", "value": "Complaining"},
    });
    reply.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    Receipt::from_reply_with(&reply.to_string(), &Grounds::new().source(RECEIPT))
}

#[test]
fn each_piece_of_evidence_has_its_own_place() {
    let receipt = check(json!({})).unwrap();
    let places = receipt.evidence().iter().map(|it| {
        assert_eq!(&RECEIPT[it.span()], it.text());
        format!("{} {:?} {:?}, 1 of {}", it.path(), it.span(), it.sentence(), it.match_count())
    });
    assert_snapshot!(Vec::from_iter(places).join("\n"));
}

#[test]
fn a_miss_feeds_back_the_nearest_passage() {
    let changes = json!({"shop": "Corner Book Shop", "sold": "2026-03-05", "total": {"quote": "Total 35.00", "value": 36}});
    assert_snapshot!(check(changes).unwrap_err().feedback());
}

#[test]
fn nothing_there_is_an_honest_answer_and_a_blank_is_not() {
    assert!(check(json!({"sold": null, "mood": null})).is_ok());
    assert_eq!(faults(check(json!({"shop": " "}))), ["evidence at shop"]);
    let unquoted = json!({"total": {"quote": "", "value": 35}});
    assert_eq!(faults(check(unquoted)), ["evidence at total.quote", "evidence at total.value"]);
}

#[test]
fn a_judgement_needs_two_words_and_an_abstention_needs_none() {
    let mood = |quote, value| check(json!({"mood": {"quote": quote, "value": value}}));
    assert_eq!(faults(mood("torn", "Complaining")), ["evidence at mood.quote"]);
    let unclear = mood("", "Unclear").unwrap_err();
    assert_eq!(unclear.to_string(), "rejected (review): abstained at mood.value");
    assert!(unclear.draft().is_some());
}

#[test]
fn a_whole_document_is_no_quote() {
    let source = format!("{} 7", "word ".repeat(100));
    let reply = json!({"quote": source, "value": 7}).to_string();
    let verdict = Cited::<u8>::from_reply_with(&reply, &Grounds::new().source(source));
    assert_eq!(faults(verdict), ["length at quote"]);
}

#[test]
fn missing_or_blank_grounds_fail_closed() {
    let reply = r#"{"quote": "total 7", "value": 7}"#;
    for grounds in [Grounds::new(), Grounds::new().source(" \n")] {
        let rejection = Cited::<u8>::from_reply_with(reply, &grounds).unwrap_err();
        assert_eq!(rejection.action(), Action::Fail);
        assert_eq!(rejection.violations()[0].code().as_str(), "no_grounds");
    }
}

#[test]
fn what_can_be_read_in_two_ways_goes_to_review_until_it_is_settled() {
    let action = |value, grounds: Grounds| {
        let reply = json!({"quote": "due 03/04/2026", "value": value}).to_string();
        let grounds = grounds.source("It is due 03/04/2026.");
        Cited::<chrono::NaiveDate>::from_reply_with(&reply, &grounds).err().map(|it| it.action())
    };
    let day_first = || Grounds::new().date_order(DateOrder::DayFirst);
    assert_eq!(action("2026-04-03", Grounds::new()), Some(Action::Review));
    assert_eq!(action("2026-04-03", day_first()), None);
    assert_eq!(action("2026-03-04", day_first()), Some(Action::Retry));
}

#[derive(Debug, LlmContract)]
struct Claim {
    chunk: String,
    #[evidence(source = chunk)]
    quote: String,
}

#[test]
fn a_quote_must_stand_in_the_source_that_it_names() {
    let grounds = Grounds::new()
        .named_source("a", "Returns take 30 days.")
        .named_source("b", "We ship fast.");
    let check = |chunk| {
        Claim::from_reply_with(&json!({"chunk": chunk, "quote": "30 days"}).to_string(), &grounds)
    };
    assert_eq!(check("a").unwrap().evidence()[0].source_id(), Some("a"));
    assert_eq!(faults(check("b")), ["evidence at quote"]);
    assert_eq!(faults(check("c")), ["evidence at chunk"]);
    assert!(check("b").unwrap_err().feedback().contains(r#"It is in "a", not in "b""#));
}

struct Catalog(Vec<&'static str>);

#[derive(Debug, LlmContract)]
#[invariant(catalog.0.contains(&&*self.sku), "the item exists", id = "known", with(catalog: Catalog))]
#[invariant(self.count < 50, "is so many meant?", id = "many", else = clarify)]
#[invariant(self.count > 0, "no empty order", id = "none", else = fail)]
struct Order {
    sku: String,
    count: u8,
}

#[test]
fn rules_consult_the_grounds_and_are_routed_by_their_else() {
    let grounds = Grounds::new().with(Arc::new(Catalog(vec!["A"])));
    let action = |sku, count, grounds: &Grounds| {
        let reply = json!({"sku": sku, "count": count}).to_string();
        Order::from_reply_with(&reply, grounds).err().map(|it| it.action())
    };
    assert_eq!(action("A", 1, &grounds), None);
    assert_eq!(action("A", 1, &Grounds::new()), Some(Action::Fail));
    assert_eq!(action("B", 99, &grounds), Some(Action::Retry));
    assert_eq!(action("A", 99, &grounds), Some(Action::Clarify));
    assert_eq!(action("B", 0, &grounds), Some(Action::Fail));
    assert_eq!(action("A", 99, &grounds.waive("many")), None);
}

#[test]
fn a_check_of_the_callers_own_becomes_a_rejection() {
    let objection = Violation::custom("on_file", "this shop is not on file").at("shop");
    let rejection = check(json!({})).unwrap().unless([objection]).unwrap_err();
    assert_eq!(rejection.to_string(), "rejected (retry): invariant `on_file` at shop");
    assert!(rejection.feedback().contains("- shop: this shop is not on file."));
    assert!(check(json!({})).unwrap().unless(None).is_ok());
}

#[derive(Debug, LlmContract)]
struct Row {
    #[evidence(states(values))]
    quotes: Vec<String>,
    values: Vec<u8>,
}

#[test]
fn a_list_cannot_be_padded_by_wording_its_quotes_anew() {
    let grounds = Grounds::new().source("The lamp cost €48 in all. The desk cost €48, or 7.");
    let cited = |quotes: &[&str]| {
        let reply = Value::from_iter(quotes.iter().map(|it| json!({"quote": it, "value": 48})));
        faults(Vec::<Cited<u8>>::from_reply_with(&reply.to_string(), &grounds))
    };
    assert_eq!(cited(&["lamp cost €48", "€48 in all"]), ["evidence at [1].value"]);
    assert!(cited(&["lamp cost €48", "€48"]).is_empty());
    assert_eq!(cited(&["cost €48", "€48", "48"]), ["evidence at [2].value"]);

    let row = |quotes: &[&str], values: &[u8]| {
        faults(Row::from_reply_with(
            &json!({"quotes": quotes, "values": values}).to_string(),
            &grounds,
        ))
    };
    assert_eq!(row(&["lamp cost €48"], &[48, 48]), ["evidence at values[1]"]);
    assert!(row(&["or 7", "lamp cost €48", "desk cost €48"], &[48, 48]).is_empty());
}

#[test]
fn a_quote_is_taken_where_it_states_its_value() {
    let grounds = Grounds::new().source("Signed 30 March 2026. Notice in days: 30");
    let days = Cited::<u8>::from_reply_with(r#"{"quote": "30", "value": 30}"#, &grounds).unwrap();
    assert_eq!(days.evidence()[0].span(), 38..40);
}

#[test]
fn a_quote_ends_only_where_a_reader_would_end_it() {
    let verdict = |source: &str, quote: &str| {
        let reply = json!({"quotes": [quote], "values": []}).to_string();
        Row::from_reply_with(&reply, &Grounds::new().source(source)).err().map(|it| it.feedback())
    };
    assert_eq!(verdict("DATE:2018-04-16T09:10", "2018-04-16"), None);
    assert_eq!(verdict("19/10/201710:15", "19/10/2017"), None);
    assert_eq!(verdict("WAN SHENG002043319-W", "Wan Sheng"), None);
    assert_eq!(verdict("Sodium 140 135-145", "Sodium 140"), None);
    assert!(verdict("19/10/201710:15", "19/10/20171").is_some());
    assert!(
        verdict("We sent 12 500 boxes", "We sent 12")
            .unwrap()
            .contains("inside a word or a number")
    );
}

#[derive(Debug, LlmContract)]
struct Item {
    name: String,
    #[evidence(states(price))]
    quote: Option<String>,
    price: Option<u8>,
}

#[test]
fn items_that_differ_may_share_a_quote_and_a_fact_may_not_lack_one() {
    let grounds = Grounds::new().source("Pens and pencils cost 3 each.");
    let item = |name, quote: Option<&str>| json!({"name": name, "quote": quote, "price": 3});
    let check = |items: Value| faults(Vec::<Item>::from_reply_with(&items.to_string(), &grounds));
    assert!(check(json!([item("pen", Some("cost 3")), item("pencil", Some("cost 3"))])).is_empty());
    assert_eq!(
        check(json!([item("pen", Some("cost 3")), item("PEN", Some("cost 3"))])),
        ["evidence at [1].quote"]
    );
    assert_eq!(check(json!([item("pen", None)])), ["evidence at [0].quote"]);
    assert_eq!(check(json!([item("pen", Some("price: 3"))])), ["evidence at [0].quote"]);
}

#[test]
fn a_repeat_may_stand_in_another_source_unless_it_names_its_own() {
    let grounds = Grounds::new().named_source("a", "It costs 3.").named_source("b", "It costs 3.");
    let twice = |item: Value| json!([item, item]).to_string();
    let cited = twice(json!({"quote": "costs 3", "value": 3}));
    let found = Vec::<Cited<u8>>::from_reply_with(&cited, &grounds).unwrap();
    assert_eq!(Vec::from_iter(found.evidence().iter().filter_map(|it| it.source_id())), ["a", "b"]);
    let claims = twice(json!({"chunk": "b", "quote": "costs 3"}));
    assert_eq!(faults(Vec::<Claim>::from_reply_with(&claims, &grounds)), ["evidence at [1].quote"]);
}

#[test]
fn the_decimal_mark_settles_a_number() {
    let reply = r#"{"quote": "1.250 kg", "value": 1250}"#;
    let check =
        |grounds: Grounds| Cited::<f64>::from_reply_with(reply, &grounds.source("1.250 kg"));
    assert_eq!(check(Grounds::new()).unwrap_err().action(), Action::Review);
    assert!(check(Grounds::new().decimal_mark(',')).is_ok());
    assert_eq!(check(Grounds::new().decimal_mark('.')).unwrap_err().action(), Action::Retry);
}

#[test]
fn a_value_built_in_code_needs_its_evidence_too() {
    let grounds = Grounds::new().source("It costs 3.");
    let check = |value| Valid::new_with(Cited { quote: "costs 3".into(), value }, &grounds);
    assert_eq!(check(3).unwrap().evidence()[0].text(), "costs 3");
    assert_eq!(check(4).unwrap_err().to_string(), "rejected (fail): evidence at value");
    assert_eq!(Valid::new(Mood::Unclear).unwrap_err().to_string(), "rejected (review): abstained");
}

#[test]
fn too_many_quotes_that_miss_their_facts_are_refused() {
    let reply = json!({"quotes": vec!["a b"; 300], "values": vec![7; 300]}).to_string();
    let verdict = Row::from_reply_with(&reply, &Grounds::new().source("a b ".repeat(300)));
    assert_eq!(verdict.unwrap_err().action(), Action::Fail);
}
