use llm_contract::LlmContract;

#[derive(LlmContract)]
#[contract(fits(gemini))]
struct Section {
    children: Vec<Section>,
}

fn main() {}
