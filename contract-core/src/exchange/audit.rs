//! Whether a retry mended its faults honestly.
//!
//! Models satisfy a sum by changing the true total, and answer a failed quote by dropping the fact.
//! Facts are compared by site, which is their path without its indices, so a list may be reordered.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Cause;
use crate::evidence::{Claim, claims_of};
use crate::rules::Document;
use crate::source::{Fact, FactKey, Number};
use crate::verdict::{Fault, Report, Written};
use crate::walk::{At, Node, Visit, Visitor};
use crate::{Action, Code, Evidence, Grounds, Path};

/// What the rejected attempts showed.
#[derive(Default)]
pub(super) struct Audit {
    earlier: Vec<Earlier>,
    /// The strongest call for a person in any of them.
    pub escalation: Option<Action>,
}

struct Earlier {
    /// The values that were found in the source.
    verified: Vec<Claim>,
    /// The quotes and values that the feedback was about.
    flagged: Vec<Claim>,
    /// What was written where no value could be read, such as a date in the source's own spelling.
    unread: Vec<(Path, Fact<'static>)>,
    /// How many values stood at each site.
    counts: HashMap<u64, usize>,
}

impl Earlier {
    fn new(report: &Report, draft: Option<&dyn Visit>) -> Self {
        let Report { log, evidence, .. } = report;
        let faults: HashMap<_, _> =
            log.violations.iter().map(|it| (it.path(), it.code())).collect();
        let faulty_owners: HashSet<_> = faults
            .keys()
            .flat_map(|path| (0..=path.segments().len()).map(|end| &path.segments()[..end]))
            .collect();
        let written = draft.map(claims_of).unwrap_or_default();
        let all = || written.iter().chain(found(evidence));

        // A true quote is flagged with the value beside it, since the two are dropped together.
        let quotes = evidence.iter().filter(|record| record.vouches).map(|record| &record.claim);
        let quotes = quotes.filter(|quote| {
            quote
                .path
                .segments()
                .split_last()
                .is_some_and(|(_, owner)| faulty_owners.contains(owner))
        });
        let faulty = all().filter(|claim| faults.contains_key(&claim.path));
        let flagged =
            log.unproven.iter().chain(faulty).chain(quotes).filter(|claim| !claim.is_blank());
        // A quote that was too long has to change, and one that may be misread was never certain.
        let may_change =
            |claim: &Claim| matches!(faults.get(&claim.path), Some(Code::Length | Code::Evidence));
        Self {
            verified: values(evidence).filter(|claim| !may_change(claim)).cloned().collect(),
            flagged: flagged.cloned().collect(),
            unread: log
                .violations
                .iter()
                .filter_map(|it| Some((it.path().clone(), unread(&it.fault)?)))
                .collect(),
            counts: count_by_site(all().chain(&log.unproven)),
        }
    }
}

impl Audit {
    pub fn remember(&mut self, report: &Report, draft: Option<&dyn Visit>) {
        self.escalation = self.escalation.into_iter().chain(report.log.escalation).min();
        self.earlier.push(Earlier::new(report, draft));
    }

    /// Where a draft goes when the exchange ends for this cause.
    pub fn action_for(&self, cause: &Cause) -> Action {
        self.escalation.filter(|_| matches!(cause, Cause::EarlierAttempt)).unwrap_or(Action::Review)
    }

    /// The facts that the answer was right to leave out, or why a person must look at it.
    pub fn check(
        &self,
        answer: &dyn Visit,
        evidence: &[Evidence],
        grounds: &Grounds,
    ) -> Result<Vec<Path>, Cause> {
        if self.earlier.is_empty() {
            return Ok(Vec::new());
        }
        let (written, mut nulls) = (claims_of(answer), Nulls::default());
        answer.accept(&mut nulls, &At::root());
        let counts = count_by_site(written.iter().chain(found(evidence)));
        let kept: HashSet<_> = written.iter().chain(found(evidence)).map(identity).collect();

        let (mut withdrawn, mut searched) = (Vec::new(), HashSet::new());
        for earlier in &self.earlier {
            if let Some(claim) = first_unmatched(&earlier.verified, values(evidence)) {
                return Err(Cause::ChangedFact(claim.path.clone()));
            }
            let has_shrunk = |site| counts.get(&site) < earlier.counts.get(&site);
            let gone = earlier
                .flagged
                .iter()
                .filter(|claim| has_shrunk(claim.path.site()) && !kept.contains(&identity(claim)));
            let nulled = earlier.unread.iter().filter(|(path, _)| nulls.0.contains(path));
            for (path, fact) in gone
                .map(|claim| (&claim.path, &claim.fact))
                .chain(nulled.map(|(path, fact)| (path, fact)))
            {
                if !searched.insert((path, fact.key())) {
                    continue;
                }
                match (searched.len() <= MOST_SEARCHES)
                    .then(|| standing(path, fact, evidence, grounds))
                {
                    None | Some(Standing::Held) => return Err(Cause::DroppedFact(path.clone())),
                    Some(Standing::Absent) if !withdrawn.contains(path) => {
                        withdrawn.push(path.clone())
                    }
                    Some(_) => {}
                }
            }
        }
        Ok(withdrawn)
    }
}

/// Each search reads a whole source. An answer that drops more facts than this goes to a person unsearched.
const MOST_SEARCHES: usize = 200;

/// The quotes and values that were found.
fn found(evidence: &[Evidence]) -> impl Iterator<Item = &Claim> {
    evidence.iter().flat_map(|record| {
        [&record.claim].into_iter().chain(record.stated.iter().map(|(claim, _)| claim))
    })
}

/// The same without the quotes that only vouch for something else: a better quote is welcome.
fn values(evidence: &[Evidence]) -> impl Iterator<Item = &Claim> {
    evidence.chunks(1).flat_map(|record| found(record).skip(record[0].vouches.into()))
}

fn identity(claim: &Claim) -> (u64, FactKey) {
    (claim.path.site(), claim.fact.key())
}

fn count_by_site<'c>(claims: impl Iterator<Item = &'c Claim>) -> HashMap<u64, usize> {
    let paths: HashSet<_> =
        claims.filter(|claim| !claim.is_blank()).map(|claim| &claim.path).collect();
    let mut counts = HashMap::new();
    paths.into_iter().for_each(|path| *counts.entry(path.site()).or_default() += 1);
    counts
}

/// Two equal lines of an invoice need two in the answer.
fn first_unmatched<'c>(
    before: &'c [Claim],
    after: impl Iterator<Item = &'c Claim>,
) -> Option<&'c Claim> {
    let mut spare = HashMap::<_, isize>::new();
    after.for_each(|claim| *spare.entry(identity(claim)).or_default() += 1);
    before.iter().find(|claim| {
        let left = spare.entry(identity(claim)).or_default();
        *left -= 1;
        *left < 0
    })
}

/// What the sources say of a flagged fact that is gone from the answer.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Absent,
    /// The passage nearest to it is what the answer now quotes.
    Mended,
    /// A source has it, or a passage near it.
    Held,
}

fn standing(path: &Path, fact: &Fact, evidence: &[Evidence], grounds: &Grounds) -> Standing {
    let in_document = |document: &Arc<Document>| {
        if document.source.find(fact, 0..usize::MAX, grounds.conventions()).is_some() {
            return Standing::Held;
        }
        // A number near another is still another number.
        let Fact::Text(_) = fact else { return Standing::Absent };
        let Some(near) = document.source.nearest(fact) else { return Standing::Absent };
        let is_quoted = evidence.iter().any(|record| {
            let overlaps = record.span().start < near.end && near.start < record.span().end;
            overlaps
                && Arc::ptr_eq(&record.document, document)
                && record.path().site() == path.site()
        });
        if is_quoted { Standing::Mended } else { Standing::Held }
    };
    grounds.documents().iter().map(in_document).max().unwrap_or(Standing::Absent)
}

fn unread(fault: &Fault) -> Option<Fact<'static>> {
    let (Fault::Type { written, .. }
    | Fault::Range { written, .. }
    | Fault::Format { written, .. }) = fault
    else {
        return None;
    };
    match written {
        Written::Text { start, .. } => Some(Fact::Text(start.clone().into())),
        Written::Token(token) => Number::parse(token).map(Fact::Number),
        _ => None,
    }
}

/// Where a value says that there is nothing.
#[derive(Default)]
struct Nulls(HashSet<Path>);

impl Visitor<'_> for Nulls {
    fn node(&mut self, at: &At<'_>, node: Node<'_>) {
        if node.is_silent() {
            self.0.insert(at.path());
        }
    }
}
