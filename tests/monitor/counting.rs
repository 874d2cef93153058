//! What is counted, and under which name.

use crate::*;
use llm_contract::{Measure, Violation};
use std::collections::BTreeMap;

/// Each distribution on a line, without its zeros.
fn lines(snapshot: &Snapshot) -> Vec<String> {
    let line = |it: &llm_contract::Distribution| {
        let counts = it.counts().filter(|&(_, count)| count > 0);
        let counts: Vec<_> = counts.map(|(value, count)| format!("{count} {value}")).collect();
        format!("{}: {}", it.title(), counts.join(", "))
    };
    snapshot.distributions().iter().map(line).collect()
}

#[test]
fn accepted_and_rejected_replies_are_counted() {
    let snapshot = snapshot::<Ticket>(&[
        (4, r#"{"topic": "bug", "tags": ["bug", "other"], "order": "A-17"}"#),
        (3, r#"{"topic": "unknown", "tags": ["unknown", "unknown", "bug"]}"#),
        (2, r#"{"topic": "billing", "order": "B-99"}"#),
        (1, "Sorry."),
    ]);
    assert_eq!(
        lines(&snapshot),
        [
            "outcomes: 4 accept, 3 retry, 3 review",
            "`topic`: 2 billing, 4 bug, 3 unknown",
            "nothing in `tags`: 2 yes, 7 no",
            "`tags[]`: 7 bug, 4 other, 6 unknown",
            "null at `order`: 3 yes, 6 no",
            "abstention at `tags[]`: 3 yes, 7 no",
            "abstention at `topic`: 3 yes, 7 no",
            "failed evidence at `order`: 2 yes, 8 no",
            "broken rule `few_tags`: 3 yes, 7 no",
            "violation `abstained`: 3 yes, 7 no",
            "violation `evidence`: 2 yes, 8 no",
            "violation `invariant`: 3 yes, 7 no",
            "violation `no_json`: 1 yes, 9 no",
        ]
    );
    assert_eq!(snapshot.distribution(Measure::BrokenRule, "few_tags").unwrap().rate(), Some(0.3));
}

#[derive(LlmContract)]
struct Everything {
    #[serde(skip)]
    skipped: bool,
    #[contract(serde)]
    foreign: bool,
    #[enum_closed("late", "lost")]
    cited: Cited<String>,
    #[serde(flatten)]
    flat: Flat,
    pair: (u8, Box<bool>),
    flags: BTreeMap<String, bool>,
    steps: Vec<Step>,
    any: serde_json::Value,
}

#[derive(LlmContract)]
struct Flat {
    inner: Wrapper,
}

#[derive(LlmContract)]
struct Wrapper(bool);

#[derive(LlmContract)]
#[serde(tag = "do")]
enum Step {
    Pay { sum: u8, now: bool },
    Group { now: bool, steps: Vec<Step> },
}

#[test]
fn every_shape_is_counted_at_its_own_place() {
    let reply = r#"{"foreign": true, "cited": {"quote": "is late", "value": "late"}, "inner": true,
        "pair": [1, false], "flags": {"ann": true, "bo": true}, "any": [true], "steps": [
        {"do": "Group", "now": false, "steps": [{"do": "Pay", "sum": 1, "now": true}]}]}"#;
    assert_eq!(
        lines(&snapshot::<Everything>(&[(1, reply)])),
        [
            "outcomes: 1 accept",
            "`cited.value`: 1 late",
            "`inner`: 1 true",
            "`pair[1]`: 1 false",
            "nothing in `flags`: 1 no",
            "`flags.*`: 2 true",
            "nothing in `steps`: 1 no",
            "`steps[]`: 1 Pay, 1 Group",
            "`steps[](Pay).now`: 1 true",
            "`steps[](Group).now`: 1 false",
            "nothing in `steps[](Group).steps`: 1 no",
        ]
    );
}

#[derive(LlmContract)]
struct Tree {
    by_name: BTreeMap<String, Topic>,
    more: Option<Box<Tree>>,
}

#[test]
fn paths_are_bounded_and_hold_no_text_of_a_reply() {
    let monitor = Monitor::<Tree>::new();
    let mut reply = String::from(r#"{"by_name": {"SECRET": "unknown"}}"#);
    for _ in 0..20 {
        let outcome = Tree::from_reply(&reply);
        monitor.observe(&outcome);
        let mut review = outcome.err().unwrap().review().unwrap();
        review.correct("by_name.SECRET", "SECRET").correct("more.SECRET", 1);
        monitor.observe_review(&review);
        reply = format!(r#"{{"by_name": {{}}, "more": {reply}}}"#);
    }
    monitor.observe(&Tree::from_reply(r#"{"SECRET": "SECRET"}"#));
    let snapshot = monitor.snapshot();
    assert!(!serde_json::to_string(&snapshot).unwrap().contains("SECRET"));
    let count = |measure, path| snapshot.distribution(measure, path).unwrap().count("yes");
    assert_eq!(count(Measure::Abstention, "by_name.*"), 20);
    assert_eq!(
        (count(Measure::Correction, "by_name.*"), count(Measure::Correction, "more")),
        (20, 20)
    );
}

#[test]
fn corrections_are_a_share_of_reviews() {
    let monitor = Monitor::<Ticket>::new();
    let mut review = Ticket::from_reply(r#"{"topic": "unknown"}"#).err().unwrap().review().unwrap();
    (0..3).for_each(|_| monitor.observe_review(&review));
    monitor.observe_review(review.correct("topic", "other").correct("topic", "bug"));
    let corrections = monitor.snapshot().distribution(Measure::Correction, "topic").unwrap();
    assert_eq!(corrections.rate(), Some(0.25));
}

#[test]
fn memory_is_fixed_whatever_the_labels_and_custom_rules() {
    let monitor = Monitor::<Topic>::new();
    for n in 0..2000 {
        let valid = Valid::new(Topic::Bug).ok().unwrap();
        let outcome = valid.unless([Violation::custom(format!("rule {n}"), "no")]);
        monitor.labelled([("user", n.to_string())]).observe(&outcome);
    }
    let snapshot = monitor.take();
    assert_eq!((snapshot.replies(), snapshot.labels().count()), (2000, 257));
    let overflow = snapshot.only("overflow", "true");
    assert_eq!(overflow.replies(), 2000 - 256);
    assert!(overflow.distributions().len() < 1100);

    observe(&monitor.labelled([("user", "new")]), &[(1, r#""bug""#)]);
    assert_eq!(monitor.snapshot().only("user", "new").replies(), 1, "taking makes room again");
}

#[test]
fn no_reply_is_lost_between_threads_and_takes() {
    let monitor = Monitor::<Ticket>::new();
    let mut all = monitor.take();
    std::thread::scope(|scope| {
        let work = || (0..200).for_each(|_| observe(&monitor.labelled([("a", "b")]), &[(5, BUG)]));
        let threads: Vec<_> = (0..20).map(|_| scope.spawn(work)).collect();
        while !threads.iter().all(|thread| thread.is_finished()) {
            all.merge(&monitor.take()).unwrap();
        }
    });
    all.merge(&monitor.take()).unwrap();
    assert_eq!(all.distribution(Measure::Value, "topic").unwrap().count("bug"), 20_000);
    assert_eq!(monitor.snapshot().replies(), 0);
}

#[test]
fn a_task_counts_as_it_ended() {
    use llm_contract::{Measure, ScriptedModel, ScriptedReply};
    let monitor = Monitor::<Ticket>::new();
    let refused_key = ScriptedReply::Error(401, "no key".into());
    for script in [vec!["?".into(), BUG.into()], vec!["?".into(); 2], vec![refused_key]] {
        monitor.observe_task(&ScriptedModel::new(script).run::<Ticket>("Export hangs.").result);
    }
    let outcomes = monitor.snapshot().distribution(Measure::Outcome, "").unwrap();
    assert_eq!((outcomes.total(), outcomes.count("accept"), outcomes.count("fail")), (2, 1, 1));
}
