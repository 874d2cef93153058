use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(required)]
    #[serde(default)]
    text: Option<String>,
}

fn main() {}
