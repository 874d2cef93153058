//! Numbers and strings, with bounds that engines get wrong.

use super::STRICT;
use crate::Exhibit;
use llm_contract::LlmContract;
use rust_decimal::Decimal;
use serde_json::{Value, json};
use std::net::{IpAddr, Ipv4Addr};
use std::num::{NonZeroI8, NonZeroU32};

#[derive(LlmContract)]
struct Widths {
    byte: u8,
    short: i16,
    count: u32,
    signed: i64,
    unsigned: u64,
    huge: i128,
    step: NonZeroI8,
    id: NonZeroU32,
}

#[derive(LlmContract)]
struct WideBounds {
    #[contract(range = 1..=9_007_199_254_740_993)]
    above_floats: u64,
    #[contract(range = i64::MIN..=-1)]
    negative: i64,
    #[contract(range = ..=100_000_000_000_000_000_000_000)]
    above_json: u128,
}

#[derive(LlmContract)]
struct Measures {
    #[contract(range = 0.0..1.0)]
    share: f64,
    #[contract(range = 0.1..=0.7)]
    narrow: f32,
    #[contract(gt = 0, multiple_of = 5)]
    batch: u16,
    #[contract(multiple_of = 0.25)]
    hours: f64,
    #[contract(range = 0..=1000)]
    price: Decimal,
}

#[derive(LlmContract)]
struct Lengths {
    initial: char,
    #[contract(len = 1..=40)]
    title: String,
    #[contract(len = ..=5000)]
    body: String,
    #[contract(len = 2..=6, pattern = "^[a-z]+$")]
    slug: String,
}

#[derive(LlmContract)]
struct Shorthands {
    #[contract(pattern = r"^\d{3}-\d{4}$")]
    digits: String,
    #[contract(pattern = r"^[\w\-\.]+@(?:one|two)\.test$")]
    escapes: String,
    #[contract(pattern = r"^(?i)inv-[0-9]{1,4}$")]
    any_case: String,
    #[contract(pattern = "^[а-я]+é?$")]
    cyrillic: String,
}

#[derive(LlmContract)]
struct WildPatterns {
    #[contract(pattern = "[0-9]")]
    unanchored: String,
    #[contract(pattern = "^a|b$")]
    half_anchored: String,
    #[contract(pattern = "^<.+>$")]
    dot: String,
    #[contract(pattern = r"\bcat\b")]
    word: String,
    #[contract(pattern = r"^\p{Lu}")]
    category: String,
    #[contract(pattern = "^([a-z]{1,60} ?){1,60}$")]
    nested_counts: String,
}

#[derive(LlmContract)]
struct Formats {
    #[contract(format = email)]
    mail: String,
    site: url::Url,
    id: uuid::Uuid,
    host: Ipv4Addr,
    peer: IpAddr,
}

#[derive(LlmContract)]
struct Times {
    day: chrono::NaiveDate,
    moment: chrono::DateTime<chrono::Utc>,
    local: chrono::NaiveDateTime,
    alarm: chrono::NaiveTime,
}

#[derive(LlmContract)]
struct Envelope {
    /// Whatever the sender attached.
    payload: Value,
    extra: Option<Value>,
}

pub fn exhibits() -> Vec<Exhibit> {
    vec![
        Exhibit::of::<Widths>(
            "widths",
            [json!({"byte": 255, "short": -32768, "count": 70000, "signed": -5_000_000_000_i64,
                "unsigned": 5_000_000_000_u64, "huge": -1, "step": -1, "id": 1})],
        ),
        Exhibit::of::<WideBounds>(
            "wide_bounds",
            [json!({"above_floats": 7, "negative": -7, "above_json": 7})],
        ),
        Exhibit::of::<Measures>(
            "measures",
            [json!({"share": 0.5, "narrow": 0.7, "batch": 15, "hours": 1.75, "price": 19.99})],
        ),
        Exhibit::of::<Lengths>(
            "lengths",
            [json!({"initial": "é", "title": "Hello", "body": "A \"line\"\n", "slug": "abc"})],
        ),
        Exhibit::of::<Shorthands>(
            "shorthands",
            [json!({"digits": "555-0100", "escapes": "a-b.c@two.test", "any_case": "InV-12",
                "cyrillic": "даé"})],
        ),
        Exhibit::of::<WildPatterns>(
            "wild_patterns",
            [json!({"unanchored": "a1b", "half_anchored": "ax", "dot": "<i>", "word": "a cat",
                "category": "Émile", "nested_counts": "two words"})],
        ),
        Exhibit::of::<Formats>(
            "formats",
            [json!({"mail": "a@example.com", "site": "https://example.com/a",
                "id": "67e55044-10b1-426f-9247-bb680e5fe0c8", "host": "192.0.2.1", "peer": "::1"})],
        ),
        Exhibit::of::<Times>(
            "times",
            [json!({"day": "2026-03-04", "moment": "2026-03-04T09:30:00Z",
                "local": "2026-03-04T09:30:00", "alarm": "09:30:00"})],
        ),
        Exhibit::of::<Envelope>("any_json", [json!({"payload": {"a": [1, null]}, "extra": "x"})])
            .unfit_for(STRICT),
        Exhibit::of::<Option<bool>>("root_option", [json!(true), json!(null)]),
    ]
}
