use llm_contract::LlmContract;

#[derive(LlmContract)]
enum Never {}

fn main() {}
