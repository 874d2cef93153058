use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Price {
    #[enum_closed("USD", "usd")]
    currency: String,
}

fn main() {}
