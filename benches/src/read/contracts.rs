//! Everyday contracts. Each type has both derives, with the same checks on each side.

use super::text::{paragraphs, pick, words};
use fastrand::Rng;
use garde::Validate;
use llm_contract::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};

pub fn holds(rule: bool) -> garde::Result {
    if rule { Ok(()) } else { Err(garde::Error::new("a rule does not hold")) }
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[invariant(self.priority < 5 || self.needs_human, "the most urgent tickets need a human")]
pub struct Ticket {
    category: Category,
    #[contract(range = 1..=5)]
    #[garde(range(min = 1, max = 5), custom(|priority: &u8, _: &()| holds(*priority < 5 || self.needs_human)))]
    priority: u8,
    needs_human: bool,
    #[contract(len = 1..=200)]
    #[garde(length(chars, min = 1, max = 200))]
    summary: String,
    #[contract(len = ..=8, each(len = 1..=30))]
    #[garde(length(max = 8), inner(length(chars, min = 1, max = 30)))]
    tags: Vec<String>,
    assignee: Option<String>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema, LlmContract)]
#[serde(rename_all = "snake_case")]
enum Category {
    Billing,
    Bug,
    HowTo,
    Abuse,
}

pub fn ticket(rng: &mut Rng) -> Value {
    let priority = rng.u8(1..=5);
    json!({
        "category": pick(rng, &["billing", "bug", "how_to", "abuse"]),
        "priority": priority,
        "needs_human": priority == 5 || rng.bool(),
        "summary": words(rng, 6..=14, 10),
        "tags": (0..rng.usize(..4)).map(|_| words(rng, 1..=1, 10)).collect::<Vec<_>>(),
        "assignee": rng.bool().then(|| words(rng, 1..=2, 0)),
    })
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
#[invariant(close_to(sum(&self.lines), self.total, 0.005), "the lines add up to the total")]
pub struct Order {
    #[contract(len = 1..=40)]
    #[garde(length(chars, min = 1, max = 40))]
    reference: String,
    #[garde(dive)]
    customer: Customer,
    #[contract(len = 1..=5000)]
    #[garde(length(min = 1, max = 5000), dive)]
    pub lines: Vec<Line>,
    #[contract(range = 0.0..)]
    #[garde(range(min = 0.0), custom(|total: &f64, _: &()| holds((sum(&self.lines) - total).abs() <= 0.005)))]
    total: f64,
    shipping_instructions: Option<String>,
}

fn sum(lines: &[Line]) -> f64 {
    lines.iter().map(|line| f64::from(line.quantity) * line.unit_price).sum()
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
struct Customer {
    #[contract(len = 1..=100)]
    #[garde(length(chars, min = 1, max = 100))]
    name: String,
    city: String,
    vat_number: Option<String>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
pub struct Line {
    #[contract(len = 1..=120)]
    #[garde(length(chars, min = 1, max = 120))]
    description: String,
    #[contract(range = 1..=1000)]
    #[garde(range(min = 1, max = 1000))]
    quantity: u32,
    unit: Unit,
    #[contract(range = 0.0..)]
    #[garde(range(min = 0.0))]
    unit_price: f64,
    taxable: bool,
    #[contract(range = 0..=100)]
    #[garde(range(max = 100))]
    discount_percent: Option<u8>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema, LlmContract)]
#[serde(rename_all = "lowercase")]
enum Unit {
    Piece,
    Kilogram,
    Litre,
    Hour,
    Box,
}

pub fn order(rng: &mut Rng, lines: std::ops::Range<usize>) -> Value {
    let mut cents = 0;
    let count = rng.usize(lines);
    let line = |_| {
        let (quantity, price) = (rng.u32(1..40), rng.u32(1..60_000));
        cents += u64::from(quantity * price);
        json!({
            "description": words(rng, 2..=6, 10),
            "quantity": quantity,
            "unit": pick(rng, &["piece", "piece", "kilogram", "litre", "hour", "box"]),
            "unit_price": f64::from(price) / 100.0,
            "taxable": rng.u8(..4) > 0,
            "discount_percent": (rng.u8(..3) == 0).then(|| rng.u8(1..40)),
        })
    };
    let lines: Vec<_> = (0..count).map(line).collect();
    json!({
        "reference": format!("PO-{}", rng.u32(..1_000_000)),
        "customer": {
            "name": words(rng, 2..=3, 30),
            "city": words(rng, 1..=1, 30),
            "vat_number": rng.bool().then(|| format!("DE{}", rng.u32(100_000_000..999_999_999))),
        },
        "lines": lines,
        "total": cents as f64 / 100.0,
        "shipping_instructions": rng.bool().then(|| words(rng, 4..=12, 5)),
    })
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
pub struct Article {
    #[contract(len = 1..=200)]
    #[garde(length(chars, min = 1, max = 200))]
    title: String,
    #[contract(len = 1..=20)]
    #[garde(length(min = 1, max = 20), dive)]
    sections: Vec<Section>,
    #[contract(range = 0.0..=1.0)]
    #[garde(range(min = 0.0, max = 1.0))]
    confidence: f32,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
struct Section {
    heading: String,
    #[contract(len = 1..=20_000)]
    #[garde(length(chars, min = 1, max = 20_000))]
    body: String,
}

pub fn article(rng: &mut Rng) -> Value {
    let sections: Vec<_> = (0..rng.usize(2..6))
        .map(|_| json!({ "heading": words(rng, 2..=5, 5), "body": paragraphs(rng, 20) }))
        .collect();
    json!({ "title": words(rng, 4..=9, 5), "sections": sections, "confidence": f64::from(rng.u8(..=100)) / 100.0 })
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
pub struct Annotations {
    language: String,
    #[garde(dive)]
    entities: Vec<Entity>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema, Validate, LlmContract)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
#[garde(allow_unvalidated)]
#[invariant(self.start < self.end, "it ends after it starts")]
struct Entity {
    #[contract(len = 1..=80)]
    #[garde(length(chars, min = 1, max = 80))]
    text: String,
    kind: EntityKind,
    start: u32,
    #[garde(custom(|end: &u32, _: &()| holds(self.start < *end)))]
    end: u32,
    #[contract(range = 0.0..=1.0)]
    #[garde(range(min = 0.0, max = 1.0))]
    score: f64,
    knowledge_base_id: Option<u64>,
    other_names: Vec<String>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema, LlmContract)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
enum EntityKind {
    Person,
    Organisation,
    Place,
    Product,
    Event,
    Date,
    Money,
    WorkOfArt,
    Law,
}

pub fn annotations(rng: &mut Rng) -> Value {
    let (mut end, count) = (0, rng.usize(14..26));
    let entity = |_| {
        let start = end + rng.u32(..400);
        end = start + rng.u32(1..30);
        json!({
            "text": words(rng, 1..=3, 70),
            "kind": pick(rng, &["PERSON", "ORGANISATION", "PLACE", "PRODUCT", "EVENT", "DATE", "MONEY", "WORK_OF_ART", "LAW"]),
            "start": start,
            "end": end,
            "score": f64::from(rng.u16(500..1000)) / 1000.0,
            "knowledgeBaseId": rng.bool().then(|| rng.u64(..90_000_000)),
            "otherNames": (0..rng.usize(..5) / 3).map(|_| words(rng, 1..=2, 50)).collect::<Vec<_>>(),
        })
    };
    json!({ "language": "mul", "entities": (0..count).map(entity).collect::<Vec<_>>() })
}
