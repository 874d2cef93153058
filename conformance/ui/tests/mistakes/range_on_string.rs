use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(range = 1..=200)]
    text: Option<String>,
}

fn main() {}
