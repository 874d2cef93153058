use llm_contract::LlmContract;

#[derive(LlmContract)]
#[contract(fits(openai, anthropic))]
struct Company {
    founder: people::Employee,
}

mod people {
    use super::*;

    #[derive(LlmContract)]
    pub struct Employee {
        team: Option<Team>,
    }

    #[derive(LlmContract)]
    pub struct Team {
        members: Vec<Employee>,
    }
}

fn main() {}
