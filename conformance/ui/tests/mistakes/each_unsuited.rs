use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(each(range = 1..))]
    tags: Vec<String>,
}

fn main() {}
