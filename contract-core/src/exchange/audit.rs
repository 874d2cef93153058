//! Whether a retry mended its faults honestly.
//!
//! Models satisfy a sum by changing the true total, and answer a failed quote by dropping the fact.
//! Facts are compared by site, which is their path without its indices, so a list may be reordered.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Cause;
use crate::evidence::{Claim, claims_of};
use crate::rules::Document;
use crate::source::{Fact, FactKey};
use crate::verdict::Report;
use crate::walk::Visit;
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
    /// The values that the feedback was about.
    flagged: Vec<Claim>,
    /// How many values stood at each site.
    counts: HashMap<u64, usize>,
}

impl Audit {
    pub fn remember(&mut self, report: &Report, draft: Option<&dyn Visit>) {
        let log = &report.log;
        self.escalation = self.escalation.into_iter().chain(log.escalation).min();
        let faults: HashMap<_, _> =
            log.violations.iter().map(|violation| (violation.path(), violation.code())).collect();
        let written = draft.map(claims_of).unwrap_or_default();
        let counts =
            count_by_site(written.iter().chain(found(&report.evidence)).chain(&log.unproven));
        let faulty = written
            .iter()
            .chain(found(&report.evidence))
            .filter(|claim| faults.contains_key(&claim.path));
        let mut paths = HashSet::new();
        let flagged = log
            .unproven
            .iter()
            .chain(faulty)
            .filter(|claim| !claim.is_blank() && paths.insert(&claim.path));
        let flagged = flagged.cloned().collect();
        // A quote that was too long has to change, and one that may be misread was never certain.
        let may_change =
            |claim: &Claim| matches!(faults.get(&claim.path), Some(Code::Length | Code::Evidence));
        let verified =
            values(&report.evidence).filter(|claim| !may_change(claim)).cloned().collect();
        self.earlier.push(Earlier { verified, flagged, counts });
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
        let written = claims_of(answer);
        let counts = count_by_site(written.iter().chain(found(evidence)));
        let kept: HashSet<_> = written.iter().chain(found(evidence)).map(identity).collect();
        let (mut withdrawn, mut recorded) = (Vec::new(), HashSet::new());
        let mut searches = 0..MOST_SEARCHES;
        for earlier in &self.earlier {
            if let Some(claim) = first_unmatched(&earlier.verified, values(evidence)) {
                return Err(Cause::ChangedFact(claim.path.clone()));
            }
            let has_shrunk = |site| counts.get(&site) < earlier.counts.get(&site);
            for claim in earlier.flagged.iter().filter(|claim| has_shrunk(claim.path.site())) {
                if kept.contains(&identity(claim)) {
                    continue;
                }
                let standing =
                    searches.next().map_or(Standing::Held, |_| standing(claim, evidence, grounds));
                match standing {
                    Standing::Held => return Err(Cause::DroppedFact(claim.path.clone())),
                    Standing::Absent if recorded.insert(&claim.path) => {
                        withdrawn.push(claim.path.clone())
                    }
                    Standing::Absent | Standing::Mended => {}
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

fn standing(claim: &Claim, evidence: &[Evidence], grounds: &Grounds) -> Standing {
    let in_document = |document: &Arc<Document>| {
        if document.source.find(&claim.fact, 0..usize::MAX, grounds.conventions()).is_some() {
            return Standing::Held;
        }
        // A number near another is still another number.
        let Fact::Text(_) = claim.fact else { return Standing::Absent };
        let Some(near) = document.source.nearest(&claim.fact) else { return Standing::Absent };
        let is_quoted = evidence.iter().any(|record| {
            let overlaps = record.span().start < near.end && near.start < record.span().end;
            overlaps
                && Arc::ptr_eq(&record.document, document)
                && record.path().site() == claim.path.site()
        });
        if is_quoted { Standing::Mended } else { Standing::Held }
    };
    grounds.documents().iter().map(in_document).max().unwrap_or(Standing::Absent)
}
