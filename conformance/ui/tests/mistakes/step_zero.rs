use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(multiple_of = 0)]
    stars: u8,
}

fn main() {}
