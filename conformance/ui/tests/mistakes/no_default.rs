use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Invoice {
    #[serde(default)]
    issued: std::net::IpAddr,
}

fn main() {}
