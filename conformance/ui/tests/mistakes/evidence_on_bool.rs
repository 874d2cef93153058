use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    #[evidence]
    paid: bool,
}

fn main() {}
