use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    #[serde(flatten)]
    #[contract(required)]
    vendor: Vendor,
}

#[derive(LlmContract)]
struct Vendor {
    name: String,
}

fn main() {}
