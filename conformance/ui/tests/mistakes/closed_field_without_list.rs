use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Price {
    #[enum_closed]
    currency: String,
}

fn main() {}
