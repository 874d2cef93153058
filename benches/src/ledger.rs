//! How many calls a second pass through the ledger. `.ci/postgres` starts a server to run it beside.

use crate::race::heading;
use futures_util::future::join_all;
use llm_contract::{Ledger, ToolOutput, ToolRunner, ToolSet, prelude::*};
use std::time::Instant;

const CALLS: usize = 2000;

#[derive(LlmContract)]
enum Tool {
    Refund { order: usize },
}

pub fn calls_a_second(row: &str) {
    heading(&["database", "calls at once", "first runs a second", "replays a second"]);
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let folder = tempfile::tempdir().unwrap();
        if "SQLite".contains(row) {
            measure("SQLite", Ledger::sqlite(folder.path().join("ledger.db")).await.unwrap()).await;
        }
        match std::env::var("LLM_CONTRACT_POSTGRES") {
            _ if !"PostgreSQL".contains(row) => {}
            Ok(url) => measure("PostgreSQL", Ledger::postgres(&url).await.unwrap()).await,
            Err(_) => println!("| PostgreSQL | not run: LLM_CONTRACT_POSTGRES is not set | | |"),
        }
    });
}

async fn measure(database: &str, ledger: Ledger) {
    let runner = ToolRunner::new(async |_, _| ToolOutput::text("done")).ledger(ledger);
    let tools = ToolSet::<Tool>::new();
    for at_once in [1, 8] {
        let scope = fastrand::u64(..).to_string();
        let rate = async |is_replay| {
            let lane = async |first| {
                for order in (first..CALLS).step_by(at_once) {
                    let call =
                        tools.call("Refund", &format!(r#"{{"order":{order}}}"#), &Grounds::new());
                    let output = runner.run(&scope, call.unwrap()).await.unwrap();
                    assert_eq!(output.is_replay(), is_replay);
                }
            };
            let start = Instant::now();
            join_all((0..at_once).map(lane)).await;
            CALLS as f64 / start.elapsed().as_secs_f64()
        };
        println!("| {database} | {at_once} | {:.0} | {:.0} |", rate(false).await, rate(true).await);
    }
}
