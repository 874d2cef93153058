use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Ticket {
    #[evidence(supports(category))]
    quote: String,
    urgent: bool,
}

fn main() {}
