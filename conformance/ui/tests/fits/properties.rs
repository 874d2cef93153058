use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Nine<T>((T, T, T, T, T, T, T, T, T));

#[derive(LlmContract)]
#[contract(fits(openai))]
struct Grid {
    cells: Nine<Nine<Nine<Nine<bool>>>>,
}

fn main() {}
