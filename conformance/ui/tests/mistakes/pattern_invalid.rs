use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(pattern = "^[A-Z+$")]
    code: String,
}

fn main() {}
