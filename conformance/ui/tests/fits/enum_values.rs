use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Digit(#[enum_closed("0", "1", "2", "3", "4", "5", "6", "7", "8", "9")] String);

type Five<T> = (T, T, T, T, T);

#[derive(LlmContract)]
#[contract(fits(openai))]
struct Cube {
    digits: Five<Five<Five<Digit>>>,
}

fn main() {}
