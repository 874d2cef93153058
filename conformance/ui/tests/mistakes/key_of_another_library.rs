use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(min = 1)]
    stars: u8,
    #[contract(max_length = 100)]
    text: String,
}

fn main() {}
