use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(transparent)]
struct Price {
    cents: u32,
    currency: String,
}

fn main() {}
