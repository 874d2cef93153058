//! One case as a person needs to see it: its facts beside its sources, with the evidence marked.

use crate::cli::contract::Verdict;
use crate::cli::diagnostic::Origin;
use crate::cli::record::Reply;
use crate::regression::{Case, Sources};
use crate::text::{inert, spelt};
use crate::{CaseScore, Decision, Evidence, Path, Violation};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// Of a long stretch without evidence, this many bytes are shown at each end.
const CONTEXT_BYTES: usize = 600;

const MOST_FACTS: usize = 200;

pub(super) struct Dossier {
    pub title: String,
    pub tags: Vec<String>,
    pub decision: Decision,
    pub problems: Vec<String>,
    pub facts: Vec<Fact>,
    pub more_facts: usize,
    pub documents: Vec<Document>,
}

pub(super) struct Fact {
    pub path: String,
    pub value: String,
    /// The number that its evidence has in the source.
    pub number: Option<usize>,
    pub is_flagged: bool,
}

pub(super) struct Document {
    pub id: Option<String>,
    pub passages: Vec<Passage>,
}

/// A stretch of a source in which no evidence starts or ends.
pub(super) struct Passage {
    pub text: String,
    pub is_marked: bool,
    /// The evidence that ends with it.
    pub numbers: Vec<usize>,
}

/// What a dossier is made from.
struct Findings<'a> {
    value: Option<&'a Value>,
    evidence: &'a [Evidence],
    violations: Vec<&'a Violation>,
    /// Paths that are wrong in some other way.
    flagged: Vec<&'a str>,
    sources: Vec<(Option<&'a str>, &'a str)>,
}

impl Dossier {
    pub fn of_reply(
        reply: &Reply<'_>,
        origin: Origin<'_>,
        verdict: Verdict,
        shared: &Sources,
    ) -> Self {
        let context = reply.context.as_deref();
        let own = context.and_then(|context| context.sources.as_ref());
        let findings = Findings {
            value: verdict.value.as_ref().map(|(value, _)| value),
            evidence: verdict.value.as_ref().map_or(&[], |(_, evidence)| evidence),
            violations: verdict.violations.iter().map(|(violation, _)| violation).collect(),
            flagged: Vec::new(),
            sources: [shared].into_iter().chain(own).flat_map(Sources::texts).collect(),
        };
        let id = context.and_then(|context| context.id.as_ref());
        let mut dossier =
            findings.dossier(id.map_or_else(|| origin.to_string(), spelt), verdict.decision);
        dossier
            .tags
            .extend(reply.labels().iter().map(|(label, value)| format!("{label}: {value}")));
        dossier
    }

    pub fn of_case(case: &Case, scored: &CaseScore) -> Self {
        let findings = Findings {
            value: scored.value.as_ref(),
            evidence: &scored.evidence,
            violations: scored.violations.iter().collect(),
            flagged: scored.misses.iter().filter_map(|miss| miss.path.as_deref()).collect(),
            sources: case.sources.as_ref().map_or(vec![(None, &*case.input)], Sources::texts),
        };
        let mut dossier = findings.dossier(case.id.clone(), scored.decision);
        dossier.problems.extend(scored.cause.clone());
        dossier.problems.extend(scored.misses.iter().map(ToString::to_string));
        dossier
    }
}

impl Findings<'_> {
    fn dossier(&self, title: String, decision: Decision) -> Dossier {
        let keys = |path: &Path| Path::keys_of(&path.with_keys().to_string());
        let numbers: BTreeMap<_, _> =
            self.evidence.iter().map(|it| keys(it.path())).zip(1..).collect();
        let violated = self.violations.iter().map(|it| keys(it.path()));
        let flagged =
            BTreeSet::from_iter(violated.chain(self.flagged.iter().copied().map(Path::keys_of)));
        let (mut facts, mut more_facts) = (Vec::new(), 0);
        let mut add = |path: &str, keys: &[String], value: &Value| {
            if facts.len() == MOST_FACTS {
                return more_facts += 1;
            }
            let (number, is_flagged) = (numbers.get(keys).copied(), flagged.contains(keys));
            facts.push(Fact {
                path: path.into(),
                value: inert(&spelt(value)).into(),
                number,
                is_flagged,
            });
        };
        self.value.into_iter().for_each(|value| each_leaf(value, "", &mut Vec::new(), &mut add));
        Dossier {
            title,
            tags: Vec::new(),
            decision,
            problems: self
                .violations
                .iter()
                .map(|it| crate::cli::diagnostic::sentence(it))
                .collect(),
            facts,
            more_facts,
            documents: self.sources.iter().map(|&(id, text)| self.document(id, text)).collect(),
        }
    }

    fn document(&self, id: Option<&str>, text: &str) -> Document {
        // At each edge: how many pieces of evidence start, and which end.
        let mut edges =
            BTreeMap::<usize, (usize, Vec<usize>)>::from([(text.len(), Default::default())]);
        for (evidence, number) in self.evidence.iter().zip(1..) {
            if evidence.source_id() == id && text.get(evidence.span()) == Some(evidence.text()) {
                edges.entry(evidence.span().start).or_default().0 += 1;
                edges.entry(evidence.span().end).or_default().1.push(number);
            }
        }
        let (mut start, mut open) = (0, 0);
        let passage = |(end, (starting, numbers)): (usize, (usize, Vec<usize>))| {
            let (stretch, is_marked) = (&text[start..end], open > 0);
            (start, open) = (end, open + starting - numbers.len());
            let text = if is_marked { stretch.into() } else { abridged(stretch) };
            Passage { text, is_marked, numbers }
        };
        Document { id: id.map(String::from), passages: edges.into_iter().map(passage).collect() }
    }
}

fn abridged(text: &str) -> String {
    if text.len() <= 3 * CONTEXT_BYTES {
        return text.into();
    }
    let boundary = |from| (from..).find(|&at| text.is_char_boundary(at)).unwrap_or(from);
    let (head, tail) = (boundary(CONTEXT_BYTES), boundary(text.len() - CONTEXT_BYTES));
    format!("{}\n[… {} bytes left out …]\n{}", &text[..head], tail - head, &text[tail..])
}

type See<'a> = &'a mut dyn FnMut(&str, &[String], &Value);

fn each_leaf(value: &Value, path: &str, keys: &mut Vec<String>, see: See<'_>) {
    let dot = if path.is_empty() { "" } else { "." };
    let members: Vec<_> = match value {
        Value::Object(members) => {
            members.iter().map(|(key, it)| (format!("{path}{dot}{key}"), key.clone(), it)).collect()
        }
        Value::Array(items) => items
            .iter()
            .enumerate()
            .map(|(at, it)| (format!("{path}[{at}]"), at.to_string(), it))
            .collect(),
        _ => Vec::new(),
    };
    if members.is_empty() {
        see(path, keys, value);
    }
    for (path, key, member) in members {
        keys.push(key);
        each_leaf(member, &path, keys, see);
        keys.pop();
    }
}
