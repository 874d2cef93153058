//! Storing snapshots, and adding them up.

use crate::*;

/// Written by the first release. Later ones must open it as it is.
const FIXTURE: &str = include_str!("snapshot-v1.json");

fn recorded() -> Snapshot {
    let monitor = Monitor::<Ticket>::new();
    observe(&monitor, &[(3, BUG), (1, r#"{"topic": "unknown", "tags": ["bug", "bug"]}"#)]);
    observe(&monitor.labelled([("model", "small")]), &[(2, BILLING), (1, "{")]);
    monitor.snapshot()
}

#[test]
fn the_first_format_opens() {
    assert_eq!(serde_json::from_str::<Snapshot>(FIXTURE).unwrap(), recorded());
}

#[test]
fn a_later_format_is_refused_by_name() {
    let later = FIXTURE.replace("\"format\": 1", "\"format\": 2");
    let error = serde_json::from_str::<Snapshot>(&later).unwrap_err().to_string();
    assert!(error.contains("has format 2"), "{error}");
}

#[test]
fn machines_add_up_to_what_one_would_count() {
    let replies = [(5, BUG), (2, r#"{"topic": "unknown", "tags": ["bug", "bug"]}"#), (1, "{")];
    let mut sum = snapshot::<Ticket>(&[]);
    for reply in replies {
        let stored = serde_json::to_string(&snapshot::<Ticket>(&[reply])).unwrap();
        sum.merge(&serde_json::from_str(&stored).unwrap()).unwrap();
    }
    assert_eq!(sum, snapshot::<Ticket>(&replies));
}

#[test]
fn different_contracts_do_not_add_up() {
    let error = recorded().merge(&snapshot::<Topic>(&[])).unwrap_err().to_string();
    assert!(error.starts_with("a snapshot of Topic version"), "{error}");
}

#[test]
fn absurd_counts_do_not_panic() {
    let huge = FIXTURE.replace(": 3,", &format!(": {},", u64::MAX)).replace(": 4,", ": 0,");
    let mut snapshot: Snapshot = serde_json::from_str(&huge).unwrap();
    snapshot.merge(&snapshot.clone()).unwrap();
    assert_eq!(snapshot.replies(), u64::MAX);
    assert!(snapshot.drift_from(&recorded()).iter().all(|alarm| alarm.effect.is_finite()));
}
