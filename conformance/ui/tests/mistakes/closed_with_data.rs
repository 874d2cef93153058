use llm_contract::LlmContract;

#[derive(LlmContract)]
#[enum_closed]
enum Status {
    Paid,
    Other(String),
}

fn main() {}
