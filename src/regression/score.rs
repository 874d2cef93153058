//! How a run of a regression set went.

use super::replay::Answer;
use super::{Case, Decision, Miss, Share};
use crate::shape::Shape;
use crate::text::inert;
use crate::{Evidence, Fingerprint, LlmContract, Violation};
use serde::{Serialize, Serializer};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt;

/// How a run of a regression set went. `Display` gives all of it as text, and quotes the answers.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The name of the contract.
    pub contract: String,
    /// Its version.
    pub version: u32,
    /// Its fingerprint.
    pub fingerprint: Fingerprint,
    /// The cases that met all their expectations, of those that have any.
    pub passed: Share,
    /// The cases that were accepted, and so would be acted on with no one looking.
    pub accepted: Share,
    /// The accepted cases that missed an expectation, of those that have any.
    pub wrongly_accepted: Share,
    /// The cases that met their expectations of each field, as in `lines[].amount`. Drafts count too.
    pub fields: BTreeMap<String, Share>,
    /// What was expected and what was found, for each enum and bool.
    pub confusions: BTreeMap<String, Confusion>,
    /// Each case, in the set's order.
    pub cases: Vec<CaseScore>,
}

/// How one case went.
#[derive(Clone, Serialize)]
#[non_exhaustive]
pub struct CaseScore {
    /// The id of the case.
    pub id: String,
    /// What became of it.
    #[serde(rename = "action")]
    pub decision: Decision,
    /// Whether it met all its expectations. `None` if it has none.
    pub passed: Option<bool>,
    /// Those that it did not meet.
    pub misses: Vec<Miss>,
    /// How many replies it took.
    pub attempts: usize,
    /// Why the retry loop gave up, where the violations do not say it.
    pub cause: Option<String>,
    /// What was wrong in the end.
    #[serde(serialize_with = "as_displayed")]
    pub violations: Vec<Violation>,
    /// The accepted value, or the draft.
    pub value: Option<Value>,
    /// Where its evidence was found.
    #[serde(skip)]
    pub evidence: Vec<Evidence>,
}

fn as_displayed<S: Serializer>(violations: &[Violation], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(violations.iter().map(Violation::to_string))
}

/// How often each value of an enum was taken for each other.
#[derive(Clone, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Confusion {
    /// The enum's values, then any other that was met, such as `null`.
    pub values: Vec<String>,
    /// By the value expected, then by the value found.
    pub counts: BTreeMap<String, BTreeMap<String, u64>>,
}

impl Confusion {
    /// How often one value was found where another, or the same, was expected.
    pub fn count(&self, expected: &str, found: &str) -> u64 {
        self.counts.get(expected).and_then(|row| row.get(found)).copied().unwrap_or(0)
    }

    /// The values that were expected, and those that were expected or found.
    pub(crate) fn axes(&self) -> (Vec<&str>, Vec<&str>) {
        let values = self.values.iter().map(String::as_str);
        let is_expected = |value: &&str| self.counts.contains_key(*value);
        let is_met = |value: &&str| {
            is_expected(value) || self.counts.values().any(|row| row.contains_key(*value))
        };
        (values.clone().filter(is_expected).collect(), values.filter(is_met).collect())
    }

    fn add(&mut self, values: &[&str], expected: String, found: String) {
        if self.values.is_empty() {
            self.values.extend(values.iter().map(|&value| value.into()));
        }
        for value in [&expected, &found] {
            if !self.values.contains(value) {
                self.values.push(value.clone());
            }
        }
        *self.counts.entry(expected).or_default().entry(found).or_default() += 1;
    }
}

impl Score {
    pub(super) fn new<T: LlmContract>() -> Self {
        let (contract, version) = T::SHAPE.title();
        let (passed, accepted, wrongly_accepted, fields, confusions, cases) = Default::default();
        let fingerprint = T::fingerprint();
        Score {
            contract,
            version,
            fingerprint,
            passed,
            accepted,
            wrongly_accepted,
            fields,
            confusions,
            cases,
        }
    }

    pub(super) fn add(&mut self, case: &Case, shape: &'static Shape, answer: Answer) {
        let Answer { decision, value, violations, evidence, cause, attempts } = answer;
        let other_action = case.expect.action.filter(|&expected| expected != decision);
        let mut misses = Vec::from_iter(other_action.map(|expected| Miss {
            path: None,
            expected: expected.to_string(),
            found: decision.to_string(),
        }));
        // A case counts once for a field, since the items of one list are not independent trials.
        let mut fields = BTreeMap::new();
        for property in case.expect.properties() {
            let mark = property.mark(shape, value.as_ref());
            if let Some((values, expected, found)) = mark.choice {
                self.confusions
                    .entry(mark.field.clone())
                    .or_default()
                    .add(&values, expected, found);
            }
            *fields.entry(mark.field).or_insert(true) &= mark.miss.is_none();
            misses.extend(mark.miss);
        }
        let has_expectations = case.expect.action.is_some() || !fields.is_empty();
        for (field, is_right) in fields {
            self.fields.entry(field).or_default().add(is_right);
        }
        let passed = has_expectations.then_some(misses.is_empty());
        self.accepted.add(decision == Decision::Accept);
        if let Some(passed) = passed {
            self.passed.add(passed);
            if decision == Decision::Accept {
                self.wrongly_accepted.add(!passed);
            }
        }
        let id = case.id.clone();
        self.cases.push(CaseScore {
            id,
            decision,
            passed,
            misses,
            attempts,
            cause,
            violations,
            value,
            evidence,
        });
    }

    /// The three figures that sum a run up, each under its name.
    pub(crate) fn headlines(&self) -> [(&'static str, Share); 3] {
        [
            ("passed", self.passed),
            ("accepted", self.accepted),
            ("wrongly accepted", self.wrongly_accepted),
        ]
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for case in self.cases.iter().filter(|case| case.passed == Some(false)) {
            writeln!(f, "case {} ({})", inert(&case.id), case.decision)?;
            case.misses.iter().try_for_each(|miss| writeln!(f, "  {miss}"))?;
            case.violations
                .iter()
                .try_for_each(|violation| writeln!(f, "  rejected for {violation}"))?;
            case.cause.iter().try_for_each(|cause| writeln!(f, "  {cause}"))?;
            writeln!(f)?;
        }
        for (field, confusion) in &self.confusions {
            writeln!(f, "{}, expected (rows) and found (columns)\n{confusion}", inert(field))?;
        }
        if let Some(width) = self.fields.keys().map(|field| field.chars().count()).max() {
            writeln!(f, "accuracy by field")?;
            for (field, share) in &self.fields {
                writeln!(f, "  {:width$}  {share}", inert(field))?;
            }
            writeln!(f)?;
        }
        let Score { contract, version, cases, .. } = self;
        writeln!(f, "{contract} version {version}, {} cases, with 95% intervals", cases.len())?;
        self.headlines().iter().try_for_each(|(name, share)| writeln!(f, "  {name:16}  {share}"))
    }
}

impl fmt::Display for Confusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rows, columns) = self.axes();
        let width = |value: &str| value.chars().count().max(4);
        let margin = rows.iter().map(|row| width(row)).max().unwrap_or(0);
        let mut line = |head: &str, cell: &dyn Fn(&str) -> String| {
            write!(f, "  {:margin$}", inert(head))?;
            columns
                .iter()
                .try_for_each(|found| write!(f, "  {:>1$}", cell(found), width(found)))?;
            writeln!(f)
        };
        line("", &|found| inert(found).into())?;
        rows.iter().try_for_each(|row| line(row, &|found| self.count(row, found).to_string()))
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Score");
        self.headlines().iter().for_each(|(name, share)| _ = fields.field(name, share));
        fields.finish_non_exhaustive()
    }
}

impl fmt::Debug for CaseScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("CaseScore");
        fields.field("id", &self.id).field("decision", &self.decision);
        fields.field("passed", &self.passed).finish_non_exhaustive()
    }
}
