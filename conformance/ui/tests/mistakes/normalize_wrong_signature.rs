use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Review {
    #[contract(normalize = trimmed)]
    text: String,
}

fn trimmed(text: &mut String) -> String {
    text.trim().into()
}

fn main() {}
