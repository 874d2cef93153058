use llm_contract::LlmContract;

#[derive(LlmContract)]
#[enum_closed]
enum Status {
    Paid,
    #[serde(other)]
    Other,
}

fn main() {}
