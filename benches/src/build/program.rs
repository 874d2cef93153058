//! The text of the programs whose builds are timed.

use std::fmt::Write;

pub const ALL_DIALECTS: &str = "openai, anthropic, gemini, bedrock, llama_cpp, vllm";

/// A type, and the same check in our words and in garde's.
const FIELDS: [(&str, &str, &str); 9] = [
    ("String", "len = 1..=200", "length(chars, min = 1, max = 200)"),
    ("u8", "range = 1..=5", "range(min = 1, max = 5)"),
    ("bool", "", "skip"),
    ("Option<String>", "", "skip"),
    ("f64", "range = 0.0..=1.0", "range(min = 0.0, max = 1.0)"),
    ("Vec<String>", "len = ..=8", "length(max = 8)"),
    ("String", "", "skip"),
    ("Option<u32>", "", "skip"),
    ("i64", "", "skip"),
];
const NAMES: [&str; 8] = ["title", "id", "is_open", "owner", "confidence", "tags", "note", "count"];

#[derive(Debug, Clone, Copy)]
pub enum Side {
    Ours,
    Peers,
}

impl Side {
    pub fn dependencies(self, checkout: &str) -> String {
        match self {
            Side::Ours => format!("llm-contract = {{ path = {checkout:?} }}"),
            Side::Peers => r#"garde = { version = "0.23", features = ["derive"] }
                schemars = "1"
                serde = { version = "1", features = ["derive"] }
                serde_json = "1""#
                .into(),
        }
    }

    /// A hundred contracts, each read and turned into a schema. `edit` changes one description.
    pub fn program(self, edit: usize) -> String {
        let (derives, uses) = match self {
            Side::Ours => (
                "#[derive(llm_contract::LlmContract)]",
                "fn run<T: llm_contract::LlmContract>(reply: &str) {
                    black_box(T::from_reply(reply).map_err(|it| it.feedback())).ok();
                    black_box(T::schema(llm_contract::Dialect::OpenAi)).ok();
                }",
            ),
            Side::Peers => (
                "#[derive(serde::Deserialize, schemars::JsonSchema, garde::Validate)]
                #[serde(deny_unknown_fields)]",
                "fn run<T>(reply: &str)
                where T: serde::de::DeserializeOwned + schemars::JsonSchema + garde::Validate<Context = ()> {
                    let value = serde_json::from_str::<T>(reply).map_err(|it| it.to_string());
                    black_box(value.and_then(|it| it.validate().map_err(|it| it.to_string()).map(|()| it))).ok();
                    black_box(schemars::schema_for!(T));
                }",
            ),
        };
        let (mut types, mut calls) = (format!("/// Edit {edit}."), String::new());
        for index in 0..100 {
            _ = writeln!(types, "\n/// Contract {index}.\n{derives}\nstruct C{index} {{");
            let mut fields = FIELDS;
            fastrand::Rng::with_seed(index).shuffle(&mut fields);
            for (name, (ty, ours, garde)) in NAMES.iter().zip(fields) {
                let check = match self {
                    Side::Ours if ours.is_empty() => String::new(),
                    Side::Ours => format!("#[contract({ours})]"),
                    Side::Peers => format!("#[garde({garde})]"),
                };
                _ = writeln!(types, "/// The {name}.\n{check} {name}_{index}: {ty},");
            }
            types.push('}');
            _ = writeln!(calls, "run::<C{index}>(&reply);");
        }
        format!(
            "#![allow(dead_code)]\nuse std::hint::black_box;\n{types}\n{uses}
            fn main() {{ let reply = std::env::args().collect::<String>();\n{calls} }}"
        )
    }
}

/// Two hundred types of eight fields, three to a parent, under a root that must fit the dialects.
pub fn tree(dialects: &str) -> String {
    let mut text = String::from("#![allow(dead_code)]\nfn main() {}\n");
    for index in 0..200 {
        text += "#[derive(llm_contract::LlmContract)]\n";
        if index == 0 && !dialects.is_empty() {
            _ = writeln!(text, "#[contract(fits({dialects}))]");
        }
        let field = |(place, name)| match 3 * index + place + 1 {
            child @ ..200 if place < 3 => format!("{name}: T{child},"),
            _ => format!("{name}: String,"),
        };
        let fields = String::from_iter(NAMES.iter().enumerate().map(field));
        _ = writeln!(text, "struct T{index} {{ {fields} }}");
    }
    text
}
