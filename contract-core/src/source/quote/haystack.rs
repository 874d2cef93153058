//! The exact search, in folded text.

use std::ops::Range;

use super::folded::{Detail, Folded, Kind};
use super::occurrences::Occurrences;
use super::sieve::LazySieve;
use super::{Quote, boundary, fold};
use crate::source::glyph::{Class, Glyph, is_double_quote};

/// A folded source, or a part of one.
pub(in crate::source) struct Haystack {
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

    /// The first span of `text`, from which this was made, that matches `quote`.
    pub fn first(&self, text: &str, quote: &Quote) -> Option<Range<usize>> {
        self.next(text, quote, &mut self.occurrences(quote), 0)
    }

    /// Every such span, in order and without overlap.
    pub fn all<'a>(
        &'a self,
        text: &'a str,
        quote: Quote<'a>,
    ) -> impl Iterator<Item = Range<usize>> + 'a {
        let (mut occurrences, mut taken) = (self.occurrences(&quote), 0);
        std::iter::from_fn(move || {
            self.next(text, &quote, &mut occurrences, taken).inspect(|span| taken = span.end)
        })
    }

    fn occurrences(&self, quote: &Quote) -> Occurrences<'_> {
        Occurrences::new(self.folded.bytes(), quote.bytes().into(), &self.sieve)
    }

    fn next(
        &self,
        text: &str,
        quote: &Quote,
        occurrences: &mut Occurrences,
        from: usize,
    ) -> Option<Range<usize>> {
        let (len, mut failed) = (quote.bytes().len(), None);
        loop {
            let at = occurrences.next()?;
            match self.confirm(text, quote, at) {
                Some(span) if span.start >= from => {
                    occurrences.skip_to(at + len);
                    return Some(span);
                }
                Some(_) => {}
                None => {
                    if let Some(end) =
                        failed.replace(at).and_then(|last| self.end_of_repeats(text, last, at, len))
                    {
                        occurrences.skip_to(end);
                    }
                }
            }
        }
    }

    /// Where the text stops repeating what lies between two failed hits. All hits before that fail
    /// alike.
    fn end_of_repeats(&self, text: &str, last: usize, at: usize, len: usize) -> Option<usize> {
        /// More than any check looks around.
        const CONTEXT: usize = 512;
        const CHUNK: usize = 256;
        let (start, next) = (self.folded.start(text, last)?, self.folded.start(text, at)?);
        let rest = text.as_bytes().get(start.checked_sub(CONTEXT)?..self.folded.range.end)?;
        let chunks = rest.chunks_exact(CHUNK).zip(rest[next - start..].chunks_exact(CHUNK));
        let repeated = chunks.take_while(|(a, b)| a == b).count() * CHUNK;
        let times = repeated.checked_sub(2 * CONTEXT)?.checked_div(next - start)?;
        (last + times * (at - last)).checked_sub(len).filter(|&end| end > at)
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
