use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Outline {
    #[contract(len = 1..)]
    sections: Tree<String>,
}

#[derive(LlmContract)]
struct Tree<T> {
    value: T,
    children: Vec<Tree<T>>,
}

fn main() {}
