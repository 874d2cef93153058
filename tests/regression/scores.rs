use crate::invoice::Invoice;
use crate::ticket::Ticket;
use crate::{file, score, take, ticket};
use llm_contract::{Decision, RegressionSet, Score, Share, Thresholds};
use serde_json::{Value, json};

fn expecting(category: &str) -> Value {
    json!({"equals": {"category": category}})
}

fn mixed() -> Score {
    let mut urgent = ticket("abuse");
    urgent["priority"] = 9.into();
    let cases = [
        (expecting("bug"), ticket("bug")),
        (expecting("bug"), ticket("billing")),
        (expecting("abuse"), urgent),
        (expecting("abuse"), ticket("spam")),
        (json!({}), ticket("bug")),
    ];
    score::<Ticket>(&cases).unwrap()
}

#[test]
fn each_share_has_the_right_cases_under_it() {
    let score = mixed();
    assert_eq!(score.passed, Share { count: 2, total: 4 });
    assert_eq!(score.accepted, Share { count: 3, total: 5 });
    assert_eq!(score.wrongly_accepted, Share { count: 1, total: 2 });
    assert_eq!(score.fields["category"], Share { count: 2, total: 4 });
    let pairs = [("bug", "bug"), ("bug", "billing"), ("abuse", "(nothing)"), ("billing", "bug")];
    assert_eq!(
        pairs.map(|(expected, found)| score.confusions["category"].count(expected, found)),
        [1, 1, 1, 0]
    );
    assert_eq!(score.cases[3].decision, Decision::Retry);
    assert!(!format!("{score:?} {:?}", score.cases).contains("billing"));
}

#[test]
fn thresholds_fail_closed() {
    let shortfalls = |thresholds| mixed().shortfalls(&thresholds).len();
    let met = Thresholds::new()
        .min_passed(0.5)
        .min_accepted(0.6)
        .max_wrong(0.5)
        .min_field("category", 0.5);
    assert_eq!((shortfalls(met.clone()), shortfalls(met.by_interval())), (0, 4));
    assert_eq!(shortfalls(Thresholds::new()), 1);
    assert_eq!(shortfalls(Thresholds::new().max_wrong(5.0).min_passed(-1.0)), 2);
    assert_eq!(shortfalls(Thresholds::new().min_field("categroy", 0.0)), 1);
    assert_eq!(shortfalls(Thresholds::new().max_wrong(f64::NAN)), 1);
}

#[test]
#[should_panic = "category: expected \"bug\", found \"billing\""]
fn a_failed_assertion_shows_the_cases() {
    mixed().assert(&Thresholds::new().max_wrong(0.1));
}

/// For each count, the ends are the shares from which it lies 1.96 standard errors away.
#[test]
fn intervals_are_wilsons() {
    for (count, total) in [(1, 2), (9, 12), (81, 263), (1, 100_000)] {
        let share = Share { count, total };
        for end in <[f64; 2]>::from(share.interval().into_inner()) {
            let errors =
                (share.value().unwrap() - end).abs() / (end * (1.0 - end) / total as f64).sqrt();
            assert!((errors - 1.96).abs() < 1e-3, "{share}");
        }
    }
    assert_eq!(Share { count: 0, total: 20 }.to_string(), "0.0% (0 of 20; 0.0% to 16.1%)");
}

#[test]
fn runs_are_compared_case_by_case() {
    let run = |right: std::ops::Range<usize>| {
        let case =
            |id| (expecting("bug"), ticket(if right.contains(&id) { "bug" } else { "abuse" }));
        score::<Ticket>(&Vec::from_iter((0..12).map(case))).unwrap()
    };
    let comparison = run(1..11).compare(&run(0..2));
    assert_eq!((comparison.fixed.len(), &comparison.broken[..]), (9, &["0".to_owned()][..]));
    assert!((comparison.p_value - 22.0 / 1024.0).abs() < 1e-12);
    assert_eq!(run(0..2).compare(&run(0..2)).p_value, 1.0);
}

#[test]
fn a_replay_keeps_the_retry_loops_guards() {
    let input = "Acme, issued 4 March 2026. Paper 80.00, toner 40.00. Total 120.00";
    let reply = |quote: &str, total: u8| {
        json!({
            "vendor": "Acme", "issued": {"quote": "4 March 2026", "value": "2026-03-04"},
            "lines": [{"quote": "Paper 80.00", "amount": 80}], "total": {"quote": quote, "value": total},
            "currency": "EUR", "status": "open",
        })
    };
    let set = RegressionSet::open(file(".jsonl", json!({"id": "a", "input": input}).to_string()))
        .unwrap();
    let gamed = take("a", &[&reply("Total 120.00", 120), &reply("Paper 80.00", 80)]);
    let case = set.replay::<Invoice>(file("", gamed)).unwrap().cases.remove(0);
    assert_eq!((case.decision, case.attempts), (Decision::Review, 2));
    assert!(case.cause.unwrap().contains("total"));
}
