use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(unique = true)]
    tags: Vec<String>,
}

fn main() {}
