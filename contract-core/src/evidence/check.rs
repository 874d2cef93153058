//! Looking for one struct's quotes in the sources, and for its facts in the quotes.

use super::{Claim, Evidence};
use crate::rules::{Checker, Document};
use crate::shape::{Action, EvidenceRule};
use crate::source::{self, Fact, Place, Source};
use crate::verdict::{Fault, Lack, Path, TooLarge, Unproven, Violation, Written};
use crate::walk::{At, Node, Step, Visit, Visitor};
use std::sync::Arc;

/// How many times, on average, a fact may be looked for in a quote that does not have it.
const MISSES_PER_CLAIM: usize = 64;

impl<'g> Checker<'g> {
    /// `values` has a place for each field of `at`: `None` if it was not read, or plays no part.
    pub fn evidence(&mut self, at: &mut At<'_>, values: &[Option<&dyn Visit>]) {
        let Step::Field(fields) = at.step else { return };
        for (index, field) in fields.list.iter().enumerate() {
            if let Some(rule) = field.evidence {
                self.field_evidence(index, rule, at, values);
            }
        }
    }

    fn field_evidence(
        &mut self,
        index: usize,
        rule: &EvidenceRule,
        at: &mut At<'_>,
        values: &[Option<&dyn Visit>],
    ) {
        if values[index].is_none() {
            return;
        }
        let speaks =
            |&other: &usize| values[other].is_some_and(|value| !value.as_node().is_silent());
        let (has_facts, has_judgements) =
            (rule.states.iter().any(speaks), rule.supports.iter().any(speaks));
        let mut quotes = self.claims(values[index], at.select(index), rule);
        if !has_facts && !has_judgements && rule.states.len() + rule.supports.len() > 0 {
            // A quote that is a plain string has no way but a blank to say that there is none.
            quotes.retain(|quote| !quote.is_blank());
        }
        if quotes.is_empty() {
            if has_facts || has_judgements {
                self.unproven(at.path(), at.site(), Unproven::NoQuote, rule.otherwise);
                let facts = self.stated_claims(rule, at, values);
                self.leave_unproven(facts);
            }
            return;
        }
        let Some(documents) = self.documents_for(index, rule, at, values) else {
            return self.leave_unproven(quotes);
        };
        let first = self.evidence.len();
        let mut unfound = Vec::new();
        for quote in quotes {
            if let (true, Fact::Text(text)) = (has_judgements, &quote.fact)
                && source::word_count(text) == 1
            {
                self.claim_fails(&quote, Unproven::OneWord(quote.written()), rule.otherwise);
            }
            unfound.extend(self.locate(quote, &documents, rule));
        }
        let facts = self.stated_claims(rule, at, values);
        self.find_stated(facts, first, &unfound, rule, at);
        self.separate(first, &mut |_| None);
        self.separate_stated(first, &mut |_| None);
    }

    fn stated_claims(
        &mut self,
        rule: &EvidenceRule,
        at: &mut At<'_>,
        values: &[Option<&dyn Visit>],
    ) -> Vec<Claim> {
        rule.states
            .iter()
            .flat_map(|&other| self.claims(values[other], at.select(other), rule))
            .collect()
    }

    /// Each value within a field, as something to look for.
    fn claims(
        &mut self,
        value: Option<&dyn Visit>,
        at: &At<'_>,
        rule: &EvidenceRule,
    ) -> Vec<Claim> {
        let mut claims = Claims::default();
        if let Some(value) = value {
            value.accept(&mut claims, at);
        }
        if claims.unfindable {
            self.unproven(at.path(), at.site(), Unproven::Unfindable, rule.otherwise);
        }
        claims.found
    }

    /// The sources in which the field's quotes may be. `None` once it is reported that there are none.
    fn documents_for(
        &mut self,
        index: usize,
        rule: &EvidenceRule,
        at: &mut At<'_>,
        values: &[Option<&dyn Visit>],
    ) -> Option<Vec<&'g Arc<Document>>> {
        let all = self.grounds.documents();
        let mut documents: Vec<_> =
            all.iter().filter(|document| rule.source.is_none() || document.id.is_some()).collect();
        if let Some(field) = rule.source.filter(|_| !documents.is_empty()) {
            let node = values[field]?.as_node();
            let id = node.as_text();
            documents.retain(|document| document.id.as_deref() == id.as_deref());
            if documents.is_empty() {
                let written = id.map_or(Written::token("null"), |id| Written::text(&id));
                let fault = Unproven::UnknownSource { written, grounds: self.grounds.clone() };
                self.unproven(at.select(field).path(), at.site(), fault, rule.otherwise);
                return None;
            }
        }
        if documents.iter().all(|document| document.source.is_blank()) {
            let lack = if rule.source.is_some() { Lack::NamedSource } else { Lack::Source };
            self.keep_at(at.select(index).path(), at.site(), Fault::NoGrounds(lack), Action::Fail);
            return None;
        }
        Some(documents)
    }

    /// Records where the claim is found. If it is not, gives back the text of its quote.
    fn locate(
        &mut self,
        claim: Claim,
        documents: &[&Arc<Document>],
        rule: &EvidenceRule,
    ) -> Option<Source> {
        let conventions = self.grounds.conventions();
        let search = |document: &&Arc<Document>| {
            document.source.find(&claim.fact, 0..usize::MAX, conventions)
        };
        let is_bound = rule.source.is_some();
        let Some((index, Place { span, doubt })) = surest(documents.iter().map(search).enumerate())
        else {
            let unproven = if claim.is_blank() {
                Unproven::Blank
            } else {
                let source_id = documents[0].id.clone().filter(|_| is_bound);
                Unproven::NotFound {
                    written: claim.written(),
                    fact: claim.fact.clone(),
                    source_id,
                    grounds: self.grounds.clone(),
                }
            };
            self.claim_fails(&claim, unproven, rule.otherwise);
            let Fact::Text(quote) = claim.fact else { return None };
            return (!rule.states.is_empty()).then(|| Source::new(quote.into()));
        };
        if let Some(doubt) = doubt {
            self.claim_fails(&claim, Unproven::Doubt(doubt), rule.otherwise);
        }
        let (document, otherwise) = (documents[index].clone(), rule.otherwise);
        self.evidence.push(Evidence {
            claim,
            document,
            span,
            doubt,
            stated: Vec::new(),
            vouches: rule.states.len() + rule.supports.len() > 0,
            is_bound,
            conventions,
            otherwise,
        });
        None
    }

    /// Looks for each fact in the quotes recorded from `first` on, and then in those that were not
    /// found, so that a reply wrong in both ways hears of both.
    fn find_stated(
        &mut self,
        facts: Vec<Claim>,
        first: usize,
        unfound: &[Source],
        rule: &EvidenceRule,
        at: &At<'_>,
    ) {
        let conventions = self.grounds.conventions();
        let found = self.evidence.len() - first;
        let mut searches_left = MISSES_PER_CLAIM * (facts.len() + found + unfound.len());
        for (turn, claim) in facts.into_iter().enumerate() {
            // Lists of quotes and of facts most often run side by side.
            let places = (0..found).map(|offset| first + (turn + offset) % found).map(|index| {
                let Evidence { document, span, .. } = &self.evidence[index];
                searches_left = searches_left.saturating_sub(1);
                (index, document.source.find(&claim.fact, span.clone(), conventions))
            });
            let place = surest(places).or_else(|| match &mut self.evidence[first..] {
                [quote] if turn == 0 => Some((first, quote.move_to(&claim.fact)?)),
                _ => None,
            });
            searches_left =
                searches_left.saturating_sub(if place.is_none() { unfound.len() } else { 0 });
            match place {
                _ if searches_left == 0 => {
                    return self.report(at, Fault::TooLarge(TooLarge::Rereading));
                }
                Some((index, Place { span, doubt })) => {
                    if let Some(doubt) = doubt {
                        self.claim_fails(&claim, Unproven::Doubt(doubt), rule.otherwise);
                    }
                    self.evidence[index].stated.push((claim, span));
                }
                None if unfound
                    .iter()
                    .any(|quote| quote.find(&claim.fact, 0..usize::MAX, conventions).is_some()) =>
                {
                    self.leave_unproven([claim])
                }
                None => {
                    let unproven = Unproven::NotStated(claim.written());
                    self.claim_fails(&claim, unproven, rule.otherwise);
                }
            }
        }
    }

    pub(super) fn claim_fails(&mut self, claim: &Claim, why: Unproven, otherwise: Action) {
        self.unproven(claim.path.clone(), claim.site, why, otherwise);
        self.leave_unproven([claim.clone()]);
    }

    fn unproven(&mut self, path: Path, site: u64, why: Unproven, otherwise: Action) {
        // Asking again cannot settle what the source leaves open.
        let action = if matches!(why, Unproven::Doubt(_)) { Action::Review } else { otherwise };
        if self.grounds.waivers().is_empty() || !self.is_waived(&Unproven::waiver(&path)) {
            self.keep_at(path, site, Fault::Evidence(why), action);
        }
    }

    fn keep_at(&mut self, path: Path, site: u64, fault: Fault, action: Action) {
        self.keep(fault.kind(site), action, 1, || Violation::new(path, fault, action));
    }
}

/// The first place beyond doubt, or else the first of all.
fn surest(searches: impl Iterator<Item = (usize, Option<Place>)>) -> Option<(usize, Place)> {
    let mut places = searches.filter_map(|(index, place)| Some((index, place?)));
    let first = places.next()?;
    first.1.doubt.and_then(|_| places.find(|(_, place)| place.doubt.is_none())).or(Some(first))
}

impl Evidence {
    /// A quote such as `30` may stand first inside a date, and state its number only further on.
    fn move_to(&mut self, fact: &Fact<'_>) -> Option<Place> {
        const PLACES_TRIED: usize = 16;
        let (source, conventions) = (&self.document.source, self.conventions);
        let mut quoted =
            source.places(&self.claim.fact, 0..usize::MAX, conventions).take(PLACES_TRIED);
        let (span, stated) = quoted.find_map(|Place { span, .. }| {
            Some((span.clone(), source.find(fact, span, conventions)?))
        })?;
        self.span = span;
        Some(stated)
    }
}

impl Claim {
    pub(crate) fn is_blank(&self) -> bool {
        matches!(&self.fact, Fact::Text(text) if source::is_blank(text))
    }

    pub(crate) fn written(&self) -> Written {
        match (&self.fact, self.spelt.as_deref().unwrap_or_default()) {
            (Fact::Text(text), _) => Written::text(text),
            (Fact::Number(_), number) => Written::token(number),
            (Fact::Date(_), date) => Written::text(date),
        }
    }
}

/// Every text, number and date within a value.
pub(crate) fn claims_of(value: &dyn Visit) -> Vec<Claim> {
    let mut claims = Claims::default();
    value.accept(&mut claims, &At::root());
    claims.found
}

#[derive(Default)]
struct Claims {
    found: Vec<Claim>,
    /// Something was met that no source can state. Most such types are refused at compile time.
    unfindable: bool,
}

impl Visitor<'_> for Claims {
    fn node(&mut self, at: &At<'_>, node: Node<'_>) {
        let spelt = matches!(node, Node::Number(_) | Node::Date(_))
            .then(|| node.as_text())
            .flatten()
            .map(String::from);
        let fact = match node {
            Node::Null | Node::List(_) | Node::Set(_) => return,
            Node::Text(text) => Some(Fact::Text(text).into_owned()),
            Node::Date(date) => Some(Fact::Date(date)),
            Node::Number(_) => spelt.as_deref().and_then(source::Number::parse).map(Fact::Number),
            _ => None,
        };
        match fact {
            Some(fact) => self.found.push(Claim {
                path: at.path(),
                fact,
                spelt,
                site: at.site(),
                order: at.ancestry().map(|at| at.index).collect(),
            }),
            None => self.unfindable = true,
        }
    }
}
