use llm_contract::LlmContract;

#[derive(LlmContract)]
#[invariant(self.nights > 0, "it lasts a night")]
enum Stay {
    Hotel { nights: u8 },
}

fn main() {}
