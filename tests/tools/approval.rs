use llm_contract::CallStatus::{Denied, Ok};
use llm_contract::{Approval, Cause, Ending, Grounds, Paused, RunError, ToolLoop, ToolOutcome};
use llm_contract::{ToolOutput, ToolRunner, ToolSet};
use serde_json::{Value, json};

use crate::block_on;
use crate::desk::{DONE, Desk, Reply, Rig, calls, find, new_loop, pay, statuses, told};

pub fn mail(to: &str) -> (&'static str, Value) {
    ("mail", json!({"to": to}))
}

/// The pause as it would be stored, after this decision on each call.
pub fn decided(outcome: ToolOutcome<Desk, Reply>, decide: impl FnMut(&mut Approval)) -> String {
    let Ending::Paused(mut paused) = outcome.ending else { panic!("{outcome:?}") };
    paused.pending_mut().for_each(decide);
    serde_json::to_string_pretty(&paused).unwrap()
}

pub fn resumed(stored: &str) -> ToolLoop<Desk, Reply> {
    ToolLoop::resume(serde_json::from_str(stored).unwrap(), Grounds::new())
}

#[test]
fn nothing_of_a_turn_runs_until_all_is_decided() {
    let rig = Rig::new([
        calls([find("a")]),
        calls([pay("ORD-2", 5), mail("ann"), mail("bob")]),
        DONE.into(),
    ]);
    let stored = decided(rig.run(new_loop()), |it| {
        if it.json() == r#"{"mail":{"to":"ann"}}"# {
            it.approve()
        }
    });
    let stored = decided(rig.run(resumed(&stored)), |it| it.deny("wrong person"));
    assert!(rig.effects().is_empty());

    assert_eq!(statuses(&rig.run(resumed(&stored))), [Ok, Ok, Denied]);
    assert_eq!(rig.effects()[1], Desk::Mail { to: "ann".into() });
    assert_eq!(told(&rig.model.requests()[2])[2].0["text"], "wrong person");

    let again = rig.run(resumed(&stored));
    assert_eq!(again.calls.iter().filter(|it| it.output.is_replay()).count(), 2);
    assert!(rig.effects().is_empty());
}

#[test]
fn an_approval_covers_those_arguments_only() {
    let rig = Rig::new([calls([mail("ann")]), calls([mail("ann")]), calls([mail("eve")])]);
    let stored = decided(rig.run(new_loop()), Approval::approve);
    let altered = stored.replace(r#""{\"to\":\"ann\"}""#, r#""{\"to\":\"bob\"}""#);
    decided(rig.run(resumed(&altered)), |it| assert!(it.json().contains("bob")));
    decided(rig.run(resumed(&stored)), |it| assert!(it.json().contains("eve")));
    assert_eq!(rig.effects(), [Desk::Mail { to: "ann".into() }]);
}

#[test]
fn a_review_rule_asks_for_approval_and_is_never_told() {
    let rig = Rig::new([calls([pay("ORD-1", 950)]), calls([pay("ORD-1", 951)])]);
    let stored = decided(rig.run(new_loop()), |it| {
        assert!(it.reasons()[0].contains("large refunds need a manager"));
        it.approve()
    });
    decided(rig.run(resumed(&stored)), |it| assert!(it.json().contains("951")));
    assert_eq!(rig.effects(), [Desk::Refund { order: "ORD-1".into(), cents: 950 }]);
    assert!(!serde_json::to_string(&rig.model.requests()).unwrap().contains("manager"));
}

#[test]
fn an_answer_rejected_before_a_pause_still_binds_after_it() {
    let flawed = r#"{"order":"ORD-1","extra":1}"#;
    let rig = Rig::new([flawed.into(), calls([mail("ann")]), DONE.into()]);
    let outcome = rig.run(resumed(&decided(rig.run(new_loop()), Approval::approve)));
    assert!(
        matches!(outcome.ending, Ending::Unanswered(it) if matches!(it.cause(), Cause::ChangedFact(_)))
    );
}

#[test]
fn the_runner_refuses_a_call_without_its_approval() {
    let call = ToolSet::<Desk>::new().call("mail", r#"{"to":"ann"}"#, &Grounds::new()).unwrap();
    let runner = ToolRunner::new(async |_, _| ToolOutput::text("sent"));
    assert!(matches!(block_on(runner.run("scope", call)), Err(RunError::NotApproved("mail"))));
}

#[test]
fn a_pause_stored_in_format_1_resumes() {
    let (stored, rig) = (include_str!("paused-v1.json"), Rig::new([DONE.into()]));
    assert!(matches!(rig.run(resumed(stored)).ending, Ending::Answered(_)));
    assert_eq!(rig.effects(), [Desk::Refund { order: "ORD-2".into(), cents: 950 }]);
    let newer = stored.replacen(r#""version": "1""#, r#""version": "2""#, 1);
    assert!(serde_json::from_str::<Paused>(&newer).is_err());
}
