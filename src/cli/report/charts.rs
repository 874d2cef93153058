//! The figures behind each plot. The page draws them with CSS alone.

use crate::{Alarm, Code, Decision, Distribution, Drift, Measure, Score, Share, Snapshot};
use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet};

const MOST_VIOLATIONS: usize = 6;

/// As CSS takes it too.
pub(super) fn percent(share: impl Borrow<f64>) -> String {
    format!("{:.1}%", share.borrow() * 100.0)
}

/// What became of some replies.
pub(super) struct Stack {
    pub name: &'static str,
    pub parts: Vec<(Decision, Share)>,
}

impl Stack {
    fn new(name: &'static str, total: u64, count: impl Fn(Decision) -> u64) -> Self {
        let parts =
            Decision::ALL.map(|decision| (decision, Share { count: count(decision), total }));
        Stack { name, parts: parts.into() }
    }

    pub fn of_snapshot(name: &'static str, snapshot: &Snapshot) -> Option<Self> {
        let outcomes = snapshot.distribution(Measure::Outcome, "")?;
        Some(Stack::new(name, outcomes.total(), |decision| outcomes.count(&decision.to_string())))
    }

    pub fn of_score(score: &Score) -> Self {
        let count =
            |decision| score.cases.iter().filter(|case| case.decision == decision).count() as u64;
        Stack::new("Regression set", score.cases.len() as u64, count)
    }

    pub fn accepted(&self) -> Share {
        self.parts[Decision::Accept as usize].1
    }
}

/// How many replies had one kind of violation.
pub(super) struct Bar {
    pub label: String,
    pub count: u64,
    /// Against the longest bar.
    pub length: f64,
}

impl Bar {
    pub fn violations_in_snapshot(snapshot: &Snapshot) -> Vec<Bar> {
        // These codes are counted again by rule or by path, which says more.
        let itemised = [Code::Invariant, Code::Evidence, Code::Abstained].map(Code::as_str);
        let violations = snapshot.distributions().into_iter().filter(|it| match it.measure() {
            Measure::Violation => !itemised.contains(&it.subject()),
            other => {
                matches!(other, Measure::BrokenRule | Measure::FailedEvidence | Measure::Abstention)
            }
        });
        Bar::top(violations.map(|it| (title(&it), it.count("yes"))))
    }

    pub fn violations_in_score(score: &Score) -> Vec<Bar> {
        let mut counts = BTreeMap::new();
        for case in &score.cases {
            let kinds = case.violations.iter().map(|it| it.rule().unwrap_or(it.code().as_str()));
            for kind in BTreeSet::from_iter(kinds) {
                *counts.entry(kind.to_owned()).or_default() += 1;
            }
        }
        Bar::top(counts.into_iter())
    }

    fn top(counts: impl Iterator<Item = (String, u64)>) -> Vec<Bar> {
        let mut counts = Vec::from_iter(counts.filter(|&(_, count)| count > 0));
        counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let most = counts.first().map_or(1, |&(_, count)| count) as f64;
        let bar = |(label, count)| Bar { label, count, length: count as f64 / most };
        counts.into_iter().take(MOST_VIOLATIONS).map(bar).collect()
    }
}

/// One distribution, beside the baseline's.
pub(super) struct Panel {
    pub title: String,
    pub alarm: Option<Drift>,
    pub rows: Vec<Row>,
}

pub(super) struct Row {
    pub label: String,
    pub now: f64,
    pub then: Option<f64>,
}

impl Panel {
    /// One for each enum and bool, those with an alarm first; and one for all nulls and empty lists.
    pub fn all(current: &Snapshot, baseline: Option<&Snapshot>, alarms: &[Alarm]) -> Vec<Panel> {
        let is_same = |one: &Distribution, other: &Distribution| {
            (one.measure(), one.subject()) == (other.measure(), other.subject())
        };
        let earlier = baseline.map_or(Vec::new(), Snapshot::distributions);
        let mut panels = Vec::new();
        let mut rates =
            Panel { title: "nulls and empty lists".into(), alarm: None, rows: Vec::new() };
        for now in current.distributions().iter().filter(|now| now.total() > 0) {
            let then = earlier.iter().find(|then| is_same(then, now) && then.total() > 0);
            let alarm =
                alarms.iter().find(|alarm| is_same(&alarm.current, now)).map(|alarm| alarm.drift);
            let row = |label, value| Row {
                label,
                now: now.share(value),
                then: then.map(|it| it.share(value)),
            };
            match now.measure() {
                Measure::Value => {
                    let gone = then.into_iter().flat_map(Distribution::counts);
                    let gone =
                        gone.filter(|(value, _)| now.counts().all(|(kept, _)| kept != *value));
                    let rows = now.counts().chain(gone).map(|(value, _)| row(value.into(), value));
                    panels.push(Panel { title: title(now), alarm, rows: rows.collect() });
                }
                Measure::Null | Measure::Empty => {
                    rates.rows.push(row(title(now), "yes"));
                    rates.alarm = rates.alarm.or(alarm);
                }
                _ => {}
            }
        }
        panels.extend(Some(rates).filter(|rates| !rates.rows.is_empty()));
        panels.sort_by_key(|panel| panel.alarm.is_none());
        panels
    }
}

fn title(distribution: &Distribution) -> String {
    distribution.title().to_string().replace('`', "")
}
