use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    history: Option<Vec<llm_contract::Cited<Status>>>,
}

#[derive(LlmContract)]
enum Status {
    Paid,
}

fn main() {}
