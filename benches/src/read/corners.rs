//! Contracts with one awkward thing each.

use super::text::{pick, words};
use chrono::{DateTime, NaiveDate, Utc};
use fastrand::Rng;
use garde::Validate;
use llm_contract::prelude::*;
use rust_decimal::Decimal;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::{BTreeMap, HashMap};

#[derive(Debug, PartialEq, Deserialize, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
pub struct Rows<T: Validate<Context = ()>> {
    #[garde(dive)]
    rows: Vec<T>,
}

pub fn rows(rng: &mut Rng, row: fn(&mut Rng) -> Value) -> Value {
    json!({ "rows": (0..rng.usize(20..40)).map(|_| row(rng)).collect::<Vec<_>>() })
}

macro_rules! form {
    ($($text:ident $count:ident $ratio:ident $flag:ident $note:ident)+) => {
        #[derive(Debug, PartialEq, Deserialize, Validate, LlmContract)]
        #[serde(deny_unknown_fields)]
        #[garde(allow_unvalidated)]
        pub struct Form {$(
            $text: String,
            #[contract(range = ..=999)]
            #[garde(range(max = 999))]
            $count: u32,
            $ratio: f64,
            $flag: bool,
            $note: Option<String>,
        )+}

        pub fn form(rng: &mut Rng) -> Value {
            let mut form = Map::new();
            $(
                form.insert(stringify!($text).into(), words(rng, 1..=3, 5).into());
                form.insert(stringify!($count).into(), rng.u32(..1000).into());
                form.insert(stringify!($ratio).into(), (f64::from(rng.u16(..)) / 100.0).into());
                form.insert(stringify!($flag).into(), rng.bool().into());
                form.insert(stringify!($note).into(), rng.bool().then(|| words(rng, 1..=3, 5)).into());
            )+
            form.into()
        }
    };
}

form! {
    buyer_name buyer_count buyer_ratio is_buyer buyer_note
    seller_name seller_count seller_ratio is_seller seller_note
    agent_name agent_count agent_ratio is_agent agent_note
    lender_name lender_count lender_ratio is_lender lender_note
    broker_name broker_count broker_ratio is_broker broker_note
    insurer_name insurer_count insurer_ratio is_insurer insurer_note
    carrier_name carrier_count carrier_ratio is_carrier carrier_note
    bank_name bank_count bank_ratio is_bank bank_note
    port_name port_count port_ratio is_port port_note
    origin_name origin_count origin_ratio is_origin origin_note
    vessel_name vessel_count vessel_ratio is_vessel vessel_note
    cargo_name cargo_count cargo_ratio is_cargo cargo_note
    pallet_name pallet_count pallet_ratio is_pallet pallet_note
    duty_name duty_count duty_ratio is_duty duty_note
    permit_name permit_count permit_ratio is_permit permit_note
    audit_name audit_count audit_ratio is_audit audit_note
    claim_name claim_count claim_ratio is_claim claim_note
    tariff_name tariff_count tariff_ratio is_tariff tariff_note
    route_name route_count route_ratio is_route route_note
    depot_name depot_count depot_ratio is_depot depot_note
}

macro_rules! steps {
    ($($name:ident: $tagging:meta;)+) => {$(
        #[derive(Debug, PartialEq, Deserialize, Validate, LlmContract)]
        #[$tagging]
        #[serde(deny_unknown_fields, rename_all = "snake_case")]
        #[garde(allow_unvalidated)]
        pub enum $name {
            Search {
                query: String,
                #[contract(range = 1..=50)]
                #[garde(range(min = 1, max = 50))]
                limit: u8,
            },
            Open { page: u32, section: Option<String> },
            Answer { text: String, certain: bool },
        }
    )+};
}

steps! {
    Tagged: serde(tag = "type");
    Keyed: serde();
    Untagged: serde(untagged);
}

fn step(rng: &mut Rng) -> (&'static str, Value) {
    match rng.u8(..3) {
        0 => ("search", json!({ "query": words(rng, 2..=6, 5), "limit": rng.u8(1..=50) })),
        1 => (
            "open",
            json!({ "page": rng.u32(..900), "section": rng.bool().then(|| words(rng, 1..=2, 0)) }),
        ),
        _ => ("answer", json!({ "text": words(rng, 4..=12, 5), "certain": rng.bool() })),
    }
}

pub fn tag_first(rng: &mut Rng) -> Value {
    let (name, mut fields) = step(rng);
    fields.as_object_mut().map(|fields| fields.shift_insert(0, "type".into(), name.into()));
    fields
}

pub fn tag_last(rng: &mut Rng) -> Value {
    let (name, mut fields) = step(rng);
    fields["type"] = name.into();
    fields
}

pub fn keyed(rng: &mut Rng) -> Value {
    let (name, fields) = step(rng);
    json!({ name: fields })
}

pub fn untagged(rng: &mut Rng) -> Value {
    step(rng).1
}

// serde cannot close a struct that flattens another, so here the peers check less.
#[derive(Debug, PartialEq, Deserialize, Validate, LlmContract)]
#[garde(allow_unvalidated)]
pub struct Flat {
    id: u32,
    #[serde(flatten)]
    place: Place,
    visited: bool,
}

#[derive(Debug, PartialEq, Deserialize, LlmContract)]
struct Place {
    name: String,
    latitude: f64,
    longitude: f64,
}

pub fn flat(rng: &mut Rng) -> Value {
    let degrees = |rng: &mut Rng| f64::from(rng.i32(-900_000..900_000)) / 10_000.0;
    json!({ "id": rng.u32(..99_999), "name": words(rng, 1..=3, 20), "latitude": degrees(rng), "longitude": degrees(rng), "visited": rng.bool() })
}

#[derive(Debug, PartialEq, Deserialize, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
pub struct Maps {
    counts: HashMap<String, u32>,
    labels: BTreeMap<String, String>,
}

pub fn maps(rng: &mut Rng) -> Value {
    let counts: Map<_, _> =
        (0..30).map(|_| (words(rng, 1..=2, 5), rng.u32(..5000).into())).collect();
    let labels: Map<_, _> =
        (0..15).map(|_| (words(rng, 1..=2, 5), words(rng, 1..=4, 5).into())).collect();
    json!({ "counts": counts, "labels": labels })
}

/// serde_json may be a bit off in the last place by default, so these compare with that allowed.
#[derive(Debug, Deserialize, Validate, LlmContract)]
#[serde(transparent)]
pub struct Long(#[garde(skip)] f64);

impl PartialEq for Long {
    fn eq(&self, other: &Self) -> bool {
        close_to(self.0, other.0, 0.0).is_ok()
    }
}

pub fn long_float(rng: &mut Rng) -> Value {
    (rng.f64() * 200.0 - 100.0).into()
}

#[derive(Debug, PartialEq, Deserialize, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
pub struct Dated {
    day: NaiveDate,
    at: DateTime<Utc>,
}

pub fn dated(rng: &mut Rng) -> Value {
    let day = |rng: &mut Rng| {
        format!("{}-{:02}-{:02}", rng.u16(1990..2030), rng.u8(1..=12), rng.u8(1..=28))
    };
    json!({ "day": day(rng), "at": format!("{}T{:02}:{:02}:{:02}Z", day(rng), rng.u8(..24), rng.u8(..60), rng.u8(..60)) })
}

#[derive(Debug, PartialEq, Deserialize, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
#[garde(allow_unvalidated)]
pub struct Priced {
    #[contract(range = 0..)]
    #[garde(custom(|net: &Decimal, _: &()| super::contracts::holds(*net >= Decimal::ZERO)))]
    net: Decimal,
    tax: Decimal,
}

pub fn priced(rng: &mut Rng) -> Value {
    json!({ "net": format!("{}.{:02}", rng.u32(..90_000), rng.u8(..100)), "tax": format!("{}.{:02}", rng.u32(..900), rng.u8(..100)) })
}

#[derive(Debug, PartialEq, Deserialize, Validate, LlmContract)]
#[serde(deny_unknown_fields)]
pub struct Coded {
    #[contract(pattern = "^[A-Z]{2,3}-[0-9]{4}$")]
    #[garde(pattern("^[A-Z]{2,3}-[0-9]{4}$"))]
    code: String,
}

pub fn coded(rng: &mut Rng) -> Value {
    json!({ "code": format!("{}-{:04}", pick(rng, &["AB", "SKU", "ZX", "INV"]), rng.u16(..10_000)) })
}
