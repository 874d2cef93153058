use llm_contract::LlmContract;

#[derive(LlmContract)]
#[contract(len = 1..)]
struct Name(String);

fn main() {}
