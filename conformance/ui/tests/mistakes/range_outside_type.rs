use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(range = -1..=300)]
    stars: u8,
}

fn main() {}
