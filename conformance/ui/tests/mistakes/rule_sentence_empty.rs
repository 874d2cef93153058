use llm_contract::LlmContract;

#[derive(LlmContract)]
#[invariant(self.0 > 0, " ")]
struct Nights(u8);

fn main() {}
