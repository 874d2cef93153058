use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(range = 5..=1)]
    stars: u8,
}

fn main() {}
