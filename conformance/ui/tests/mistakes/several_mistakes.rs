use llm_contract::LlmContract;

#[derive(LlmContract)]
#[contract(verison = 2)]
#[invariant(self.totl > 0, "there is a total")]
struct Invoice {
    #[contract(pattern = "(", lenn = 3)]
    number: String,
    total: u32,
}

fn main() {}
