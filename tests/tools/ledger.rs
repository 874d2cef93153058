use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use llm_contract::{CallStatus, Ledger, LedgerError, RunError, ToolOutput, ToolRunner};
use serde_json::json;

use crate::desk::refund;
use crate::store::{Store, execute, on_both, open};

const NOW: Duration = Duration::ZERO;
const HOUR: Duration = Duration::from_secs(3600);

on_both!(
    a_repeat_is_replayed,
    nothing_happened_frees_the_key,
    an_unknown_outcome_waits_for_a_person,
    only_finished_calls_expire,
    a_ledger_in_format_1_is_read,
    nothing_runs_when_the_ledger_fails
);

/// Refunds by a tool that gives `output`, or hangs. Also says whether the tool ran.
async fn run(ledger: &Ledger, cents: u32, output: Option<ToolOutput>) -> (ToolOutput, bool) {
    let ran = AtomicBool::new(false);
    let runner = ToolRunner::new(async |_, key| {
        assert_eq!(key, refund(cents).key("scope"));
        ran.store(true, Relaxed);
        if let Some(output) = &output { output.clone() } else { std::future::pending().await }
    });
    let runner = runner.ledger(ledger.clone()).timeout(Duration::from_millis(10));
    (runner.run("scope", refund(cents)).await.unwrap(), ran.load(Relaxed))
}

fn done() -> Option<ToolOutput> {
    Some(ToolOutput::json(json!({"id": 7})).with_text("done\0"))
}

async fn a_repeat_is_replayed(store: &Store) {
    for (cents, first) in [(1, done().unwrap()), (2, ToolOutput::error("half done"))] {
        assert_eq!(
            run(&store.ledger().await, cents, Some(first.clone())).await,
            (first.clone(), true)
        );
        assert_eq!(run(&store.ledger().await, cents, done()).await, (first.replayed(), false));
    }
}

async fn nothing_happened_frees_the_key(store: &Store) {
    let ledger = store.ledger().await;
    assert!(run(&ledger, 1, Some(ToolOutput::error("busy").nothing_happened())).await.1);
    assert_eq!(run(&ledger, 1, done()).await, (done().unwrap(), true));
}

async fn an_unknown_outcome_waits_for_a_person(store: &Store) {
    let ledger = store.ledger().await;
    for (cents, output) in [(1, None), (2, Some(ToolOutput::unknown()))] {
        assert_eq!(run(&ledger, cents, output).await, (ToolOutput::unknown(), true));
        assert_eq!(run(&ledger, cents, done()).await, (ToolOutput::unknown(), false));
    }
    assert!(ledger.unsettled(HOUR).await.unwrap().is_empty());
    let [one, two] = &ledger.unsettled(NOW).await.unwrap()[..] else { panic!() };
    assert_eq!((&*one.scope, &*one.tool, &*one.json), ("scope", "refund", refund(1).json()));

    assert!(ledger.settle(one, &done().unwrap()).await.unwrap());
    assert!(!ledger.settle(one, &ToolOutput::empty().nothing_happened()).await.unwrap());
    assert_eq!(run(&ledger, 1, None).await, (done().unwrap().replayed(), false));

    let nothing = ToolOutput::empty().nothing_happened();
    assert!(ledger.settle(two, &nothing).await.unwrap());
    assert!(run(&ledger, 2, None).await.1);
    assert!(!ledger.settle(two, &nothing).await.unwrap(), "that word was on the earlier run");
}

async fn only_finished_calls_expire(store: &Store) {
    let ledger = store.ledger().await;
    _ = (run(&ledger, 1, done()).await, run(&ledger, 2, None).await);
    assert_eq!(ledger.expire(Duration::MAX).await.unwrap() + ledger.expire(HOUR).await.unwrap(), 0);
    assert_eq!(ledger.expire(NOW).await.unwrap(), 1);
    assert!(run(&ledger, 1, done()).await.1 && !run(&ledger, 2, done()).await.1);
}

async fn a_ledger_in_format_1_is_read(store: &Store) {
    execute(&store.address, include_str!("ledger-v1.sql")).await;
    let ledger = store.ledger().await;
    let stored = ToolOutput::json(json!({"id": 7})).with_text("done").answered_by("bank");
    assert_eq!(run(&ledger, 1, done()).await, (stored.replayed(), false));
    assert_eq!(run(&ledger, 2, done()).await.0.status(), CallStatus::Unknown);

    execute(&store.address, "INSERT INTO llm_contract_version VALUES (99)").await;
    assert!(matches!(open(&store.address).await, Err(LedgerError::NewerFormat(99))));
}

async fn nothing_runs_when_the_ledger_fails(store: &Store) {
    let runner = ToolRunner::new(async |_, _| panic!("ran")).ledger(store.ledger().await);
    execute(&store.address, "DROP TABLE llm_contract_calls").await;
    assert!(matches!(runner.run("scope", refund(1)).await, Err(RunError::Ledger(_))));
}

#[test]
fn a_file_that_is_no_ledger_is_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "some notes\n".repeat(100);
    std::fs::write(&file, &text).unwrap();
    let error = crate::block_on(Ledger::sqlite(&file)).unwrap_err().to_string();
    assert!(error.contains("not a database"), "{error}");
    assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
    assert!(crate::block_on(Ledger::sqlite("")).is_err());
}
