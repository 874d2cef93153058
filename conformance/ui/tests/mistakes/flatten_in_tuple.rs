use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Pair(u8, #[serde(flatten)] u8);

fn main() {}
