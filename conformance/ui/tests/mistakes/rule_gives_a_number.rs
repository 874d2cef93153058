use llm_contract::LlmContract;

#[derive(LlmContract)]
#[invariant(self.end - self.start, "it ends after it starts")]
struct Stay {
    start: u32,
    end: u32,
}

fn main() {}
