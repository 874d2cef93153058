use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    #[serde(deserialize_with = "cents")]
    total: u32,
}

fn main() {}
