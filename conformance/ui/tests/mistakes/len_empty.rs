use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(len = ..0)]
    text: String,
}

fn main() {}
