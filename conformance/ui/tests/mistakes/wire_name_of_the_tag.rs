use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(tag = "type")]
enum Payment {
    Card { r#type: String },
}

fn main() {}
