use llm_contract::LlmContract;

#[derive(LlmContract)]
#[invariant(self.nights > "0", "it lasts a night")]
struct Stay {
    nights: u32,
}

fn main() {}
