//! A support desk whose model may look orders up and refund them. The model is a script, so this
//! runs offline: `cargo run --all-features --example tools`.

use llm_contract::prelude::*;
use llm_contract::{CallKey, CallStatus, Client, Ending, Ledger, Paused, ScriptedModel};
use llm_contract::{ScriptedReply, ToolLoop, ToolOutcome, ToolOutput, ToolRunner, ToolSet};
use serde_json::json;

#[derive(Debug, LlmContract)]
#[serde(rename_all = "snake_case")]
enum Desk {
    /// Finds an order, with the id of its payment.
    #[contract(read_only)]
    FindOrder {
        #[evidence]
        #[contract(pattern = "^ORD-[0-9]+$")]
        order: String,
    },
    /// Sends money back.
    #[contract(approval)]
    Refund {
        #[evidence]
        #[contract(pattern = "^PAY-[0-9]+$")]
        payment: String,
        #[contract(range = 1..=50_000)]
        cents: u32,
    },
}

#[derive(Debug, LlmContract)]
struct Reply {
    /// What to tell the customer.
    #[contract(len = 1..=400)]
    message: String,
}

async fn dispatch(call: Valid<Desk>, key: CallKey) -> ToolOutput {
    match call.into_inner() {
        Desk::FindOrder { order } => {
            ToolOutput::json(json!({"order": order, "payment": "PAY-88", "cents": 1250}))
        }
        Desk::Refund { payment, cents } => {
            println!("  (the bank returns {cents} cents of {payment}, under key {key:.8})");
            ToolOutput::text("Refunded.")
        }
    }
}

fn script() -> ScriptedModel {
    let call = |name: &str, json: &str| ScriptedReply::ToolCalls(vec![(name.into(), json.into())]);
    ScriptedModel::new([
        call("delete_customer", "{}"),
        call("refund", r#"{"payment": "PAY-123", "cents": 1250}"#),
        call("find_order", r#"{"order": "ORD-7"}"#),
        call("refund", r#"{"payment": "PAY-88", "cents": 1250}"#),
        call("refund", r#"{"cents": 1250, "payment": "PAY-88"}"#),
        r#"{"message": "We have refunded $12.50."}"#.into(),
    ])
}

fn show(outcome: &ToolOutcome<Desk, Reply>) {
    for record in &outcome.calls {
        let what = match record.output.status() {
            CallStatus::UnknownTool => "unknown tool, refused",
            CallStatus::Rejected => "invented argument, sent back",
            _ if record.output.is_replay() => "replayed, not run again",
            _ => "ran",
        };
        println!("step {}: {}: {what}", record.place.step, record.call.name());
        let faults = record.output.as_text().lines().filter(|line| line.starts_with('-'));
        faults.for_each(|fault| println!("  {fault}"));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    tokio::runtime::Runtime::new()?.block_on(serve_ticket())
}

async fn serve_ticket() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let ledger = Ledger::sqlite(folder.path().join("ledger.db")).await?;
    let runner = ToolRunner::new(dispatch).ledger(ledger);
    let client = Client::scripted(script());

    let task = "Order ORD-7 came broken. Please refund it.";
    let mut tool_loop = ToolLoop::new("ticket-4711", task, ToolSet::new(), client.provider());
    loop {
        let outcome = client.run_tools(tool_loop, &runner).await;
        show(&outcome);
        match outcome.ending {
            Ending::Answered(reply) => {
                println!("answer: {}", reply.message);
                return Ok(());
            }
            Ending::Paused(paused) => {
                // This text can wait in a database, for another process to take up.
                let stored = serde_json::to_string(&paused)?;
                let mut paused: Paused = serde_json::from_str(&stored)?;
                for call in paused.pending_mut() {
                    println!("waiting for approval: {}", call.json());
                    call.approve();
                }
                tool_loop = ToolLoop::resume(paused, Grounds::new());
            }
            other => return Err(format!("{other:?}").into()),
        }
    }
}
