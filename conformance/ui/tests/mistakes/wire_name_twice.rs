use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(rename_all = "camelCase")]
struct Invoice {
    due_date: String,
    #[serde(rename = "dueDate")]
    deadline: String,
}

fn main() {}
