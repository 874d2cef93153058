use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    #[evidence(states(paid))]
    quote: String,
    paid: bool,
}

fn main() {}
