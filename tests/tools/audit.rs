use std::fmt::{Debug, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use llm_contract::{Approval, Grounds, ToolRunner, ToolSet};
use serde_json::json;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber, field::Field};

use crate::approval::{decided, mail, resumed};
use crate::block_on;
use crate::desk::{DONE, Desk, Rig, calls, find, new_loop, pay};

/// Keeps this library's events, each as a line.
struct Lines(Arc<Mutex<Vec<String>>>);

impl Subscriber for Lines {
    fn enabled(&self, metadata: &Metadata) -> bool {
        metadata.target() == "llm_contract::tools"
    }

    fn event(&self, event: &Event) {
        let mut line = String::new();
        event
            .record(&mut |field: &Field, value: &dyn Debug| _ = write!(line, "{field}={value:?} "));
        self.0.lock().unwrap().push(line);
    }

    fn new_span(&self, _: &Attributes) -> Id {
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, _: &Record) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn enter(&self, _: &Id) {}
    fn exit(&self, _: &Id) {}
}

fn trail(shows_contents: bool) -> (Vec<String>, String) {
    let first = calls([("private_name", json!({})), find("private words"), pay("ORD-1", 5)]);
    let mut rig = Rig::new([first, calls([("mail", json!({"to": "private"}))])]);
    rig.shows_contents = shows_contents;
    let (lines, outcome) = logged(|| rig.run(new_loop()));
    (lines, format!("{outcome:?}"))
}

fn logged<R>(work: impl FnOnce() -> R) -> (Vec<String>, R) {
    let lines = Arc::<Mutex<_>>::default();
    // With one subscriber alone, tracing would cache the lack of one on another test's thread.
    let _second = tracing::Dispatch::new(Lines(Arc::default()));
    let outcome = tracing::subscriber::with_default(Lines(lines.clone()), work);
    (lines.lock().unwrap().clone(), outcome)
}

#[test]
fn each_call_leaves_an_event_with_user_text_only_on_request() {
    let (lines, outcome) = trail(false);
    let expected = [
        [r#"outcome="unknown_tool""#, "place=1.0"],
        [r#"tool="find" outcome="ok""#, "duration_ms="],
        [r#"tool="refund" outcome="ok""#, "place=1.2 key="],
        [r#"tool="mail""#, "awaiting_approval"],
    ];
    assert_eq!(lines.len(), expected.len(), "{lines:?}");
    for (line, parts) in lines.iter().zip(expected) {
        assert!(parts.iter().all(|part| line.contains(part)), "{line}");
        assert!(line.contains(r#"scope="ticket""#), "{line}");
    }
    let logged = lines.concat() + &outcome;
    assert!(!logged.contains("private") && !logged.contains("ORD"), "{logged}");

    let logged = trail(true).0.concat();
    assert!(["private_name", "private words", "ORD-2"].iter().all(|it| logged.contains(it)));
}

fn assert_lines<const N: usize>(lines: &[String], expected: [&[&str]; N]) {
    assert_eq!(lines.len(), N, "{lines:?}");
    for (line, parts) in lines.iter().zip(expected) {
        assert!(parts.iter().all(|part| line.contains(part)), "{line}");
    }
}

#[test]
fn calls_that_the_end_keeps_from_running_leave_events() {
    for (steps, cause) in [(1, "steps"), (2, "abstained")] {
        let rig = Rig::new([calls([("nope", json!({})), ("unsure", json!({}))])]);
        let (lines, _) = logged(|| rig.run(new_loop().max_steps(steps)));
        let unsure = [r#"tool="unsure" outcome="rejected""#, "place=1.1", cause];
        assert_lines(&lines, [&["unknown_tool", "place=1.0"], &unsure]);
    }
}

#[test]
fn an_approval_is_logged() {
    let rig = Rig::new([calls([mail("ann"), pay("ORD-1", 5)]), DONE.into()]);
    let stored = decided(rig.run(new_loop()), Approval::approve);
    assert_lines(
        &logged(|| rig.run(resumed(&stored))).0,
        [&["approved=true"], &["approved=false"]],
    );
}

#[test]
fn a_panic_or_a_cancellation_leaves_an_event() {
    for panics in [true, false] {
        let runner = ToolRunner::<Desk>::new(move |_, _| async move {
            assert!(!panics);
            std::future::pending().await
        });
        let call = ToolSet::new().call("time", "{}", &Grounds::new()).unwrap();
        let run = async {
            tokio::time::timeout(Duration::from_millis(5), runner.run("ticket", call)).await
        };
        let (lines, _) = logged(|| catch_unwind(AssertUnwindSafe(|| block_on(run))));
        assert_lines(&lines, [&[r#"tool="time" outcome="interrupted""#]]);
    }
}
