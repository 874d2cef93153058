use llm_contract::LlmContract;

#[derive(LlmContract)]
#[invariant(self.start <= self.end)]
struct Stay {
    start: u32,
    end: u32,
}

fn main() {}
