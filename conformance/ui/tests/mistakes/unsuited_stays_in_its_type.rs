use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Line {
    #[contract(len = ..0)]
    text: String,
}

#[derive(LlmContract)]
#[contract(fits(openai))]
struct Invoice {
    #[contract(len = 1..)]
    lines: Vec<Line>,
}

fn main() {}
