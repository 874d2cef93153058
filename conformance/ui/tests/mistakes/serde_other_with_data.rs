use llm_contract::LlmContract;

#[derive(LlmContract)]
enum Payment {
    Cash,
    #[serde(other)]
    Other(String),
}

fn main() {}
