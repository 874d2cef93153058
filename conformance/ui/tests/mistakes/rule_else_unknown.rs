use llm_contract::LlmContract;

#[derive(LlmContract)]
#[invariant(self.0 < 30, "long stays need a person", else = human)]
struct Nights(u8);

fn main() {}
