use llm_contract::LlmContract;

#[derive(LlmContract)]
union Bits {
    whole: u32,
}

fn main() {}
