use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(content = "data")]
enum Payment {
    Cash(u32),
}

fn main() {}
