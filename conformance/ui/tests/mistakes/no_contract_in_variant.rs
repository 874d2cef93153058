use llm_contract::LlmContract;

#[derive(LlmContract)]
enum Payment {
    Card(Card),
}

struct Card;

fn main() {}
