use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Line {
    #[evidence(states(name))]
    amount: f64,
    name: String,
}

fn main() {}
