use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(pattern = "^#")]
    tags: Vec<String>,
}

fn main() {}
