//! The tools that the tests share, and a way to put a script through the loop.

use std::sync::Mutex;
use std::time::Duration;

use llm_contract::prelude::*;
use llm_contract::{Call, CallStatus, Client, Ledger, Message, Request, ScriptedModel};
use llm_contract::{ScriptedReply, ToolLoop, ToolOutcome, ToolOutput, ToolRunner, ToolSet};
use serde_json::{Value, json};
use tempfile::TempDir;

#[derive(Debug, PartialEq, LlmContract)]
#[serde(rename_all = "snake_case")]
#[invariant(!matches!(self, Desk::Refund { cents: 13, .. }), "no refund is of 13 cents")]
pub enum Desk {
    /// Looks something up.
    #[contract(read_only)]
    Find { what: String },
    /// Sends money back.
    #[invariant(self.cents < 900, "large refunds need a manager", else = review)]
    Refund {
        #[evidence]
        order: String,
        #[contract(range = 1..)]
        cents: u32,
    },
    #[contract(approval)]
    Mail { to: String },
    #[contract(read_only)]
    Time,
    #[contract(abstain, else = clarify)]
    Unsure,
}

#[derive(Debug, LlmContract)]
pub struct Reply {
    #[evidence]
    pub order: Option<String>,
}

pub const DONE: &str = r#"{"order":null}"#;

pub fn refund(cents: u32) -> Call<Desk> {
    let json = json!({"order": "ORD-1", "cents": cents}).to_string();
    let grounds = Grounds::new().source("ORD-1").waive("large_refunds_need_a_manager");
    ToolSet::new().call("refund", &json, &grounds).unwrap()
}

pub fn calls<const N: usize>(calls: [(&str, Value); N]) -> ScriptedReply {
    ScriptedReply::ToolCalls(calls.map(|(name, json)| (name.into(), json.to_string())).into())
}

pub fn find(what: &str) -> (&'static str, Value) {
    ("find", json!({"what": what}))
}

pub fn pay(order: &str, cents: u32) -> (&'static str, Value) {
    ("refund", json!({"order": order, "cents": cents}))
}

pub fn new_loop() -> ToolLoop<Desk, Reply> {
    ToolLoop::new("ticket", "Please refund ORD-1.", ToolSet::new(), ScriptedModel::PROVIDER)
}

pub fn statuses(outcome: &ToolOutcome<Desk, Reply>) -> Vec<CallStatus> {
    let mut records = Vec::from_iter(&outcome.calls);
    records.sort_by_key(|record| record.place);
    records.iter().map(|record| record.output.status()).collect()
}

/// What the model was last told of its calls, and whether as errors.
pub fn told(request: &Request) -> Vec<(Value, bool)> {
    let Some(Message::ToolResults(results)) = request.messages.last() else { panic!("no results") };
    results.iter().map(|it| (serde_json::from_str(it.content()).unwrap(), it.is_error())).collect()
}

pub struct Rig {
    pub model: ScriptedModel,
    pub shows_contents: bool,
    effects: Mutex<Vec<Desk>>,
    folder: TempDir,
}

impl Rig {
    pub fn new(script: impl IntoIterator<Item = ScriptedReply>) -> Self {
        let (model, folder) = (ScriptedModel::new(script), TempDir::new().unwrap());
        Rig { model, shows_contents: false, effects: Mutex::default(), folder }
    }

    pub fn effects(&self) -> Vec<Desk> {
        std::mem::take(&mut self.effects.lock().unwrap())
    }

    pub fn run(&self, tool_loop: ToolLoop<Desk, Reply>) -> ToolOutcome<Desk, Reply> {
        crate::block_on(async {
            let ledger = Ledger::sqlite(self.folder.path().join("ledger.db")).await.unwrap();
            let runner = ToolRunner::new(|call: Valid<Desk>, _| self.dispatch(call.into_inner()));
            let runner = runner.ledger(ledger).timeout(Duration::from_millis(20));
            let runner = if self.shows_contents { runner.trace_contents() } else { runner };
            let client = Client::scripted(self.model.clone());
            sendable(client.run_tools(tool_loop, &runner)).await
        })
    }

    async fn dispatch(&self, call: Desk) -> ToolOutput {
        let Desk::Find { what } = &call else {
            let output = match call {
                Desk::Refund { cents: 204, .. } => ToolOutput::json(()),
                Desk::Refund { cents: 500, .. } => ToolOutput::error("broke off"),
                Desk::Refund { cents: 503, .. } => ToolOutput::error("closed").nothing_happened(),
                _ => ToolOutput::text("done"),
            };
            let hangs = matches!(call, Desk::Refund { cents: 404, .. });
            self.effects.lock().unwrap().push(call);
            return if hangs { std::future::pending().await } else { output };
        };
        let found = ToolOutput::json(json!({"note": "see\nORD-2"}));
        match what.as_str() {
            "error" => ToolOutput::error("ORD-2 is locked"),
            "slow" => std::future::pending().await,
            "none" => ToolOutput::json(json!([])),
            "partial" => found.partial(),
            "stale" => found.stale(),
            "cached" => found.answered_by("cache"),
            "huge" => found.with_text("é\"\n".repeat(50_000)),
            _ => found,
        }
    }
}

fn sendable<F: Send>(future: F) -> F {
    future
}
