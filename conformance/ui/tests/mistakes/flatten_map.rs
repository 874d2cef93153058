use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    #[serde(flatten)]
    rest: std::collections::HashMap<String, String>,
}

fn main() {}
