use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Prices {
    by_size: (u8, std::collections::BTreeMap<(u8, u8), f64>),
}

fn main() {}
