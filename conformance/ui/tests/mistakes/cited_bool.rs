use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    paid: llm_contract::Cited<bool>,
}

fn main() {}
