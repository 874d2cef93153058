use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Upload {
    #[contract(serde, len = 1..)]
    #[serde(default)]
    path: std::path::PathBuf,
}

fn main() {}
