use llm_contract::LlmContract;

#[derive(LlmContract)]
#[invariant(self.0 > 0, "it lasts a night", id = "length")]
#[invariant(self.0 < 30, "it lasts under a month", id = "length")]
struct Nights(u8);

fn main() {}
