use llm_contract::LlmContract;

#[derive(LlmContract)]
#[contract(fits(gemini, openai))]
struct Event {
    details: Details,
}

#[derive(LlmContract)]
struct Details {
    payload: serde_json::Value,
}

fn main() {}
