use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Line {
    #[evidence(states(amuont))]
    quote: String,
    amount: f64,
}

fn main() {}
