//! The same item twice in a list needs two places in the source, or a list could be padded.

use super::Evidence;
use crate::rules::Checker;
use crate::source::{Fact, FactKey};
use crate::verdict::{Segment, Unproven};
use crate::walk::{At, Visit, canonical};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

impl Checker<'_> {
    /// For the list at `at`, whose items gave the evidence from `first` on. Items that differ in
    /// more than typography may share a quote.
    pub(crate) fn separate_repeats<'v>(
        &mut self,
        first: usize,
        item: &dyn Fn(usize) -> Option<&'v dyn Visit>,
        at: &At<'_>,
    ) {
        if self.evidence.len() < first + 2 {
            return;
        }
        let depth = at.path().segments().len();
        let identities = std::cell::RefCell::new((
            HashMap::<usize, usize>::new(),
            HashMap::<FactKey, usize>::new(),
        ));
        self.separate(first, &|evidence| {
            let &Segment::Index(index) = evidence.path().segments().get(depth)? else {
                return None;
            };
            let item = item(index)?;
            let (by_index, by_text) = &mut *identities.borrow_mut();
            let first_alike =
                || *by_text.entry(Fact::Text(canonical(item).json.into()).key()).or_insert(index);
            Some(*by_index.entry(index).or_insert_with(first_alike))
        });
    }

    /// Gives each of the records from `first` on a place of its own among those with its `identity`.
    pub(super) fn separate(&mut self, first: usize, identity: &dyn Fn(&Evidence) -> Option<usize>) {
        let records = &self.evidence[first..];
        let mut starts = HashSet::new();
        let is_apart = |record: &Evidence| {
            starts.insert((Arc::as_ptr(&record.document), record.span.start, record.claim.site))
        };
        if records.len() < 2 || records.iter().all(is_apart) {
            return;
        }
        let mut alike = HashMap::<_, Vec<usize>>::new();
        for (index, record) in (first..).zip(records) {
            alike
                .entry((identity(record), record.claim.site, record.claim.fact.key()))
                .or_default()
                .push(index);
        }
        let mut groups: Vec<_> = alike.into_values().filter(|group| group.len() > 1).collect();
        groups.sort_unstable();
        let placeless: HashSet<_> =
            groups.iter().flat_map(|group| self.spread(group)).copied().collect();
        let mut indices = 0..;
        self.evidence.retain(|_| indices.next().is_some_and(|index| !placeless.contains(&index)));
    }

    /// Moves records of one fact to places of their own. Gives those for which there is none.
    fn spread<'r>(&mut self, group: &'r [usize]) -> &'r [usize] {
        let Evidence { claim, document, is_bound, conventions, otherwise, .. } =
            self.evidence[group[0]].clone();
        let documents =
            self.grounds.documents().iter().filter(|other| !is_bound || other.id == document.id);
        let mut places: Vec<_> = documents
            .flat_map(|document| {
                document
                    .source
                    .places(&claim.fact, 0..usize::MAX, conventions)
                    .map(move |place| (document, place))
            })
            .collect();
        places.sort_by_key(|(_, place)| place.doubt.is_some());
        let count = places.len();
        for (&index, (document, place)) in group.iter().zip(places) {
            let record = &mut self.evidence[index];
            for (fact, span) in &mut record.stated {
                *span = document
                    .source
                    .find(&fact.fact, place.span.clone(), conventions)
                    .map_or(place.span.clone(), |it| it.span);
            }
            (record.document, record.span) = (document.clone(), place.span);
            if let (None, Some(doubt)) =
                (std::mem::replace(&mut record.doubt, place.doubt), place.doubt)
            {
                let claim = record.claim.clone();
                self.claim_fails(&claim, Unproven::Doubt(doubt), otherwise);
            }
        }
        let placeless = group.get(count..).unwrap_or_default();
        for &index in placeless {
            let claim = self.evidence[index].claim.clone();
            self.claim_fails(
                &claim,
                Unproven::Repeated { written: claim.written(), places: count },
                otherwise,
            );
        }
        placeless
    }
}
