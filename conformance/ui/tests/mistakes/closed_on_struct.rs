use llm_contract::LlmContract;

#[derive(LlmContract)]
#[enum_closed]
struct Currency(String);

fn main() {}
