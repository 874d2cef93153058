use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Answer {
    #[evidence(source = chunk)]
    quote: String,
    chunk: f64,
}

fn main() {}
