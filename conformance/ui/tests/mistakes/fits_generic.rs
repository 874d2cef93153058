use llm_contract::LlmContract;

#[derive(LlmContract)]
#[contract(fits(openai))]
struct Page<T> {
    items: Vec<T>,
}

fn main() {}
