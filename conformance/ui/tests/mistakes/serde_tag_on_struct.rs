use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(tag = "type")]
struct Invoice {
    total: u32,
}

fn main() {}
