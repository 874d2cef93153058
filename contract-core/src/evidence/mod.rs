//! `#[evidence]`: a value must be found in a source, and a quote must state its facts.

mod check;
mod repeats;

pub(crate) use check::claims_of;

use crate::rules::Document;
use crate::shape::Action;
use crate::source::{Conventions, Doubt, Fact};
use crate::verdict::Path;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Where in a source the value of an `#[evidence]` field was found.
#[derive(Clone)]
pub struct Evidence {
    pub(crate) claim: Claim,
    pub(crate) document: Arc<Document>,
    span: Range<usize>,
    doubt: Option<Doubt>,
    /// The values that were found inside this quote, each with its span.
    pub(crate) stated: Vec<(Claim, Range<usize>)>,
    /// Whether it is a quote that speaks for other fields, and not a value in its own right.
    pub(crate) vouches: bool,
    /// Whether the reply named the source, so that no other will do.
    is_bound: bool,
    conventions: Conventions,
    otherwise: Action,
}

/// A value of the reply that a source should state.
#[derive(Clone)]
pub(crate) struct Claim {
    pub path: Path,
    pub fact: Fact<'static>,
    /// The value as a person would write it, where it is not text.
    spelt: Option<String>,
    site: u64,
    /// The index of each field and item on the way to it, to sort by.
    order: Vec<usize>,
}

impl Evidence {
    /// Into the order of the declaration. A struct's own is recorded after that of its fields.
    pub(crate) fn sort(evidence: &mut [Evidence]) {
        evidence.sort_by(|a, b| a.claim.order.iter().rev().cmp(b.claim.order.iter().rev()));
    }

    /// The field that holds the quote or value.
    pub fn path(&self) -> &Path {
        &self.claim.path
    }

    /// The id of the source, if it was given by [`Grounds::named_source`](crate::Grounds::named_source).
    pub fn source_id(&self) -> Option<&str> {
        self.document.id.as_deref()
    }

    /// The bytes of the source, as it was given, that match.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The source's own text at the [`span`](Self::span).
    pub fn text(&self) -> &str {
        &self.document.source.text()[self.span()]
    }

    /// The sentence of the source around the match; in a form or a receipt, its lines.
    pub fn sentence(&self) -> &str {
        let source = &self.document.source;
        &source.text()[source.sentence(self.span())]
    }

    /// How many places in its source match, this one included. It searches on each call.
    pub fn match_count(&self) -> usize {
        self.document.source.places(&self.claim.fact, 0..usize::MAX, self.conventions).count()
    }
}

impl fmt::Debug for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evidence")
            .field("path", self.path())
            .field("span", &self.span)
            .finish_non_exhaustive()
    }
}
