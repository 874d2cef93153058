use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(field_identifier)]
enum Key {
    Total,
}

fn main() {}
