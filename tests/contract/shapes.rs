//! Every odd shape of type compiles, and reads what it should.

use llm_contract::prelude::*;
use llm_contract::{Violation, checked_sum};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::marker::PhantomData;
use std::sync::Arc;

fn read<T: LlmContract>(reply: Value) -> T {
    T::from_reply(&reply.to_string()).unwrap().into_inner()
}

fn faults<T: LlmContract>(reply: Value) -> Vec<String> {
    let rejection = T::from_reply(&reply.to_string()).err().expect("accepted");
    rejection.violations().iter().map(Violation::to_string).collect()
}

#[derive(Debug, PartialEq, LlmContract)]
struct Node {
    children: Vec<Node>,
    edge: Option<Box<Edge>>,
}

#[derive(Debug, PartialEq, LlmContract)]
struct Edge(Option<Node>, Arc<u8>);

#[derive(Debug, PartialEq, LlmContract)]
struct Tree<T> {
    value: T,
    children: Vec<Self>,
}

#[derive(Debug, PartialEq, LlmContract)]
enum Expr<T> {
    Leaf(T),
    Block(Vec<Statement<T>>),
}

#[derive(Debug, PartialEq, LlmContract)]
struct Statement<T>(Expr<T>);

#[test]
fn recursion_direct_mutual_and_generic() {
    let node: Node = read(json!({"children": [{"children": [], "edge": [{"children": []}, 1]}]}));
    assert_eq!(*node.children[0].edge.as_ref().unwrap().1, 1);
    let tree: Tree<u8> = read(json!({"value": 1, "children": [{"value": 2, "children": []}]}));
    assert_eq!(tree.children[0].value, 2);
    assert_eq!(
        read::<Expr<u8>>(json!({"Block": [{"Leaf": 3}]})),
        Expr::Block(vec![Statement(Expr::Leaf(3))])
    );
    assert_eq!(
        faults::<Tree<u8>>(json!({"value": 1, "children": [{"value": 256, "children": []}]})),
        ["range at children[0].value"]
    );
}

#[derive(LlmContract)]
struct Generic<I: Iterator, M, const N: usize = 2>
where
    I::Item: Copy,
{
    #[contract(len = ..=N)]
    items: Vec<I::Item>,
    pair: [u8; N],
    #[serde(skip)]
    marker: PhantomData<M>,
}

#[test]
fn associated_types_const_parameters_and_markers() {
    type Bytes = Generic<std::ops::Range<u8>, fn()>;
    assert_eq!(read::<Bytes>(json!({"items": [1], "pair": [2, 3]})).pair, [2, 3]);
    assert_eq!(
        faults::<Bytes>(json!({"items": [1, 2, 3], "pair": [2]})),
        ["length at pair", "length at items"]
    );
}

#[derive(LlmContract)]
#[invariant(self.r#type != self.r#gen, "they differ")]
struct Raw {
    r#type: u8,
    r#gen: u8,
    self_: u8,
}

#[derive(LlmContract)]
#[invariant(self.0.1 < self.1 && matches!(self.1, 1..) && self::always(), "in order")]
struct Nested((u8, u8), u8);

fn always() -> bool {
    true
}

#[test]
fn rules_reach_raw_names_tuple_members_and_macros() {
    assert_eq!(
        faults::<Raw>(json!({"type": 1, "gen": 1, "self_": 0})),
        ["invariant `they_differ`"]
    );
    assert_eq!(read::<Nested>(json!([[9, 1], 2])).1, 2);
    assert_eq!(read::<Nested>(json!({"result": {"0": {"1": 1, "0": 9}, "1": 2}})).0, (9, 1));
    assert_eq!(faults::<Nested>(json!([[0, 2], 2])), ["invariant `in_order`"]);
}

#[derive(Debug, LlmContract)]
#[invariant(self.total().is_some(), "the total fits")]
#[invariant(self.parts.iter().all(|part| 100 / part.0 > 0), "no part is over 100")]
struct Order {
    parts: Vec<Part>,
    #[invariant(self.note.len() != 1, "a note is not one letter")]
    note: String,
}

#[derive(Debug, LlmContract)]
#[invariant(self.0 != 13, "no part is 13")]
struct Part(#[contract(gt = 0)] u8);

impl Order {
    fn total(&self) -> Option<u8> {
        checked_sum(self.parts.iter().map(|part| part.0))
    }
}

#[test]
fn a_rule_waits_only_for_the_constraints_of_the_fields_that_it_names() {
    let note = "invariant `a_note_is_not_one_letter` at note";
    assert_eq!(
        faults::<Order>(json!({"parts": [0, 200, 200], "note": "a"})),
        ["range at parts[0]", note]
    );
    assert_eq!(
        faults::<Order>(json!({"parts": [200], "note": 1})),
        ["type at note", "invariant `no_part_is_over_100`"]
    );
    let all = [
        "invariant `no_part_is_13` at parts[0]",
        note,
        "invariant `no_part_is_over_100`",
        "invariant `the_total_fits`",
    ];
    assert_eq!(faults::<Order>(json!({"parts": [13, 250], "note": "a"})), all);
}

#[derive(Debug, PartialEq, LlmContract)]
#[invariant(!matches!(self, Self::Cash), "no cash")]
enum Payment {
    Cash,
    #[invariant(self.month <= 12, "the month exists")]
    Card {
        month: u8,
    },
    Nothing(),
    Empty {},
    #[serde(skip)]
    Internal(std::time::Instant),
}

#[test]
fn rules_on_an_enum_and_its_variants() {
    assert_eq!(
        faults::<Vec<Payment>>(json!(["Cash", {"Card": {"month": 13}}])),
        ["invariant `no_cash` at [0]", "invariant `the_month_exists` at [1].Card"]
    );
    assert_eq!(
        read::<Vec<Payment>>(json!([{"Nothing": []}, {"Empty": {}}])),
        [Payment::Nothing(), Payment::Empty {}]
    );
    assert_eq!(faults::<Payment>(json!("Internal")), ["enum"]);
}

fn trim(text: &mut String) {
    *text = text.trim().into();
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, LlmContract)]
struct Name(#[contract(normalize = trim, len = 1..)] String);

#[derive(Debug, LlmContract)]
struct Roll {
    names: BTreeSet<Name>,
    #[serde(default = "blank")]
    leader: Name,
    #[contract(each(range = 0.0..=1.0))]
    #[serde(default)]
    shares: HashMap<u8, f32>,
}

fn blank() -> Name {
    Name(" ".into())
}

#[test]
fn normalize_runs_before_constraints_on_replies_defaults_and_built_values() {
    assert_eq!(read::<Roll>(json!({"names": [" a "], "leader": "b "})).leader, Name("b".into()));
    assert_eq!(
        faults::<Roll>(json!({"names": ["a", " a"], "leader": null})),
        ["unique at names", "length at leader"]
    );
    let roll = |share| Roll {
        names: [Name(" a".into())].into(),
        leader: Name("b".into()),
        shares: [(1, share)].into(),
    };
    assert_eq!(Valid::new(roll(1.0)).unwrap().names, [Name("a".into())].into());
    let rejection = Valid::new(roll(1.5)).unwrap_err();
    assert_eq!(
        (rejection.action(), rejection.to_string().as_str()),
        (Action::Fail, "rejected (fail): range at shares.*")
    );
    assert!(Valid::new(f64::NAN).is_err());
}

#[derive(Debug, LlmContract)]
#[serde(try_from = "Digits")]
#[invariant(self.0 != 7, "not seven")]
struct Parsed(u32);

#[derive(LlmContract)]
struct Digits(#[contract(pattern = r"^\d+$")] String);

impl TryFrom<Digits> for Parsed {
    type Error = std::num::ParseIntError;

    fn try_from(digits: Digits) -> Result<Self, Self::Error> {
        digits.0.parse().map(Parsed)
    }
}

#[derive(Debug, LlmContract)]
struct Codes {
    #[contract(unique)]
    parsed: Vec<Parsed>,
    #[contract(serde, len = ..=1)]
    paths: Option<Vec<std::path::PathBuf>>,
}

#[test]
fn converted_and_foreign_types_keep_their_checks() {
    assert_eq!(read::<Codes>(json!({"parsed": ["1", "2"]})).parsed[1].0, 2);
    assert_eq!(
        faults::<Codes>(json!({"parsed": ["1", "1"], "paths": ["a", "b"]})),
        ["unique at parsed", "length at paths"]
    );
    let expected = [
        "pattern at parsed[0]",
        "invariant at parsed[1]",
        "invariant `not_seven` at parsed[2]",
        "type at paths",
    ];
    assert_eq!(
        faults::<Codes>(json!({"parsed": ["٣", "99999999999", "7"], "paths": [1]})),
        expected
    );
    assert_eq!(Valid::new(Parsed(1)).unwrap_err().violations()[0].code().as_str(), "no_grounds");
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, LlmContract)]
#[enum_closed]
#[serde(rename_all = "kebab-case")]
enum Side {
    FarLeft,
    Right,
}

#[derive(Debug, LlmContract)]
struct Listed {
    #[enum_closed("USD", "EUR")]
    currencies: Vec<String>,
    #[enum_closed(from = "skus")]
    sku: Option<String>,
    sides: BTreeMap<Side, (u8, bool)>,
}

#[test]
fn closed_lists_mend_letter_case_and_nothing_else() {
    assert_eq!(Side::VALUES, ["far-left", "right"]);
    let grounds = Grounds::new().choices("skus", ["A-1"]);
    let reply =
        r#"{currencies: ["usd"], sku: "a-1", sides: [{"value": [1, true], "key": "Right"}]}"#;
    let listed = Listed::from_reply_with(reply, &grounds).unwrap();
    assert_eq!(
        (&*listed.currencies[0], listed.sku.as_deref(), listed.sides[&Side::Right]),
        ("USD", Some("A-1"), (1, true))
    );
    let expected = ["duplicate at sides.*", "enum at currencies[0]"];
    assert_eq!(
        faults::<Listed>(
            json!({"currencies": ["US"], "sides": {"right": [1, true], "RIGHT": [2, true]}})
        ),
        expected
    );
    assert_eq!(Listed::from_reply(reply).unwrap_err().action(), Action::Fail);
}

#[derive(Debug, LlmContract)]
#[contract(fits(openai))]
struct Cites {
    total: Cited<f64>,
    #[contract(range = 1..=5)]
    stars: Option<Supported<u8>>,
    #[evidence]
    names: Vec<String>,
}

#[test]
fn constraints_pass_through_a_pair() {
    let grounds = Grounds::new().source("Ann paid 12.50 and was very pleased.");
    let reply = |stars| {
        json!({"total": {"quote": "paid 12.50", "value": 12.5}, "stars": {"quote": "very pleased", "value": stars}, "names": ["ann"]}).to_string()
    };
    assert_eq!(Cites::from_reply_with(&reply(5), &grounds).unwrap().evidence().len(), 3);
    assert_eq!(
        Cites::from_reply_with(&reply(6), &grounds).unwrap_err().to_string(),
        "rejected (retry): range at stars.value"
    );
}
