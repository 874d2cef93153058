use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review<'a> {
    text: &'a str,
}

fn main() {}
