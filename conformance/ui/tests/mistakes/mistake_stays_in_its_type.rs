use llm_contract::LlmContract;

#[derive(LlmContract)]
#[enum_closed]
#[contract(verison = 2)]
enum Status {
    Paid,
}

#[derive(LlmContract)]
#[contract(fits(openai))]
struct Invoice {
    #[contract(unique)]
    history: Vec<Status>,
}

fn _use() {
    let _ = (Invoice::from_reply(""), Status::VALUES);
}

fn main() {}
