use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(format = emial)]
    author: String,
}

fn main() {}
