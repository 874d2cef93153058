use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(from = "u8")]
struct Stars(#[contract(range = 1..=5)] u8);

fn main() {}
