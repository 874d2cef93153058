use llm_contract::LlmContract;

#[derive(LlmContract)]
#[invariant("it ends after it starts", self.start <= self.end)]
struct Stay {
    start: u32,
    end: u32,
}

fn main() {}
