use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(gt = 1, lt = 2)]
    stars: u8,
}

fn main() {}
