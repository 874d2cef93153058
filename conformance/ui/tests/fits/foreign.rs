use llm_contract::LlmContract;

#[derive(LlmContract)]
#[contract(fits(openai))]
struct Job {
    #[contract(serde)]
    timeout: std::time::Duration,
}

fn main() {}
