//! The attributes of our own.

use crate::differences::*;
use crate::judge::{agree, faults, read};
use crate::types::each;
use rust_decimal::Decimal;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

const MOST: i16 = 5;

crate::contracts! {
    struct Numbers {
        #[contract(range = -MOST..=MOST)]
        closed: i16,
        #[contract(range = 1..10)]
        open: Option<u8>,
        #[contract(gt = 0, lt = 1)]
        share: Box<f64>,
        #[contract(multiple_of = 5)]
        step: i32,
        #[contract(multiple_of = 0.25, range = ..=2.5)]
        quarter: f32,
    }

    struct Lengths {
        #[contract(len = 2..=3)]
        text: String,
        #[contract(len = 1..3, each(len = 1, each(gt = 0)))]
        rows: Vec<Option<Vec<u8>>>,
        #[contract(len = ..=1, each(range = ..=5))]
        map: BTreeMap<String, u8>,
    }

    struct Patterns(
        #[contract(pattern = r"^\d{2}\w$")] String,
        #[contract(pattern = r"\bid\B")] Option<String>,
    );

    struct Formats {
        #[contract(format = date)] date: String,
        #[contract(format = time)] time: String,
        #[contract(format = date_time)] date_time: String,
        #[contract(format = duration)] duration: String,
        #[contract(format = email)] email: String,
        #[contract(format = hostname)] hostname: String,
        #[contract(format = ipv4)] ipv4: String,
        #[contract(format = ipv6)] ipv6: String,
        #[contract(format = uri)] uri: String,
        #[contract(format = uuid)] uuid: String,
    }

    struct Listed {
        #[enum_closed("USD", "EUR")] one: Option<String>,
        #[enum_closed("a", "b")] #[contract(unique)] many: Vec<String>,
    }

    struct Stars(#[contract(range = 1..)] u8);
    struct Passed { #[contract(range = ..=5)] stars: Option<Stars> }

    struct Unique<T>(#[contract(unique)] Vec<T>);
    struct Item { a: u8, b: Vec<f64> }
    #[serde(tag = "type")]
    enum Tagged { A { x: u8 }, B(Item), C }
    #[serde(untagged)]
    enum Loose { Number(f64), Text(String) }

    #[invariant(self.low <= self.high, "they are in order")]
    struct Ruled { low: u8, high: u8 }

    #[serde(from = "u8")]
    #[derive(Default)]
    struct Converted(u8);
}

impl From<u8> for Converted {
    fn from(number: u8) -> Self {
        Converted(number)
    }
}

each! {
    numbers: Numbers = [
        {"closed": 5, "open": 9, "share": 0.75, "step": -10, "quarter": 2.5},
        {"closed": -5, "open": 1, "share": 0.25, "step": 0, "quarter": -0.75}
    ] except CONSTRAINT;
    lengths: Lengths = [
        {"text": "😀é😀", "rows": [[1], null], "map": {"a": 5}},
        {"text": "ab", "rows": [[1]], "map": {}}
    ] except CONSTRAINT, MAP_AS_LIST;
    patterns: Patterns = [["12a", "an idea"], ["001", null]] except CONSTRAINT;
    formats: Formats = [{
        "date": "2024-02-29", "time": "05:06:07+01:00", "date_time": "2026-03-04T05:06:07Z",
        "duration": "P1DT2H", "email": "a.b@example.com", "hostname": "a-b.example.com",
        "ipv4": "192.0.2.1", "ipv6": "2001:db8::1", "uri": "https://example.com/%41",
        "uuid": "67e55044-10b1-426f-9247-bb680e5fe0c8"
    }] except CONSTRAINT;
    listed: Listed = [{"one": "USD", "many": ["a", "b"]}] except CONSTRAINT;
    passed_to_a_newtype: Passed = [{"stars": 1}, {"stars": 5}] except CONSTRAINT;
    rule: Ruled = [{"low": 1, "high": 1}] except RULE;
    unique_text: Unique<Option<String>> = [["a", "b", null]] except CONSTRAINT;
    unique_floats: Unique<f64> = [[0.25, 0.5, -0.0, 1.0]] except CONSTRAINT;
    unique_structs: Unique<Item> = [[{"a": 1, "b": [1]}, {"b": [1.5], "a": 1}]] except CONSTRAINT;
    unique_maps: Unique<BTreeMap<String, u8>> = [[{"a": 1, "b": 2}, {"b": 2, "a": 2}]] except CONSTRAINT, MAP_AS_LIST;
    unique_tuples: Unique<(u8, bool)> = [[[1, true], [2, true]]] except CONSTRAINT;
    unique_variants: Unique<Tagged> = [[{"type": "A", "x": 1}, {"type": "B", "a": 1, "b": []}, {"type": "C"}]] except CONSTRAINT;
    unique_untagged: Unique<Loose> = [[1, "1", 2]] except CONSTRAINT;
    unique_json: Unique<Value> = [[1, "1", [1], {"a": 1, "b": 2}, {"b": 2, "a": 2}]] except CONSTRAINT;
    unique_converted: Unique<Converted> = [[1, 2]] except CONSTRAINT;
    unique_and_long: Unique<u8> = [[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18]] except CONSTRAINT;
}

#[test]
fn unique_compares_the_values_that_were_read() {
    assert_eq!(faults::<Unique<Decimal>>(r#"[1.5, "1.50"]"#), ["unique"]);
    assert_eq!(faults::<Unique<BTreeSet<u8>>>("[[1, 2], [2, 1]]"), ["unique"]);
    assert_eq!(faults::<Unique<Value>>("[1, 1.0]"), ["unique"]);
    assert_eq!(read::<Unique<u64>>("[9007199254740992, 9007199254740993]").0.len(), 2);
}

#[test]
fn unique_holds_where_a_converted_or_foreign_value_was_left_out_or_is_wrapped() {
    crate::contracts! {
        struct File { size: u8, #[contract(serde)] path: Option<PathBuf> }
        struct Counted { #[serde(default)] count: Converted }
        struct Codes(#[contract(len = 1..)] Vec<Converted>);
        struct Wrapped(#[contract(unique)] Codes);
        struct Groups(#[contract(each(unique))] BTreeMap<String, [Converted; 2]>);
    }
    assert_eq!(faults::<Unique<File>>(r#"[{"size": 1}, {"size": 1}]"#), ["unique"]);
    assert_eq!(read::<Unique<File>>(r#"[{"size": 1}, {"size": 2}]"#).0.len(), 2);
    assert_eq!(faults::<Unique<Counted>>("[{}, {}]"), ["unique"]);
    assert_eq!(faults::<Wrapped>("[1, 1]"), ["unique"]);
    assert_eq!(faults::<Groups>(r#"{"a": [1, 2], "b": [1, 1]}"#), ["unique"]);
}

#[test]
fn no_constraint_on_a_foreign_value_is_passed_over() {
    crate::contracts! {
        struct Name(#[contract(serde, len = 1..)] PathBuf);
        struct Outer(#[contract(pattern = "^a")] Name);
        struct Amount(#[contract(serde, range = ..=5)] Value);
        struct Amounts(#[contract(serde, each(range = ..=5))] Vec<Value>);
        struct Paths(#[contract(serde)] #[enum_closed("a")] Vec<PathBuf>);
    }
    assert_eq!(faults::<Outer>(r#""b""#), ["pattern"]);
    assert_eq!(faults::<Outer>(r#""""#), ["length", "pattern"]);
    assert_eq!(faults::<Amount>(r#""9""#), ["type"]);
    assert_eq!(faults::<Amounts>(r#"[1, 9, "9"]"#), ["range", "type"]);
    assert_eq!(faults::<Paths>(r#"["b"]"#), ["type"]);
}

#[test]
fn a_default_goes_through_every_check() {
    crate::contracts! {
        struct Named { #[serde(default)] #[contract(len = 1..)] name: String }
    }
    assert_eq!(faults::<Named>("{}"), ["length"]);
    assert_eq!(faults::<Named>(r#"{"name": null}"#), ["length"]);
}

#[test]
fn normalize_cannot_undo_the_checks_within_its_field() {
    crate::contracts! {
        struct Halved(#[contract(normalize = halve)] Vec<Stars>);
    }
    fn halve(all: &mut [Stars]) {
        all.iter_mut().for_each(|stars| stars.0 /= 2);
    }
    assert_eq!(read::<Halved>("[2]").0, [Stars(1)]);
    assert_eq!(faults::<Halved>("[2, 1]"), ["range"]);
    assert_eq!(faults::<Halved>("[0]"), ["range"]);
}
