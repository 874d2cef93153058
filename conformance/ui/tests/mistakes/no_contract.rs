use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    vendor: Vendor,
}

struct Vendor;

fn main() {}
