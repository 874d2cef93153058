//! A rejection that is stored, looked at by a person, and checked again.

use crate::faults;
use llm_contract::prelude::*;
use llm_contract::{Review, Violation};
use rust_decimal::Decimal;

const SOURCE: &str = "Refund 12,500.10 to Corner Books.";
const REPLY: &str = r#"Here: {"payee": "Corner Books", "amount": 12500.10, "ids": [1, 2]}"#;

#[derive(Debug, LlmContract)]
#[contract(version = 3)]
#[invariant(self.amount < Decimal::from(10_000), "large refunds need a person", id = "large", else = review)]
struct Refund {
    #[evidence]
    payee: String,
    #[evidence]
    amount: Decimal,
    ids: Vec<u8>,
    note: Option<String>,
}

fn grounds() -> Grounds {
    Grounds::new().source(SOURCE)
}

fn review() -> Review {
    Refund::from_reply_with(REPLY, &grounds()).unwrap_err().review().unwrap()
}

/// Written by the first release. Later ones must open it as it is.
const FIXTURE: &str = include_str!("review-v1.json");

#[test]
fn the_first_format_opens_whole() {
    let mut review = review();
    review.correct("note", "by phone").waive("large");
    assert_eq!(serde_json::from_str::<Review>(FIXTURE).unwrap(), review);
    assert_eq!((review.version, review.fingerprint), (3, Refund::fingerprint()));
    assert_eq!(&SOURCE[review.evidence[1].span.clone()], "12,500.10");
    assert_eq!(review.check::<Refund>(&grounds()).unwrap().note.as_deref(), Some("by phone"));
}

#[test]
fn a_later_format_is_refused_by_name() {
    let error = serde_json::from_str::<Review>(&FIXTURE.replace("\"format\": 1", "\"format\": 2"));
    assert!(error.unwrap_err().to_string().contains("has format 2"));
}

#[test]
fn a_correction_goes_through_every_check_and_changes_nothing_else() {
    let check = |path: &str, value: serde_json::Value| {
        review().waive("large").correct(path, value).check::<Refund>(&grounds())
    };
    assert_eq!(faults(review().check::<Refund>(&grounds())), ["invariant `large`"]);
    let refund = check("ids[1]", 9.into()).unwrap();
    assert_eq!((&refund.ids[..], refund.amount.to_string()), (&[1, 9][..], "12500.10".into()));
    assert_eq!(faults(check("ids[1]", 300.into())), ["range at ids[1]"]);
    assert_eq!(faults(check("payee", "Someone Else".into())), ["evidence at payee"]);
    assert_eq!(check("ids[5]", 9.into()).unwrap_err().action(), Action::Fail);
}

#[test]
fn evidence_is_waived_by_its_path() {
    let mut review = review();
    review.waive("large").correct("payee", "Corner Books Ltd").waive("evidence:payee");
    assert_eq!(review.check::<Refund>(&grounds()).unwrap().payee, "Corner Books Ltd");
}

#[test]
fn a_record_of_another_contract_fails() {
    assert_eq!(review().check::<serde_json::Value>(&grounds()).unwrap_err().action(), Action::Fail);
}

#[test]
fn a_custom_violation_stands_until_it_is_waived() {
    let grounds = grounds().waive("large");
    let objection =
        Violation::custom("fraud", "a second model doubts it").otherwise(Action::Review);
    let valid = Refund::from_reply_with(REPLY, &grounds).unwrap();
    let mut review = valid.unless([objection]).unwrap_err().review().unwrap();
    assert_eq!(faults(review.check::<Refund>(&grounds)), ["invariant `fraud`"]);
    assert!(review.waive("fraud").check::<Refund>(&grounds).is_ok());
}

#[test]
fn debug_holds_none_of_the_reply() {
    assert!(!format!("{:#?} {:#?}", review(), review().evidence).contains("Corner"));
}
