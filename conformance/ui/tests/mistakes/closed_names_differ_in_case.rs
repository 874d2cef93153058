use llm_contract::LlmContract;

#[derive(LlmContract)]
#[enum_closed]
enum Unit {
    Mb,
    MB,
}

fn main() {}
