use llm_contract::LlmContract;

#[derive(LlmContract)]
enum Payment {
    #[serde(other)]
    Unknown,
    #[serde(other)]
    Other,
}

fn main() {}
