use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    #[contract(range = 1..)]
    number: String,
    #[contract(len = 1..)]
    #[evidence]
    paid: bool,
}

fn main() {}
