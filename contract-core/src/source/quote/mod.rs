//! Finds text. Quote and source are folded to one plain form, which is searched; each hit must then
//! agree in the details that folding set aside, and cut no word or number.

mod boundary;
mod fold;
mod folded;
mod occurrences;
mod sieve;

use std::ops::Range;

use memchr::memmem;

pub(super) use self::folded::Folded;
use self::folded::{Detail, Kind};
use self::occurrences::Occurrences;
use self::sieve::LazySieve;
pub(super) use self::sieve::gram_hash;
use super::glyph::{Class, Glyph, is_double_quote};
use super::is_blank;

/// Finds `quote` byte for byte, with no work on the source. `None` decides nothing.
pub(super) fn find_verbatim(text: &str, quote: &str, within: Range<usize>) -> Option<Range<usize>> {
    /// A quote that keeps turning up inside words is left to the search that is linear.
    const TRIES: usize = 8;
    let quote = quote.trim();
    // Whether a dash at the edge is a sign takes the folded search to tell.
    let is_gap = |c| Glyph::of(c).class.is_gap();
    if is_blank(quote) || quote.starts_with(is_gap) || quote.ends_with(is_gap) {
        return None;
    }
    let hits = memmem::find_iter(&text.as_bytes()[within.clone()], quote).take(TRIES);
    hits.map(|at| within.start + at..within.start + at + quote.len())
        .find(|span| boundary::is_clean(text, span))
}

pub(super) struct Quote<'a> {
    text: &'a str,
    folded: Folded,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct QuoteKey(Vec<u8>, Vec<Detail>);

impl<'a> Quote<'a> {
    pub fn new(text: &'a str) -> Self {
        let text = if is_blank(text) { "" } else { text };
        Self { text, folded: fold::fold(text, 0..text.len()) }
    }

    pub fn bytes(&self) -> &[u8] {
        self.folded.bytes()
    }

    pub fn into_key(self) -> QuoteKey {
        let Folded { bytes, mut details, .. } = self.folded;
        details.retain(|detail| matches!(detail.kind, Kind::Dash | Kind::Minus));
        QuoteKey(bytes, details)
    }

    fn has_dash_at(&self, at: usize) -> bool {
        self.folded.details(at..at).iter().any(|detail| detail.kind.is_dash())
    }
}

/// A folded source, or a part of one.
pub(super) struct Haystack {
    folded: Folded,
    sieve: LazySieve,
}

impl Haystack {
    pub fn new(text: &str, range: Range<usize>) -> Self {
        Self { folded: fold::fold(text, range), sieve: LazySieve::default() }
    }

    pub fn folded(&self) -> &Folded {
        &self.folded
    }

    /// The spans of `text`, from which this was made, that match `quote`.
    pub fn search<'a>(
        &'a self,
        text: &'a str,
        quote: Quote<'a>,
    ) -> impl Iterator<Item = Range<usize>> + 'a {
        let regions = self.sieve.regions(self.folded.bytes(), quote.bytes());
        let mut occurrences = Occurrences::new(self.folded.bytes(), quote.bytes(), regions);
        let mut taken = 0;
        std::iter::from_fn(move || {
            loop {
                let at = occurrences.next()?;
                if let Some(span) =
                    self.confirm(text, &quote, at).filter(|span| span.start >= taken)
                {
                    occurrences.skip_last();
                    taken = span.end;
                    return Some(span);
                }
            }
        })
    }

    fn confirm(&self, text: &str, quote: &Quote, at: usize) -> Option<Range<usize>> {
        let len = quote.bytes().len();
        let (source, quoted) =
            (Side::new(text, &self.folded, at, len), Side::new(quote.text, &quote.folded, 0, len));
        // What stands beside the match in the source is a matter of boundaries.
        let is_beside = |detail: &Detail| {
            detail.at == len || detail.at == 0 && detail.kind != Kind::SmallLetter
        };
        if !quoted.details().all(|detail| source.allows(detail, len))
            || !source.details().all(|detail| is_beside(&detail) || quoted.allows(detail, len))
        {
            return None;
        }
        let mut span = self.folded.start(text, at)?..self.folded.end(text, at + len)?;
        let range = &self.folded.range;
        if quote.has_dash_at(0) {
            span.start -= through_dashes(text[range.start..span.start].chars().rev());
        }
        if quote.has_dash_at(len) {
            span.end += through_dashes(text[span.end..range.end].chars());
        }
        boundary::is_clean(text, &span).then_some(span)
    }
}

/// The bytes up to the end of the first run of dashes.
fn through_dashes(chars: impl Iterator<Item = char>) -> usize {
    let (mut len, mut in_run) = (0, false);
    for c in chars {
        match Glyph::of(c).class {
            Class::Dash => in_run = true,
            Class::Space | Class::Invisible if !in_run => {}
            _ => break,
        }
        len += c.len_utf8();
    }
    len
}

/// The quote, or the stretch of the source that folds to the same bytes.
struct Side<'a> {
    text: &'a str,
    folded: &'a Folded,
    offset: usize,
    details: &'a [Detail],
}

impl<'a> Side<'a> {
    fn new(text: &'a str, folded: &'a Folded, offset: usize, len: usize) -> Self {
        Self { text, folded, offset, details: folded.details(offset..offset + len) }
    }

    fn details(&self) -> impl Iterator<Item = Detail> {
        self.details.iter().map(|detail| Detail { at: detail.at - self.offset, ..*detail })
    }

    /// Whether this side agrees with a detail of the other.
    fn allows(&self, detail: Detail, len: usize) -> bool {
        let at = self.offset + detail.at;
        let here = &self.details[self.details.partition_point(|own| own.at < at)..];
        let has = |kind| here.iter().take_while(|own| own.at == at).any(|own| own.kind == kind);
        let printed =
            || self.folded.start(self.text, at).and_then(|at| self.text[at..].chars().next());
        match detail.kind {
            Kind::LineEndHyphen => true,
            Kind::Dash => {
                has(Kind::Dash) || has(Kind::LineEndHyphen) || detail.at == len && has(Kind::Minus)
            }
            Kind::Minus => has(Kind::Minus),
            Kind::SmallLetter => {
                has(Kind::SmallLetter) || printed().is_some_and(|c| c.is_ascii_uppercase())
            }
            Kind::Inches => printed().is_some_and(is_double_quote),
        }
    }
}
