use llm_contract::LlmContract;

#[derive(LlmContract)]
enum Status {
    Paid,
    #[contract(else = clarify)]
    Unknown,
}

fn main() {}
