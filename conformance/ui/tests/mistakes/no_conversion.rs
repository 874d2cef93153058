use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(try_from = "String")]
struct Total(u32);

fn main() {}
