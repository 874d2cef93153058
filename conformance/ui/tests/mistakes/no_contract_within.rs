use llm_contract::LlmContract;

#[derive(LlmContract)]
#[invariant(self.lines.is_some(), "there are lines")]
struct Invoice {
    #[contract(len = 1.., unique)]
    #[serde(default)]
    lines: Option<Vec<Line>>,
}

struct Line;

fn main() {}
