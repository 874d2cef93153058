use llm_contract::LlmContract;

#[derive(LlmContract)]
enum Status {
    Paid,
    #[serde(alias = "Paid")]
    Settled,
}

fn main() {}
