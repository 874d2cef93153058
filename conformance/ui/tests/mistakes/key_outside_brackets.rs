use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract = "unique"]
    tags: Vec<String>,
}

fn main() {}
