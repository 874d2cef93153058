use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(remote = "std::ops::Range<u8>")]
struct Range {
    start: u8,
}

fn main() {}
