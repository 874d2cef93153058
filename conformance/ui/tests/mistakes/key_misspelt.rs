use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(rnage = 1..=5)]
    stars: u8,
}

fn main() {}
