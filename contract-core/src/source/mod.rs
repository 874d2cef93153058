//! Finds quotes, numbers and dates in a document, exactly up to typography.

mod cursor;
mod fact;
mod figure;
mod glyph;
mod nearest;
mod quote;
mod sentence;
mod text;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use self::fact::{Conventions, Date, DateOrder, Doubt, Fact, FactKey, Number, Place};
use self::figure::{Figures, Value};
use self::quote::{Haystack, Index, Quote};
pub use self::text::{ForbiddenPhrase, Script, avoids, is_blank, script_share, word_count};

/// A document, with the work done on it so far. Each kind of work is done once, when first needed.
pub struct Source {
    text: Arc<str>,
    blank: OnceLock<bool>,
    index: Index,
    figures: OnceLock<Figures>,
}

impl Source {
    /// Does no work yet.
    pub fn new(text: Arc<str>) -> Self {
        Self { text, blank: OnceLock::new(), index: Index::default(), figures: OnceLock::new() }
    }

    /// The original text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// See [`is_blank`].
    pub fn is_blank(&self) -> bool {
        *self.blank.get_or_init(|| is_blank(&self.text))
    }

    /// Every place inside `within` that states `fact`, in order and without overlap.
    ///
    /// Boundaries and conventions are judged against the whole source. `within` may reach past its
    /// end.
    pub fn places<'a>(
        &'a self,
        fact: &'a Fact<'_>,
        within: Range<usize>,
        conventions: Conventions,
    ) -> impl Iterator<Item = Place> + use<'a> {
        let within = self.clamp(within);
        match fact {
            Fact::Text(quote) => self.quote_places(quote, within),
            Fact::Number(number) => self.figure_places(Value::Number(*number), within, conventions),
            Fact::Date(date) => self.figure_places(Value::Date(*date), within, conventions),
        }
    }

    /// One of the [`places`](Self::places), a certain one if there is any. It need not be the
    /// first.
    pub fn find(
        &self,
        fact: &Fact<'_>,
        within: Range<usize>,
        conventions: Conventions,
    ) -> Option<Place> {
        let within = self.clamp(within);
        if let Fact::Text(quote) = fact {
            let span = if self.is_whole(&within) {
                self.index.find(&self.text, quote)
            } else {
                quote::find_within(&self.text, quote, within)
            };
            return span.map(Place::certain);
        }
        let mut places = self.places(fact, within, conventions);
        let first = places.next()?;
        first.doubt.and_then(|_| places.find(|place| place.doubt.is_none())).or(Some(first))
    }

    /// The sentence or sentences around `span`; in a form or a receipt, its lines.
    pub fn sentence(&self, span: Range<usize>) -> Range<usize> {
        sentence::around(&self.text, self.clamp(span))
    }

    /// The passage most like a fact that was not found, if any is near. A suggestion, never
    /// evidence.
    pub fn nearest(&self, fact: &Fact<'_>) -> Option<Range<usize>> {
        match fact {
            Fact::Text(quote) => nearest::passage(
                &self.text,
                self.index.haystack(&self.text).folded(),
                &Quote::new(quote),
            ),
            Fact::Number(number) => nearest::figure(self.figures(), Value::Number(*number)),
            Fact::Date(date) => nearest::figure(self.figures(), Value::Date(*date)),
        }
    }

    fn quote_places<'a>(&'a self, quote: &'a str, within: Range<usize>) -> Places<'a> {
        let quote = Quote::new(quote);
        if self.is_whole(&within) {
            Box::new(self.index.haystack(&self.text).all(&self.text, quote).map(Place::certain))
        } else {
            let spans: Vec<_> = Haystack::new(&self.text, within).all(&self.text, quote).collect();
            Box::new(spans.into_iter().map(Place::certain))
        }
    }

    fn figure_places(&self, value: Value, within: Range<usize>, given: Conventions) -> Places<'_> {
        let mut end = 0;
        let place = move |reading: &figure::Reading| {
            let place = reading
                .place(given, || self.figures().habits())
                .filter(|place| place.span.start >= end)?;
            end = place.span.end;
            Some(place)
        };
        if self.is_whole(&within) {
            Box::new(self.figures().of(value).iter().filter_map(place))
        } else {
            let places: Vec<_> =
                figure::readings_of(value, &self.text, within).iter().filter_map(place).collect();
            Box::new(places.into_iter())
        }
    }

    fn figures(&self) -> &Figures {
        self.figures.get_or_init(|| Figures::new(&self.text))
    }

    fn is_whole(&self, range: &Range<usize>) -> bool {
        range.len() == self.text.len()
    }

    fn clamp(&self, range: Range<usize>) -> Range<usize> {
        let end = floor_boundary(&self.text, range.end);
        floor_boundary(&self.text, range.start).min(end)..end
    }
}

type Places<'a> = Box<dyn Iterator<Item = Place> + 'a>;

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("len", &self.text.len()).finish_non_exhaustive()
    }
}

/// `str::floor_char_boundary`, which needs Rust 1.91.
fn floor_boundary(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
}
