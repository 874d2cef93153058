//! Two runs of one set, side by side.

use super::{Score, Share};
use crate::text::inert;
use serde::Serialize;
use std::collections::HashMap;
use std::fmt;

/// What changed between two runs. Cases are paired by id.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// The cases that pass now and did not before.
    pub fixed: Vec<String>,
    /// The cases that passed before and do not now.
    pub broken: Vec<String>,
    /// How often two equally good runs would split so unevenly between those: McNemar's exact test.
    pub p_value: f64,
    /// The three headline figures, and each field whose accuracy changed: its name, before, and now.
    pub figures: Vec<(String, Share, Share)>,
}

impl Score {
    /// What has changed since an earlier run, such as one with another prompt or model.
    pub fn compare(&self, earlier: &Score) -> Comparison {
        let before: HashMap<_, _> =
            earlier.cases.iter().map(|case| (&case.id, case.passed)).collect();
        let turned = |passed: bool| -> Vec<_> {
            let now = self.cases.iter().filter(|case| case.passed == Some(passed));
            let changed = now.filter(|case| before.get(&case.id) == Some(&Some(!passed)));
            changed.map(|case| case.id.clone()).collect()
        };
        let (fixed, broken) = (turned(true), turned(false));
        let headlines = earlier.headlines().into_iter().zip(self.headlines());
        let headlines = headlines.map(|((name, before), (_, now))| (name.into(), before, now));
        let fields = self.fields.iter().filter_map(|(field, &now)| {
            let before = *earlier.fields.get(field)?;
            (before != now).then(|| (field.clone(), before, now))
        });
        let p_value = sign_test(fixed.len(), broken.len());
        Comparison { fixed, broken, p_value, figures: headlines.chain(fields).collect() }
    }
}

/// Two-sided, and summed from logarithms so that large counts do not underflow.
fn sign_test(ups: usize, downs: usize) -> f64 {
    let trials = (ups + downs) as f64;
    let mut ln_term = -trials * std::f64::consts::LN_2;
    let mut tail = 0.0;
    for count in (0..=ups.min(downs)).map(|count| count as f64) {
        tail += ln_term.exp();
        ln_term += ((trials - count) / (count + 1.0)).ln();
    }
    (2.0 * tail).min(1.0)
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.figures.iter().map(|(name, ..)| name.chars().count()).max().unwrap_or(0);
        let percent =
            |share: &Share| share.value().map_or("none".into(), |it| format!("{:.1}%", it * 100.0));
        writeln!(f, "against the earlier run")?;
        for (name, before, now) in &self.figures {
            writeln!(f, "  {:width$}  {:>6} -> {:>6}", inert(name), percent(before), percent(now))?;
        }
        for (name, cases) in [("fixed", &self.fixed), ("broken", &self.broken)] {
            if !cases.is_empty() {
                writeln!(f, "  {name}: {}", inert(&cases.join(", ")))?;
            }
        }
        let reading = if self.p_value < 0.05 { "more than chance" } else { "which may be chance" };
        let (fixed, broken) = (self.fixed.len(), self.broken.len());
        writeln!(f, "  {fixed} fixed and {broken} broken, {reading} (p = {:.3})", self.p_value)
    }
}
