//! Regression sets, through the library.

mod expectations;
mod files;
#[cfg(feature = "client")]
mod live;
mod scores;

#[path = "../../examples/contracts/invoice.rs"]
mod invoice;
#[path = "../../examples/contracts/ticket.rs"]
mod ticket;

use llm_contract::{LlmContract, RegressionError, RegressionSet, Score};
use serde_json::{Value, json};
use std::io::Write;
use tempfile::NamedTempFile;

fn file(suffix: &str, contents: impl AsRef<[u8]>) -> NamedTempFile {
    let mut file = NamedTempFile::with_suffix(suffix).unwrap();
    file.write_all(contents.as_ref()).unwrap();
    file
}

/// One line of a recording.
fn take(case: &str, replies: &[&Value]) -> String {
    let reply = |reply: &&Value| json!({"text": reply.to_string(), "stop": "complete"});
    format!(
        "{}\n",
        json!({"format": 1, "case": case, "replies": Value::from_iter(replies.iter().map(reply))})
    )
}

/// The score of cases named by their places, each an expectation and one reply.
fn score<T: LlmContract>(cases: &[(Value, Value)]) -> Result<Score, RegressionError> {
    let (mut set, mut recording) = (String::new(), String::new());
    for (id, (expect, reply)) in cases.iter().enumerate() {
        set += &format!("{}\n", json!({"id": id.to_string(), "input": "text", "expect": expect}));
        recording += &take(&id.to_string(), &[reply]);
    }
    RegressionSet::open(file(".jsonl", set))?.replay::<T>(file(".jsonl", recording))
}

fn ticket(category: &str) -> Value {
    json!({"category": category, "priority": 2, "needs_human": false, "summary": "NO", "tags": ["007"]})
}
