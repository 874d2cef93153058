use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Line {
    #[evidence(states(quote))]
    quote: String,
}

fn main() {}
