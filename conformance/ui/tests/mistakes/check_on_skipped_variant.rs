use llm_contract::LlmContract;

#[derive(LlmContract)]
enum Review {
    Absent,
    #[serde(skip)]
    #[invariant(self.0 <= 5, "there are five stars at most")]
    Stars(u8),
}

fn main() {}
