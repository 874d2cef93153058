use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(range = 1..=5, gt = 0)]
    stars: u8,
}

fn main() {}
