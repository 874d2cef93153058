use llm_contract::LlmContract;

#[derive(LlmContract)]
#[serde(from = "Raw")]
struct Total(u32);

struct Raw;

impl From<Raw> for Total {
    fn from(_: Raw) -> Self {
        Total(0)
    }
}

fn main() {}
