//! Lists, maps and tuples.

use crate::Exhibit;
use llm_contract::LlmContract;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet, HashMap};

#[derive(LlmContract)]
struct Lists {
    #[contract(len = 1..=5, unique, each(len = 1..=10))]
    tags: Vec<String>,
    #[contract(len = 2..=3000)]
    readings: Vec<Option<f64>>,
    #[contract(each(each(range = 0..=9)))]
    grid: Vec<Vec<u8>>,
    colour: [u8; 3],
    seen: BTreeSet<u16>,
}

#[derive(LlmContract, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "lowercase")]
enum Day {
    Monday,
    Friday,
}

#[derive(LlmContract)]
struct Maps {
    /// Stock by warehouse.
    #[contract(len = 1..=3, each(range = 0..=99))]
    stock: HashMap<String, u32>,
    by_year: BTreeMap<u16, String>,
    by_day: BTreeMap<Day, bool>,
    nested: BTreeMap<String, BTreeMap<String, Vec<i8>>>,
}

/// Latitude, then longitude.
#[derive(LlmContract)]
struct Position(#[contract(range = -90.0..=90.0)] f64, f64);

#[derive(LlmContract)]
struct Tuples {
    pair: (String, u8),
    at: Position,
    route: Vec<(Position, Option<String>)>,
}

/// Its entries look like those of a map that travels as a list.
#[derive(LlmContract)]
struct Setting {
    key: String,
    value: String,
}

pub fn exhibits() -> Vec<Exhibit> {
    vec![
        Exhibit::of::<Lists>(
            "lists",
            [json!({"tags": ["a", "b"], "readings": [1.5, null], "grid": [[1, 2], []],
                "colour": [0, 128, 255], "seen": [3, 1]})],
        ),
        Exhibit::of::<Maps>(
            "maps",
            [
                json!({"stock": {"north": 4}, "by_year": {"2026": "good"}, "by_day": {"friday": true},
                "nested": {"a": {"b": [-1]}, "c": {}}}),
            ],
        ),
        Exhibit::of::<Tuples>(
            "tuples",
            [json!({"pair": ["a", 1], "at": [52.5, 13.4], "route": [[[0.5, 0.5], null]]})],
        ),
        Exhibit::of::<Vec<Setting>>("root_list", [json!([{"key": "a", "value": "b"}]), json!([])]),
        Exhibit::of::<BTreeMap<String, Setting>>(
            "root_map",
            [json!({"first": {"key": "a", "value": "b"}})],
        ),
        Exhibit::of::<Position>("root_tuple", [json!([1.5, 2.5])]),
    ]
}
