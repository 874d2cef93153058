use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(len = 1.., len = ..=9)]
    text: String,
}

fn main() {}
