use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(pattern = "^(?!TBD)")]
    code: String,
}

fn main() {}
