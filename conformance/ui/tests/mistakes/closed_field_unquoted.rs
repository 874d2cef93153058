use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Price {
    #[enum_closed(USD, EUR)]
    currency: String,
}

fn main() {}
