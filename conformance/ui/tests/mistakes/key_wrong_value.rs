use llm_contract::LlmContract;

#[derive(LlmContract)]
#[contract(version = "2")]
struct Review {
    stars: u8,
}

fn main() {}
