use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(default)]
enum Payment {
    Cash,
}

fn main() {}
