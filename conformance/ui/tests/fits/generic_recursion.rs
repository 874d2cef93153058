use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Tree<T> {
    value: T,
    branches: Vec<Tree<T>>,
}

#[derive(LlmContract)]
#[contract(fits(openai))]
struct Outline {
    headings: Tree<String>,
}

fn main() {}
