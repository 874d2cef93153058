use llm_contract::LlmContract;

#[derive(LlmContract)]
#[enum_closed]
#[serde(tag = "status")]
enum Status {
    Paid,
}

fn main() {}
