//! The same item twice in a list needs two places in the source, or a list could be padded.

use super::{Claim, Evidence};
use crate::rules::Checker;
use crate::source::{Fact, FactKey};
use crate::verdict::{Segment, Unproven};
use crate::walk::{At, Unquoted, Visit, canonical};
use indexmap::IndexMap;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Beyond those that a repeated value was found in. A limit keeps the cost linear.
const OTHER_QUOTES_TRIED: usize = 64;

/// The same for the evidence of items that are alike.
type Identity<'f> = dyn FnMut(&Evidence) -> Option<usize> + 'f;

/// Tells which items of a list differ in typography alone.
#[derive(Default)]
struct Alike {
    by_index: HashMap<usize, usize>,
    by_text: HashMap<FactKey, usize>,
}

impl Alike {
    fn first_like(&mut self, index: usize, item: &dyn Visit) -> usize {
        let key = || Fact::Text(canonical(item).json.into()).key();
        *self.by_index.entry(index).or_insert_with(|| *self.by_text.entry(key()).or_insert(index))
    }
}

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
        let index_of = |evidence: &Evidence| match evidence.path().segments().get(depth)? {
            Segment::Index(index) => Some(*index),
            _ => None,
        };
        let mut items = Alike::default();
        self.separate(first, &mut |evidence| {
            let index = index_of(evidence)?;
            Some(items.first_like(index, item(index)?))
        });
        let mut items = Alike::default();
        self.separate_stated(first, &mut |evidence| {
            let index = index_of(evidence)?;
            Some(items.first_like(index, &Unquoted(item(index)?)))
        });
    }

    /// Gives each of the records from `first` on a place of its own among those with its `identity`.
    pub(super) fn separate(&mut self, first: usize, identity: &mut Identity<'_>) {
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

    /// Quotes that differ may still overlap, so a value stated twice also needs two places.
    pub(super) fn separate_stated(&mut self, first: usize, identity: &mut Identity<'_>) {
        let records = &self.evidence[first..];
        let mut starts = HashSet::new();
        let is_apart = |record: &Evidence| {
            let document = Arc::as_ptr(&record.document);
            record
                .stated
                .iter()
                .all(|(fact, span)| starts.insert((document, span.start, fact.site)))
        };
        if records.iter().all(is_apart) {
            return;
        }
        let mut quotes = HashMap::<_, Vec<&Evidence>>::new();
        let mut repeats = IndexMap::<_, Vec<(&Evidence, &Claim)>>::new();
        for record in records {
            let field = (identity(record), record.claim.site);
            quotes.entry(field).or_default().push(record);
            for (fact, _) in &record.stated {
                repeats
                    .entry((field, fact.site, fact.fact.key()))
                    .or_default()
                    .push((record, fact));
            }
        }
        let mut placeless = Vec::new();
        for ((field, ..), repeats) in repeats.iter().filter(|(_, repeats)| repeats.len() > 1) {
            let own = repeats.iter().map(|(record, _)| *record);
            let others = quotes[field].iter().copied().take(OTHER_QUOTES_TRIED);
            let places = places_within(own.chain(others), &repeats[0].1.fact, repeats.len());
            let surplus = repeats.iter().skip(places);
            placeless.extend(surplus.map(|&(it, fact)| (fact.clone(), places, it.otherwise)));
        }
        let paths: HashSet<_> = placeless.iter().map(|(fact, ..)| &fact.path).collect();
        for record in &mut self.evidence[first..] {
            record.stated.retain(|(fact, _)| !paths.contains(&fact.path));
        }
        for (fact, places, otherwise) in &placeless {
            let why = Unproven::Repeated { written: fact.written(), places: *places };
            self.claim_fails(fact, why, *otherwise);
        }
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

/// How many places state the fact, wherever these quotes stand. It stops once it has `enough`.
fn places_within<'e>(
    quotes: impl Iterator<Item = &'e Evidence>,
    fact: &Fact<'_>,
    enough: usize,
) -> usize {
    let (mut searched, mut starts) = (HashSet::new(), HashSet::new());
    for Evidence { claim, document, conventions, .. } in quotes {
        let (id, source) = (Arc::as_ptr(document), &document.source);
        if starts.len() < enough && searched.insert((id, claim.fact.key())) {
            let quoted = source.places(&claim.fact, 0..usize::MAX, *conventions).take(enough);
            let stated = quoted.flat_map(|quote| source.places(fact, quote.span, *conventions));
            starts.extend(stated.map(|place| (id, place.span.start)));
        }
    }
    starts.len()
}
