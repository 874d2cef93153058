use llm_contract::LlmContract;

#[derive(LlmContract)]
#[contract(fits = "openai")]
struct Review {
    stars: u8,
}

fn main() {}
