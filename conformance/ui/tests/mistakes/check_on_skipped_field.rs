use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[serde(skip)]
    #[contract(range = 1..=5)]
    stars: u8,
}

fn main() {}
