//! Whether a retry mended its faults honestly.
//!
//! Models satisfy a sum by changing the true total, and answer a failed quote by dropping the fact.
//! Facts are compared by site, which is their path without its indices, so a list may be reordered.

use std::collections::{HashMap, HashSet};
use std::{ops::Range, sync::Arc};

use super::Cause;
use super::binding::{Binding, found, identity};
use super::unread::{Unread, has};
use crate::evidence::{Claim, claims_of};
use crate::rules::Document;
use crate::source::{Fact, FactKey, Source};
use crate::verdict::Report;
use crate::walk::{At, Node, Visit, Visitor};
use crate::{Action, Evidence, Grounds, Path};

/// What the rejected attempts showed.
#[derive(Default)]
pub(super) struct Audit {
    earlier: Vec<Earlier>,
    /// The strongest call for a person in any of them.
    pub escalation: Option<Action>,
}

struct Earlier {
    binding: Binding,
    /// The quotes and values that the feedback was about.
    flagged: Vec<Claim>,
    /// Those of them that were not found.
    unproven: Vec<Claim>,
    unread: Vec<Unread>,
    /// How many values stood at each site.
    counts: HashMap<u64, usize>,
}

impl Earlier {
    fn new(report: &Report, draft: Option<&dyn Visit>, grounds: &Grounds) -> Self {
        let Report { log, evidence, .. } = report;
        let faults: HashSet<_> = log.violations.iter().map(|it| it.path()).collect();
        let faulty_owners: HashSet<_> = faults
            .iter()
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
        let faulty = all().filter(|claim| faults.contains(&claim.path));
        let flagged =
            log.unproven.iter().chain(faulty).chain(quotes).filter(|claim| !claim.is_blank());
        Self {
            binding: Binding::new(report, grounds),
            flagged: flagged.cloned().collect(),
            unproven: log.unproven.iter().filter(|claim| !claim.is_blank()).cloned().collect(),
            unread: Unread::all(report),
            counts: count_by_site(all().chain(&log.unproven)),
        }
    }

    /// Whether the claim is a quote whose values the answer keeps: a better quote is welcome.
    fn is_requoted(
        &self,
        quote: &Claim,
        evidence: &[Evidence],
        kept: &HashSet<(u64, FactKey)>,
    ) -> bool {
        let owner = quote.path.segments().split_last().map_or(&[][..], |(_, owner)| owner);
        let is_beside =
            |it: &&Claim| it.path != quote.path && it.path.segments().starts_with(owner);
        evidence.iter().any(|it| it.vouches && it.path().site() == quote.path.site())
            && self.unproven.iter().filter(is_beside).all(|it| kept.contains(&identity(it)))
    }
}

impl Audit {
    pub fn remember(&mut self, report: &Report, draft: Option<&dyn Visit>, grounds: &Grounds) {
        self.escalation = self.escalation.into_iter().chain(report.log.escalation).min();
        self.earlier.push(Earlier::new(report, draft, grounds));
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
            if let Some(path) = earlier.binding.changed(evidence, grounds) {
                return Err(Cause::ChangedFact(path.clone()));
            }
            let has_shrunk = |site| counts.get(&site) < earlier.counts.get(&site);
            let gone = earlier
                .flagged
                .iter()
                .filter(|claim| has_shrunk(claim.path.site()) && !kept.contains(&identity(claim)));
            let nulled = earlier.unread.iter().filter(|it| nulls.0.contains(&it.path));
            for (path, fact) in gone
                .map(|claim| (&claim.path, &claim.fact))
                .chain(nulled.flat_map(|it| it.facts.iter().map(|fact| (&it.path, fact))))
            {
                if !searched.insert((path, fact.key())) {
                    continue;
                }
                match (searched.len() <= MOST_SEARCHES)
                    .then(|| standing(path, fact, evidence, grounds))
                {
                    None | Some(Standing::Held) => {
                        return Err(Cause::DroppedFact(path.clone()));
                    }
                    Some(Standing::Absent) if !withdrawn.contains(path) => {
                        withdrawn.push(path.clone())
                    }
                    Some(_) => {}
                }
            }
            let replaced = earlier.unproven.iter().filter(|claim| {
                matches!(claim.fact, Fact::Text(_))
                    && !has_shrunk(claim.path.site())
                    && !kept.contains(&identity(claim))
                    && !earlier.is_requoted(claim, evidence, &kept)
            });
            for (searches, claim) in replaced.enumerate() {
                if searches >= MOST_SEARCHES || is_passed_over(claim, evidence, grounds) {
                    return Err(Cause::DroppedFact(claim.path.clone()));
                }
            }
        }
        Ok(withdrawn)
    }
}

/// Each search reads a whole source. An answer that drops more facts than this goes to a person unsearched.
const MOST_SEARCHES: usize = 200;

fn count_by_site<'c>(claims: impl Iterator<Item = &'c Claim>) -> HashMap<u64, usize> {
    let paths: HashSet<_> =
        claims.filter(|claim| !claim.is_blank()).map(|claim| &claim.path).collect();
    let mut counts = HashMap::new();
    paths.into_iter().for_each(|path| *counts.entry(path.site()).or_default() += 1);
    counts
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
        if has(&document.source, fact, grounds) {
            return Standing::Held;
        }
        // A number near another is still another number.
        let Fact::Text(_) = fact else { return Standing::Absent };
        let Some(near) = document.source.nearest(fact) else { return Standing::Absent };
        let is_quoted = evidence.iter().any(|record| quotes(record, path, document, &near));
        if is_quoted { Standing::Mended } else { Standing::Held }
    };
    grounds.documents().iter().map(in_document).max().unwrap_or(Standing::Absent)
}

/// Whether the record is at the site of `path`, and overlaps this passage.
fn quotes(
    record: &Evidence,
    path: &Path,
    document: &Arc<Document>,
    passage: &Range<usize>,
) -> bool {
    let overlaps = record.span().start < passage.end && passage.start < record.span().end;
    overlaps && Arc::ptr_eq(&record.document, document) && record.path().site() == path.site()
}

/// Whether a misquoted passage gave way to an unrelated one, which drops it as surely as null does.
fn is_passed_over(
    Claim { path, fact, .. }: &Claim,
    evidence: &[Evidence],
    grounds: &Grounds,
) -> bool {
    let (Fact::Text(misquoted), documents) = (fact, grounds.documents()) else { return false };
    // What a source has as it stands was flagged for being in the wrong place.
    if documents.iter().any(|document| has(&document.source, fact, grounds)) {
        return false;
    }
    let near =
        Vec::from_iter(documents.iter().filter_map(|it| Some((it, it.source.nearest(fact)?))));
    // The nearest passage has loose ends, and among ids need not be the one meant. So likeness decides.
    let mut heirs = evidence.iter().filter(|record| {
        record.path() == path
            || near.iter().any(|(document, near)| quotes(record, path, document, near))
    });
    let is_near = |text: &str, fact| Source::new(text.into()).nearest(fact).is_some();
    !near.is_empty()
        && !heirs.any(|it| is_near(it.text(), fact) || is_near(misquoted, &it.claim.fact))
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
