//! The values of a rejected reply that the source bore out, which a retry must keep.

use std::collections::{HashMap, HashSet};

use super::unread::Unread;
use crate::evidence::Claim;
use crate::source::FactKey;
use crate::verdict::{Report, Segment};
use crate::{Code, Evidence, Grounds, Path};

pub(crate) struct Binding {
    verified: Vec<Claim>,
    /// What had the wrong type, and is in a source.
    mistyped: Vec<Unread>,
}

impl Binding {
    pub fn new(report: &Report, grounds: &Grounds) -> Self {
        // A quote that was too long has to change, and one that may be misread was never certain.
        let faults = report.log.violations.iter();
        let may_change = faults.filter(|it| matches!(it.code(), Code::Length | Code::Evidence));
        let may_change = HashSet::<&Path>::from_iter(may_change.map(|it| it.path()));
        let verified = values(&report.evidence).filter(|claim| !may_change.contains(&claim.path));
        let mut mistyped = Unread::all(report);
        mistyped.retain(|it| it.code == Code::Type && it.is_in(grounds));
        Self { verified: verified.cloned().collect(), mistyped }
    }

    pub fn is_empty(&self) -> bool {
        self.verified.is_empty() && self.mistyped.is_empty()
    }

    /// Where a retry with this evidence has changed a value.
    pub fn changed(&self, evidence: &[Evidence], grounds: &Grounds) -> Option<&Path> {
        let claim = first_unmatched(&self.verified, values(evidence))
            .or_else(|| first_regrouped(&self.verified, values(evidence)));
        let is_replaced = |it: &&Unread| it.is_replaced(found(evidence), grounds);
        claim.map(|it| &it.path).or_else(|| Some(&self.mistyped.iter().find(is_replaced)?.path))
    }
}

/// The quotes and values that were found.
pub(super) fn found(evidence: &[Evidence]) -> impl Iterator<Item = &Claim> {
    evidence.iter().flat_map(|record| {
        [&record.claim].into_iter().chain(record.stated.iter().map(|(claim, _)| claim))
    })
}

/// The same without the quotes that only vouch for something else: a better quote is welcome.
fn values(evidence: &[Evidence]) -> impl Iterator<Item = &Claim> {
    evidence.chunks(1).flat_map(|record| found(record).skip(record[0].vouches.into()))
}

/// A site is a path without its indices, so a list may be reordered.
pub(super) fn identity(claim: &Claim) -> (u64, FactKey) {
    (claim.path.site(), claim.fact.key())
}

/// Two equal lines of an invoice need two in the answer.
fn first_unmatched<'c, 'a>(
    before: &'c [Claim],
    after: impl Iterator<Item = &'a Claim>,
) -> Option<&'c Claim> {
    let mut spare = HashMap::<_, isize>::new();
    after.for_each(|claim| *spare.entry(identity(claim)).or_default() += 1);
    before.iter().find(|claim| {
        let left = spare.entry(identity(claim)).or_default();
        *left -= 1;
        *left < 0
    })
}

/// The values of one item must stay together, or two lines could trade their amounts.
fn first_regrouped<'c, 'a>(
    before: &'c [Claim],
    after: impl Iterator<Item = &'a Claim>,
) -> Option<&'c Claim> {
    let mut holders = HashMap::<_, HashSet<_>>::new();
    for claim in after {
        for item in items_around(claim) {
            holders.entry((item.len(), identity(claim))).or_default().insert(item);
        }
    }
    // For each earlier item, the later ones that hold each of its values.
    let mut matches = HashMap::<_, Vec<_>>::new();
    for claim in before {
        for item in items_around(claim) {
            let Some(holders) = holders.get(&(item.len(), identity(claim))) else {
                return Some(claim);
            };
            matches.entry(item).or_default().push(holders);
        }
    }
    let is_split = |holders: &[&HashSet<&[Segment]>]| {
        let mut rarest = holders.iter().min_by_key(|it| it.len()).into_iter().copied().flatten();
        !rarest.any(|item| holders.iter().all(|it| it.contains(item)))
    };
    matches.retain(|_, holders| is_split(holders));
    before.iter().find(|claim| items_around(claim).any(|item| matches.contains_key(item)))
}

/// The path of each item of a list or a map that the claim is in.
fn items_around(claim: &Claim) -> impl Iterator<Item = &[Segment]> {
    let segments = claim.path.segments();
    let ends = (0..segments.len()).filter(|&end| !matches!(segments[end], Segment::Name(_)));
    ends.map(|end| &segments[..=end])
}
