use llm_contract::LlmContract;

#[derive(LlmContract)]
#[evidence]
struct Vendor(String);

fn main() {}
