use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(evidence)]
    text: String,
}

fn main() {}
