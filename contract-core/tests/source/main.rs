//! The matching of quotes, numbers and dates. The receipts and their labels are model-written.

mod dates;
mod edges;
mod helpers;
mod numbers;
mod properties;
mod quotes;
mod receipts;

use contract_core::source::{Conventions, Date, Doubt, Fact, Number, Source};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Found,
    Doubtful(Doubt),
    Missing,
}

fn text(quote: &str) -> Fact<'_> {
    Fact::Text(quote.into())
}

fn number(value: &str) -> Fact<'static> {
    Fact::Number(Number::parse(value).unwrap())
}

fn date(iso: &str) -> Fact<'static> {
    let parts: Vec<i32> = iso.split('-').map(|part| part.parse().unwrap()).collect();
    Fact::Date(Date { year: parts[0], month: parts[1] as u8, day: parts[2] as u8 })
}

/// Asks in every way that there is, and requires one answer.
#[track_caller]
fn outcome_with(document: &str, fact: &Fact, conventions: Conventions) -> Outcome {
    let (source, padded) =
        (Source::new(document.into()), Source::new(format!("{document}\n").into()));
    let whole = 0..document.len();
    let places: Vec<_> = source.places(fact, whole.clone(), conventions).collect();
    let narrow: Vec<_> = padded.places(fact, whole.clone(), conventions).collect();
    assert_eq!(places, narrow, "{fact:?} in {document:?}");
    let [found, found_narrowly] =
        [&source, &padded].map(|source| source.find(fact, whole.clone(), conventions));
    let best = places.iter().map(|place| place.doubt).min_by_key(Option::is_some);
    assert_eq!(found.map(|place| place.doubt), best, "{fact:?} in {document:?}");
    assert_eq!(found_narrowly.map(|place| place.doubt), best, "{fact:?} in {document:?}");
    best.map_or(Outcome::Missing, |doubt| doubt.map_or(Outcome::Found, Outcome::Doubtful))
}

#[track_caller]
fn outcome(document: &str, fact: &Fact) -> Outcome {
    outcome_with(document, fact, Conventions::default())
}

/// Reports every `(document, fact)` that has another outcome, not only the first.
#[track_caller]
fn expect<'a>(expected: Outcome, fact: impl Fn(&'a str) -> Fact<'a>, cases: &[(&'a str, &'a str)]) {
    let outcomes =
        cases.iter().map(|&(document, value)| (document, value, outcome(document, &fact(value))));
    let wrong: Vec<_> = outcomes.filter(|&(.., outcome)| outcome != expected).collect();
    assert!(wrong.is_empty(), "expected {expected:?}: {wrong:?}");
}

fn matches<'a>(document: &'a str, fact: &Fact) -> Vec<&'a str> {
    let source = Source::new(document.into());
    source
        .places(fact, 0..document.len(), Conventions::default())
        .map(|place| &document[place.span])
        .collect()
}
