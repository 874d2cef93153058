use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(rename_all = "camelcase")]
struct Invoice {
    due_date: String,
}

fn main() {}
