use llm_contract::LlmContract;

#[derive(LlmContract)]
enum Payment {
    #[serde(untagged)]
    Other(String),
    Cash,
    Card,
}

fn main() {}
