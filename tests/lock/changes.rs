//! Each kind of change: what is said of it, and whom it breaks.

use llm_contract::{Breaks, Diff, Lock, prelude::*};
use std::collections::BTreeMap;

/// Both sides go through the text of a lock file.
fn diff<Old: LlmContract, New: LlmContract>() -> Diff {
    let [old, new] = [Lock::new().with::<Old>(), Lock::new().with::<New>()].map(|lock| {
        let read: Lock = lock.to_string().parse().unwrap();
        assert_eq!(read, lock);
        assert!(read.diff(&lock).is_empty());
        read
    });
    old.diff(&new)
}

/// The changes from one set of types to another, each with a root named `T`.
macro_rules! changes {
    ({ $($old:item)+ } => { $($new:item)+ } $($line:literal)*) => {{
        mod old { use super::*; $(#[derive(LlmContract)] $old)+ }
        mod new { use super::*; $(#[derive(LlmContract)] $new)+ }
        let diff = diff::<old::T, new::T>();
        let lines: Vec<_> = diff.changes().iter().map(ToString::to_string).collect();
        assert_eq!(lines, [$($line),*] as [&str; _]);
        diff
    }};
}

#[test]
fn fields_come_and_go() {
    changes!({ pub struct T { a: bool, b: bool, c: Option<bool>, old: bool } }
        => { pub struct T { #[serde(alias = "old")] new: bool, a: bool, d: bool, e: Option<bool> } }
        r#"T.new: is renamed from "old", which is still read (breaks consumers)"#
        "T.d: is new, and required (breaks stored replies and consumers)"
        "T.e: is new, and optional (breaks consumers)"
        "T.b: is gone (breaks stored replies and consumers)"
        "T.c: is gone (breaks stored replies)"
        "T: has its fields in a new order");
}

#[test]
fn fields_become_optional_and_required() {
    changes!({ pub struct T { a: u8, b: Option<u8>, c: u8, d: Option<u8>, e: Vec<u8> } }
        => { pub struct T {
            a: Option<u8>, b: u8, #[serde(default)] c: u8,
            #[contract(required)] d: Option<u8>, e: Vec<Option<u8>>,
        } }
        "T.a: was required, is now optional (breaks consumers)"
        "T.b: was optional, is now required (breaks stored replies)"
        "T.c: was required, is now optional with a default (breaks consumers)"
        "T.d: was optional, is now required or null (breaks stored replies)"
        "T.e[]: may now be null (breaks consumers)");
}

#[test]
fn bounds_tighten_and_loosen() {
    changes!({ pub struct T {
            #[contract(range = 1..=5)] a: u8, #[contract(len = ..=9)] b: String,
            #[contract(pattern = "a")] c: String, d: Vec<u8>, #[contract(gt = 0.0)] e: f64, f: u8,
        } } => { pub struct T {
            #[contract(range = 2..=9)] a: u32, #[contract(len = ..=3)] b: String,
            #[contract(pattern = "b")] c: String, #[contract(unique)] d: Vec<u8>, e: f64, f: u16,
        } }
        "T.a: was at least 1, is now at least 2 (breaks stored replies)"
        "T.a: was at most 5, is now at most 9 (breaks consumers)"
        "T.b: was at most 9 characters, is now at most 3 characters (breaks stored replies)"
        "T.c: was matching /a/, is now matching /b/ (breaks stored replies and consumers)"
        "T.d: has a new bound: no two items equal (breaks stored replies)"
        "T.e: has lost a bound: greater than 0 (breaks consumers)"
        "T.f: was at most 255, is now at most 65535 (breaks consumers)");
}

#[test]
fn types_change() {
    changes!({ pub struct T { a: i32, b: f64, c: String, d: String, e: BTreeMap<String, (u8, bool)> } }
        => { pub struct T {
            a: f64, b: i32, c: bool, #[enum_closed("x", "y")] d: String, e: BTreeMap<String, (u8, u8)>,
        } }
        "T.a: was an integer, is now a number (breaks consumers)"
        "T.b: was a number, is now an integer (breaks stored replies)"
        "T.c: was a string, is now true or false (breaks stored replies and consumers)"
        r#"T.d: was a string, is now one of "x", "y" (breaks stored replies)"#
        "T.e.*[1]: was true or false, is now an integer (breaks stored replies and consumers)");
}

#[test]
fn enum_values_change() {
    changes!({ pub enum T { A, B, C, D } }
        => { pub enum T { #[serde(alias = "A")] Z, #[contract(abstain)] B, D, E } }
        r#"T: "Z" is renamed from "A", which is still read (breaks consumers)"#
        r#"T: "B" now abstains (breaks stored replies)"#
        r#"T: has a new value "E" (breaks consumers)"#
        r#"T: has lost the value "C" (breaks stored replies)"#);
}

#[test]
fn a_catch_all_takes_what_is_lost() {
    changes!({ pub enum T { A, B, Other } } => { pub enum T { A, #[serde(other)] Other } }
        r#"T: "Other" now stands for any unknown value (breaks consumers)"#
        r#"T: now reads "B" as "Other" (breaks consumers)"#);
}

#[test]
fn variants_are_matched_by_their_tags() {
    changes!({ #[serde(tag = "do")] pub enum T { Pay { sum: u8 }, Wait, Ask { why: String } } }
        => { #[serde(tag = "do")] pub enum T { Stop, Pay { sum: u8, to: String }, Wait } }
        r#"T: may now be "Stop" (breaks consumers)"#
        "T(Pay).to: is new, and required (breaks stored replies and consumers)"
        r#"T: may no longer be "Ask" (breaks stored replies)"#);
}

#[test]
fn a_plain_enum_gains_a_variant_with_fields() {
    changes!({ pub enum T { A, B } } => { pub enum T { A, B, C(u8) } }
        r#"T: may now be "C" (breaks consumers)"#);
}

#[test]
fn untagged_variants_change_places() {
    changes!({ #[serde(untagged)] pub enum T { A(u8), B(f64) } }
        => { #[serde(untagged)] pub enum T { B(f64), A(u8) } }
        "T: has its variants in a new order (breaks consumers)");
}

#[test]
fn rules_and_evidence_change() {
    changes!({
            #[invariant(self.n > 0, "n is positive")] #[invariant(self.n < 9, "n is small")]
            pub struct T { a: String, #[evidence(states(n))] b: String, n: u8 }
        } => {
            #[invariant(self.n != 3, "n is not 3")] #[invariant(self.n < 9, "n is small", else = review)]
            pub struct T { #[evidence] a: String, #[evidence] #[contract(len = ..=500)] b: String, n: u8 }
        }
        r#"T: has a new rule: "n is not 3" (breaks stored replies)"#
        r#"T: the rule "n is small" now calls for review, not retry"#
        r#"T: has lost a rule: "n is positive" (breaks consumers)"#
        "T.a: must now be found in a source (breaks stored replies)"
        r#"T.b: need no longer state "n" (breaks consumers)"#);
}

#[test]
fn a_type_that_holds_itself_is_compared_once() {
    changes!({ pub struct T { a: u8, more: Vec<T> } } => { pub struct T { a: i8, more: Vec<T> } }
        "T.a: was at least 0, is now at least -128 (breaks consumers)"
        "T.a: was at most 255, is now at most 127 (breaks stored replies)");
}

#[test]
fn renaming_rust_types_changes_nothing() {
    changes!({ pub struct T { a: A } pub struct A { n: u8 } }
        => { pub struct T { a: Box<B> } pub struct B { n: u8 } });
}

#[test]
fn a_fixed_list_may_become_an_enum() {
    let diff = changes!({ pub struct T { #[enum_closed("A", "B")] a: String } }
        => { pub struct T { a: E } pub enum E { A, B } }
        "T: has a new fingerprint, and takes the same replies");
    assert!(!diff.is_breaking());
}

#[test]
fn a_description_needs_no_version() {
    let diff = changes!({ pub struct T { a: u8 } } => { pub struct T { #[doc = "How many."] a: u8 } }
        r#"T.a: is now described as "How many.""#);
    assert!(diff.needs_version().is_empty());
}

#[test]
fn a_breaking_change_needs_a_higher_version() {
    let kept = changes!({ pub enum T { A } } => { pub enum T { A, B } }
        r#"T: has a new value "B" (breaks consumers)"#);
    assert_eq!(kept.needs_version(), ["T"]);
    assert!(kept.to_string().contains("T has a breaking change and kept its version"));
}

#[test]
fn a_higher_version_answers_for_a_breaking_change() {
    let raised = changes!({ #[contract(version = 2)] pub enum T { A } }
        => { #[contract(version = 3)] pub enum T { A, B } }
        "T: version 2 is now 3"
        r#"T: has a new value "B" (breaks consumers)"#);
    assert!(raised.is_breaking() && raised.needs_version().is_empty());
}

#[test]
fn contracts_come_and_go() {
    let diff = diff::<Cited<u8>, Supported<u8>>();
    let changes: Vec<_> = diff.changes().iter().map(|it| (&*it.contract, it.breaks)).collect();
    assert_eq!(changes, [("Supported", Breaks::Nobody), ("Cited", Breaks::Both)]);
}

#[test]
fn an_alias_takes_from_the_catch_all() {
    changes!({ pub enum T { A, #[serde(other)] Other } }
        => { pub enum T { #[serde(alias = "x")] A, #[serde(other)] Other } }
        r#"T: "A" has a new alias "x""#
        r#"T: "Other" no longer stands for "x" (breaks consumers)"#);
    changes!({ #[serde(tag = "do")] pub enum T { A { n: u8 }, #[serde(other)] Other } }
        => { #[serde(tag = "do")] pub enum T { #[serde(alias = "x")] A { n: u8 }, #[serde(other)] Other } }
        r#"T(A).do: "A" has a new alias "x""#
        r#"T(Other).do: "Other" no longer stands for "x" (breaks consumers)"#);
}

#[test]
fn a_version_may_not_go_down() {
    let lowered = changes!({ #[contract(version = 2)] pub enum T { A } } => { pub enum T { A } }
        "T: version 2 is now 1");
    assert_eq!(lowered.needs_version(), ["T"]);
    assert!(lowered.to_string().contains("T has a lower version"));
}
