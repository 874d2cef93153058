use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(tag = "type")]
enum Payment {
    Cash(u32, String),
}

fn main() {}
