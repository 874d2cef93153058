use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract("1..=5")]
    stars: u8,
}

fn main() {}
