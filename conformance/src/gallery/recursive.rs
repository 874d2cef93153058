//! Types that hold themselves.

use crate::Exhibit;
use llm_contract::Dialect::{self, Anthropic, Bedrock, Gemini};
use llm_contract::LlmContract;
use serde_json::json;

const NO_CYCLES: &[Dialect] = &[Anthropic, Bedrock];
const NO_REQUIRED_CYCLES: &[Dialect] = &[Anthropic, Bedrock, Gemini];

/// A heading and what is under it.
#[derive(LlmContract)]
struct Section {
    title: String,
    /// In reading order.
    children: Vec<Section>,
}

#[derive(LlmContract)]
struct Employee {
    name: String,
    team: Team,
}

#[derive(LlmContract)]
struct Team {
    /// Absent at the top.
    lead: Option<Box<Employee>>,
}

#[derive(LlmContract)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Expression {
    Number { value: f64 },
    Add { left: Box<Expression>, right: Box<Expression> },
}

#[derive(LlmContract)]
struct Tree<T> {
    value: T,
    #[serde(default)]
    branches: Vec<Tree<T>>,
}

#[derive(LlmContract)]
struct Brackets(#[contract(each(len = ..=2))] Vec<Brackets>);

pub fn exhibits() -> Vec<Exhibit> {
    vec![
        Exhibit::of::<Section>(
            "recursive_root",
            [json!({"title": "A", "children": [{"title": "B", "children": []}]})],
        )
        .unfit_for(NO_REQUIRED_CYCLES),
        Exhibit::of::<Employee>(
            "mutual",
            [json!({"name": "A", "team": {"lead": {"name": "B", "team": {}}}})],
        )
        .unfit_for(NO_CYCLES),
        Exhibit::of::<Expression>(
            "recursive_enum",
            [json!({"op": "add", "left": {"op": "number", "value": 1.5},
                "right": {"op": "number", "value": 2.5}})],
        )
        .unfit_for(NO_REQUIRED_CYCLES),
        Exhibit::of::<Tree<u8>>("generic_tree", [json!({"value": 1, "branches": [{"value": 2}]})])
            .unfit_for(NO_CYCLES),
        Exhibit::of::<Brackets>("recursive_newtype", [json!([[], [[]]])])
            .unfit_for(NO_REQUIRED_CYCLES),
    ]
}
