use llm_contract::LlmContract;

#[derive(LlmContract)]
#[enum_closed("Paid")]
enum Status {
    Paid,
}

fn main() {}
