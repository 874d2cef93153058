use llm_contract::LlmContract;

#[derive(LlmContract)]
#[contract(fits(antropic))]
struct Review {
    stars: u8,
}

fn main() {}
