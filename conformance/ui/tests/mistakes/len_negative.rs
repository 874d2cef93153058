use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(len = -1..=5)]
    text: String,
}

fn main() {}
