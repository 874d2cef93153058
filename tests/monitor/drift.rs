//! What raises an alarm, and what it says.

use crate::*;
use llm_contract::{Drift, Sensitivity};

fn alarms(baseline: &[(usize, &str)], current: &[(usize, &str)]) -> Vec<String> {
    let alarms = snapshot::<Ticket>(current).drift_from(&snapshot::<Ticket>(baseline));
    alarms.iter().map(ToString::to_string).collect()
}

const USUAL: [(usize, &str); 3] = [(400, BILLING), (400, BUG), (200, OTHER)];

#[test]
fn a_collapse_names_the_value() {
    assert_eq!(
        alarms(&USUAL, &[(3, BILLING), (2, BUG), (95, OTHER)]),
        [
            r#"collapse: "other" in `topic` rose from 20.0% of 1000 to 95.0% of 100 (effect 1.76, p < 1e-15)"#
        ]
    );
}

#[test]
fn a_shift_names_the_value_that_moved_most() {
    let alarms = alarms(&USUAL, &[(150, BILLING), (150, BUG), (200, OTHER)]);
    assert_eq!(alarms.len(), 1);
    assert!(alarms[0].starts_with(r#"shift: "other" in `topic` rose from 20.0% of 1000 to 40.0%"#));
}

#[test]
fn empty_lists_vanish() {
    let tagged = r#"{"topic": "bug", "tags": ["bug"]}"#;
    let alarms = alarms(&[(300, BUG), (700, tagged)], &[(4, BUG), (196, tagged)]);
    assert_eq!(alarms.len(), 1);
    assert!(alarms[0].starts_with("empty lists vanished: nothing in `tags` fell from 30.0%"));
}

#[test]
fn a_failure_that_the_baseline_never_had_is_found() {
    let (right, wrong) =
        (r#"{"topic": "bug", "order": "A-17"}"#, r#"{"topic": "bug", "order": "Z"}"#);
    let alarms = alarms(&[(1000, right)], &[(450, right), (50, wrong)]);
    let wanted = "shift: failed evidence at `order` rose from 0.0% of 1000 to 10.0% of 500";
    assert!(alarms.iter().any(|alarm| alarm.starts_with(wanted)), "{alarms:?}");
}

#[test]
fn little_evidence_raises_nothing() {
    assert_eq!(alarms(&USUAL, &[(3, OTHER)]), [""; 0]);
    assert_eq!(alarms(&[], &USUAL), [""; 0]);
    assert_eq!(alarms(&USUAL, &[]), [""; 0]);
}

#[test]
fn one_long_list_is_one_reply() {
    let list = |tag: &str, len| format!("[{}]", vec![format!("{tag:?}"); len].join(","));
    let usual = [(500, &*list("bug", 1)), (500, &*list("other", 1))];
    let odd = snapshot::<Vec<Topic>>(&[usual[0], usual[1], (1, &list("bug", 5000))]);
    assert_eq!(odd.drift_from(&snapshot::<Vec<Topic>>(&usual)), []);
}

#[test]
fn a_sure_change_may_be_too_small_to_matter() {
    let baseline = snapshot::<bool>(&[(50_000, "true"), (50_000, "false")]);
    let current = snapshot::<bool>(&[(52_000, "true"), (48_000, "false")]);
    assert_eq!(current.drift_from(&baseline), []);
    let keen = Sensitivity { min_effect: 0.01, ..Sensitivity::default() };
    assert_eq!(current.drift_with(&baseline, keen)[0].value, "true");
}

#[test]
fn a_collapse_under_one_label_is_not_hidden_by_the_rest() {
    let monitor = Monitor::<Ticket>::new();
    let [mail, fax] = ["mail", "fax"].map(|kind| monitor.labelled([("document", kind)]));
    (0..10).for_each(|_| observe(&mail, &USUAL));
    observe(&fax, &[(30, BILLING), (30, BUG)]);
    let baseline = monitor.take();
    (0..10).for_each(|_| observe(&mail, &USUAL));
    observe(&fax, &[(60, BUG)]);
    let [alarm] = &monitor.take().drift_from(&baseline)[..] else { panic!("not one alarm") };
    assert_eq!(
        (alarm.drift, &*alarm.labels.as_ref().unwrap()["document"]),
        (Drift::Collapse, "fax")
    );
}

#[test]
fn a_new_label_does_not_hide_a_collapse_under_an_old_one() {
    let period = |model, faxes: &[(usize, &str)]| {
        let monitor = Monitor::<Ticket>::new().labelled([("model", model)]);
        (0..10).for_each(|_| observe(&monitor.labelled([("document", "mail")]), &USUAL));
        observe(&monitor.labelled([("document", "fax")]), faxes);
        monitor.take()
    };
    let baseline = period("old", &[(30, BILLING), (30, BUG)]);
    let [alarm] = &period("new", &[(60, BUG)]).drift_from(&baseline)[..] else { panic!("not one") };
    assert!(alarm.to_string().contains(r#"100.0% of 60, under {"document": "fax"}"#), "{alarm}");
    assert_eq!(period("old", &[(60, BUG)]).drift_from(&baseline).len(), 1);
}
