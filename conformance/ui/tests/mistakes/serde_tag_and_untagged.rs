use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(tag = "type", untagged)]
enum Payment {
    Cash { cents: u32 },
}

fn main() {}
