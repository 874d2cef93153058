use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Line {
    #[evidence(states(amount))]
    quote: String,
    #[serde(skip)]
    amount: f64,
}

fn main() {}
