use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    id: u32,
    #[serde(flatten)]
    vendor: Vendor,
}

#[derive(LlmContract)]
struct Vendor {
    id: u32,
}

fn main() {}
