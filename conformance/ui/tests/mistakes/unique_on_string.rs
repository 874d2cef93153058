use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(unique)]
    text: String,
}

fn main() {}
