//! Structs: optional keys, odd names, flattening, wrappers and shared types.

use crate::Exhibit;
use llm_contract::Dialect::{Anthropic, Bedrock, OpenAi};
use llm_contract::LlmContract;
use serde_json::json;

fn english() -> Option<String> {
    Some("en".into())
}

#[derive(LlmContract)]
struct Absences {
    nickname: Option<String>,
    #[contract(required)]
    spouse: Option<String>,
    #[serde(default)]
    retries: u8,
    #[serde(default = "english")]
    language: Option<String>,
    #[serde(default)]
    twice: Option<Option<u8>>,
    #[serde(skip)]
    cache: u64,
}

#[derive(LlmContract)]
#[serde(rename_all = "camelCase")]
struct OddNames {
    r#type: String,
    #[serde(alias = "zip", alias = "postcode")]
    postal_code: String,
    #[serde(alias = "tel")]
    phone_number: Option<String>,
    #[serde(rename = "größe / Size")]
    size: u8,
    properties: bool,
    description: bool,
}

/// Who touched it last.
#[derive(LlmContract)]
#[invariant(!self.author.is_empty(), "the author is named")]
struct Audit {
    author: String,
    revision: Option<u8>,
}

#[derive(LlmContract)]
struct Flattened {
    title: String,
    #[serde(flatten)]
    audit: Audit,
    earlier: Vec<Audit>,
}

/// A postal address.
#[derive(LlmContract)]
struct Address {
    street: String,
    city: String,
}

#[derive(LlmContract)]
struct Shared {
    /// Where the bill goes.
    billing: Address,
    /// Where the parcel goes, if elsewhere.
    shipping: Option<Address>,
    former: Vec<Address>,
}

/// A stock-keeping unit.
#[derive(LlmContract)]
struct Sku(#[contract(pattern = "^[A-Z0-9]+$", len = ..=12)] String);

#[derive(LlmContract)]
#[serde(from = "u8")]
struct Percent(f64);

impl From<u8> for Percent {
    fn from(whole: u8) -> Self {
        Percent(f64::from(whole) / 100.0)
    }
}

#[derive(LlmContract)]
struct Marker;

#[derive(LlmContract)]
struct Nothing {}

#[derive(LlmContract)]
struct Wrappers {
    #[contract(pattern = "^X", len = 3..=8)]
    narrowed: Sku,
    plain: Box<Sku>,
    done: Percent,
    marker: Marker,
    nothing: Nothing,
}

#[derive(LlmContract)]
struct Page<T> {
    items: Vec<T>,
}

mod elsewhere {
    #[derive(llm_contract::LlmContract)]
    pub struct Address {
        pub url: String,
    }
}

#[derive(LlmContract)]
struct Namesakes {
    numbers: [Page<u8>; 1],
    words: (Page<String>, Page<String>, Page<u8>),
    postal: (Address, Address),
    web: (elsewhere::Address, elsewhere::Address),
}

#[derive(LlmContract)]
struct HasResult {
    result: u8,
}

#[derive(LlmContract)]
#[serde(transparent)]
struct Transparent {
    inner: Address,
}

#[derive(LlmContract)]
struct Five {
    a: Option<bool>,
    b: Option<bool>,
    c: Option<bool>,
    d: Option<bool>,
    e: Option<bool>,
}

/// More optional keys than either of Anthropic's budgets has room for.
#[derive(LlmContract)]
struct BothBudgets {
    first: (Five, Five, Five, Five, Five, Five, Five),
    last: Five,
}

#[derive(LlmContract)]
struct OverBudget {
    within: BothBudgets,
    straw: Option<bool>,
}

#[derive(LlmContract)]
struct In<T> {
    a: T,
}

type TenDeep = In<In<In<In<In<In<In<In<In<In<bool>>>>>>>>>>;

pub fn exhibits() -> Vec<Exhibit> {
    let address = json!({"street": "Main 1", "city": "Bonn"});
    let budgets = json!({"first": [{"a": true}, {}, {}, {}, {}, {}, {}], "last": {"e": false}});
    let nested = |depth| (0..depth).fold(json!(true), |inner, _| json!({ "a": inner }));
    vec![
        Exhibit::of::<Absences>(
            "absences",
            [
                json!({"spouse": null}),
                json!({"nickname": "N", "spouse": "S", "retries": 2, "language": null, "twice": 1}),
            ],
        ),
        Exhibit::of::<OddNames>(
            "odd_names",
            [json!({"type": "a", "postalCode": "53111", "größe / Size": 1, "properties": true,
                "description": false})],
        ),
        Exhibit::of::<Flattened>(
            "flattened",
            [json!({"title": "T", "author": "A", "earlier": [{"author": "B", "revision": 1}]})],
        ),
        Exhibit::of::<Shared>(
            "shared",
            [json!({"billing": address, "shipping": address, "former": [address]})],
        ),
        Exhibit::of::<Wrappers>(
            "wrappers",
            [json!({"narrowed": "X12", "plain": "A", "done": 50, "marker": null, "nothing": {}})],
        ),
        Exhibit::of::<Namesakes>(
            "namesakes",
            [json!({"numbers": [{"items": [1]}],
                "words": [{"items": ["a"]}, {"items": []}, {"items": [2]}],
                "postal": [address, address], "web": [{"url": "a"}, {"url": "b"}]})],
        ),
        Exhibit::of::<HasResult>("has_result", [json!({"result": 1})]),
        Exhibit::of::<Transparent>("root_transparent", [address.clone()]),
        Exhibit::of::<BothBudgets>("both_budgets", [budgets.clone()]),
        Exhibit::of::<OverBudget>("over_budget", [json!({ "within": budgets })])
            .unfit_for(&[Anthropic, Bedrock]),
        Exhibit::of::<TenDeep>("ten_deep", [nested(10)]),
        Exhibit::of::<In<TenDeep>>("eleven_deep", [nested(11)]).unfit_for(&[OpenAi]),
    ]
}
