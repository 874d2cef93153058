use llm_contract::LlmContract;

#[derive(LlmContract)]
struct Twice<T> {
    outer: Once<T>,
}

#[derive(LlmContract)]
struct Once<T> {
    inner: T,
}

#[derive(LlmContract)]
#[contract(fits(openai))]
struct Report {
    body: Twice<Twice<Twice<Twice<Twice<bool>>>>>,
}

fn main() {}
