//! Finds text. Quote and source are folded to one plain form, which is searched; each hit must then
//! agree in the details that folding set aside, and cut no word or number.
//!
//! Folding is slow beside a search, so [`Index`] tries two short cuts before it folds a whole
//! source.

mod boundary;
mod fold;
mod folded;
mod haystack;
mod occurrences;
mod sieve;
mod sketch;

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use memchr::memmem;

pub(super) use self::folded::Folded;
use self::folded::{Detail, Kind};
pub(super) use self::haystack::Haystack;
pub(super) use self::sieve::gram_hash;
use self::sketch::Sketch;
use super::glyph::Glyph;
use super::{floor_boundary, is_blank};

/// The hits that a short cut checks before it leaves a quote to the search that is linear.
const TRIES: usize = 8;

/// The work done on one text, which every method must be given.
#[derive(Default)]
pub(super) struct Index {
    searches: AtomicUsize,
    sketch: OnceLock<Sketch>,
    haystack: OnceLock<Haystack>,
}

impl Index {
    pub fn haystack(&self, text: &str) -> &Haystack {
        self.haystack.get_or_init(|| Haystack::new(text, 0..text.len()))
    }

    /// Some span of `text` that matches `quote`.
    pub fn find(&self, text: &str, quote: &str) -> Option<Range<usize>> {
        // After one miss more are likely, and many quotes are found sooner through the sketch's
        // sieve.
        let is_early = self.sketch.get().is_none()
            && (!sieve::suits(text.len())
                || self.searches.fetch_add(1, Ordering::Relaxed) < sieve::WORTH_BUILDING);
        if is_early && let Some(span) = find_verbatim(text, quote, 0..text.len()) {
            return Some(span);
        }
        let (sketch, folded) = (self.sketch.get_or_init(|| Sketch::new(text)), Quote::new(quote));
        if let Some(mut candidates) = sketch.candidates(quote) {
            for _ in 0..TRIES {
                let near = candidates.next()?;
                let near = floor_boundary(text, near.start)..floor_boundary(text, near.end);
                if let Some(span) = Haystack::new(text, near).first(text, &folded) {
                    return Some(span);
                }
            }
        }
        self.haystack(text).first(text, &folded)
    }
}

/// Some span inside `within` that matches `quote`, at the cost of that range alone.
pub(super) fn find_within(text: &str, quote: &str, within: Range<usize>) -> Option<Range<usize>> {
    find_verbatim(text, quote, within.clone())
        .or_else(|| Haystack::new(text, within).first(text, &Quote::new(quote)))
}

/// Finds `quote` byte for byte, with no work on the source. `None` decides nothing.
fn find_verbatim(text: &str, quote: &str, within: Range<usize>) -> Option<Range<usize>> {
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
