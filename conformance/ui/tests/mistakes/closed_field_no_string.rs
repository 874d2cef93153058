use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Price {
    #[enum_closed("1", "2")]
    tier: u8,
}

fn main() {}
