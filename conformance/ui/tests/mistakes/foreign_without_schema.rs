use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    #[contract(serde)]
    vendor: Vendor,
}

#[derive(serde::Deserialize)]
struct Vendor;

fn main() {}
