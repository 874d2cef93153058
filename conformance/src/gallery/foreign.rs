//! Fields read through their own `Deserialize`, whose schemas schemars writes.

use super::STRICT;
use crate::Exhibit;
use llm_contract::Dialect::{Anthropic, Bedrock, Gemini};
use llm_contract::LlmContract;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind")]
enum Outline {
    /// Round.
    Circle {
        radius: f32,
    },
    Point,
}

#[derive(Serialize, Deserialize, JsonSchema)]
enum Layer {
    Front,
    Back,
}

/// A thing on a canvas.
#[derive(Serialize, Deserialize, JsonSchema)]
struct Sprite {
    #[schemars(length(max = 8), regex(pattern = r"^\w+$"))]
    name: String,
    layer: Option<Layer>,
    #[serde(default)]
    opacity: u8,
    #[serde(flatten)]
    outline: Outline,
}

#[derive(LlmContract)]
struct Canvas {
    /// The one in focus.
    #[contract(serde)]
    sprite: Sprite,
    #[contract(serde, len = ..=30)]
    file: std::path::PathBuf,
    #[contract(serde)]
    frames: Option<std::ops::Range<i16>>,
}

#[derive(LlmContract)]
struct Tables {
    #[contract(serde)]
    names: BTreeMap<String, (u8, bool)>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Folder {
    folders: Vec<Folder>,
}

#[derive(LlmContract)]
struct Disk {
    #[contract(serde)]
    root: Folder,
}

pub fn exhibits() -> Vec<Exhibit> {
    vec![
        Exhibit::of::<Canvas>(
            "foreign",
            [json!({"sprite": {"name": "sun", "layer": "Back", "opacity": 9, "kind": "Circle",
                "radius": 1.5}, "file": "a.png", "frames": {"start": 1, "end": 9}})],
        ),
        Exhibit::of::<Tables>("foreign_map", [json!({"names": {"a": [1, true]}})])
            .unfit_for(STRICT),
        Exhibit::of::<Disk>("foreign_recursive", [json!({"root": {"folders": [{"folders": []}]}})])
            .unfit_for(&[Anthropic, Bedrock, Gemini]),
    ]
}
