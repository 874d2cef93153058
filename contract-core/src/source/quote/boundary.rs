//! Whether a span begins and ends where a reader would say that a word or number does.

use std::ops::Range;

use crate::source::cursor::{Cursor, is_one_of};
use crate::source::figure::{cuts_figure, is_currency_word, parts_date_and_time};
use crate::source::glyph::{Class, Glyph, is_double_quote};

/// Parts of a compound that turn the meaning of the rest.
const PREFIXES: &[&str] = &["non", "un", "not", "anti", "ex", "dis", "semi", "nicht", "не"];
const SUFFIXES: &[&str] = &["free", "less", "like", "frei"];

/// Words that French and Italian join to the next with an apostrophe.
const ELIDED: &[&str] = &[
    "l", "d", "j", "c", "s", "m", "t", "qu", "jusqu", "lorsqu", "puisqu", "un", "all", "dall",
    "dell", "nell", "sull", "quest",
];

/// A scan often runs the end of a company's name into its registration number.
const LEGAL_FORMS: &[&str] =
    &["bhd", "berhad", "enterprise", "trading", "gmbh", "ltd", "llc", "sarl"];

#[derive(Clone, Copy, PartialEq)]
enum Edge {
    Start,
    End,
}

pub(super) fn is_clean(text: &str, span: &Range<usize>) -> bool {
    let (start, end) = (Cursor::new(text, span.start), Cursor::new(text, span.end));
    let is_clean = |here, edge| !cuts_word(here, edge) && !cuts_figure(here);
    is_clean(start, Edge::Start) && (is_clean(end, Edge::End) || parts_date_and_time(end))
}

fn cuts_word(here: Cursor, edge: Edge) -> bool {
    /// More accents than this on one letter are decoration.
    const MOST_MARKS: usize = 8;
    let (next, after) = here.ahead();
    let (last, before) =
        here.walk(Cursor::behind, MOST_MARKS, |glyph| glyph.class == Class::Combining).behind();
    match (last.class, next.class) {
        (_, Class::Combining) | (Class::Letter, Class::Letter) | (Class::Digit, Class::Digit) => {
            true
        }
        (Class::Letter, Class::Digit) if edge == Edge::End && ends_name(here) => false,
        (Class::Letter, Class::Digit) => is_code(here.word_behind().0, here, Cursor::ahead),
        (Class::Digit, Class::Letter) => is_code(here.word_ahead().0, here, Cursor::behind),
        (Class::Letter, Class::Symbol) if next.plain == '\'' => {
            let (left, right) = (here.word_behind().0, after.word_ahead().0);
            is_one_of(right, &["t"]) || !right.is_empty() && is_one_of(left, &["o"])
        }
        (Class::Symbol, Class::Letter) if last.plain == '\'' => {
            let left = before.word_behind().0;
            !left.is_empty() && !is_one_of(left, ELIDED) && !is_double_quote(before.printed())
        }
        (Class::Letter, _) if edge == Edge::End => cuts_compound(here, edge),
        (_, Class::Letter) if edge == Edge::Start => {
            let end_of_last =
                here.skip_back(&[' ', '\n'], MOST_BLANKS).skip_back(&['-'], 1).skip_back(&[' '], 1);
            let before_soft = end_of_last.text[..end_of_last.at].trim_end_matches('\u{ad}').len();
            cuts_compound(Cursor { at: before_soft, ..here }, edge)
        }
        _ => false,
    }
}

/// Whether letters and the digits beside them are one token, like `AB123`, and not `RM12` or
/// `12.50SR`.
fn is_code<'a>(word: &str, here: Cursor<'a>, step: fn(Cursor<'a>) -> (Glyph, Cursor<'a>)) -> bool {
    let (mark, beyond) = step(here.walk(step, 20, |glyph| glyph.class == Class::Digit));
    let is_figure =
        matches!(mark.plain, '.' | ',' | '/' | ':') && step(beyond).0.class == Class::Digit;
    !is_figure && !is_currency_word(word) && !is_one_of(word, LEGAL_FORMS)
}

/// Whether a whole word has been run into a long number, as a name into its registration.
fn ends_name(here: Cursor) -> bool {
    let digits = here.walk(Cursor::ahead, 6, |glyph| glyph.class == Class::Digit);
    here.word_behind().0.len() >= 4 && here.up_to(digits).len() >= 6
}

/// The indentation that may follow a hyphen at the end of a line.
const MOST_BLANKS: usize = 40;

/// Whether a hyphen binds the word that ends at `here` to the next.
///
/// Names stand free (`Berlin` in `Berlin-based`); parts of plain words do not (`safe` in
/// `fail-safe`).
fn cuts_compound(here: Cursor, edge: Edge) -> bool {
    let hyphen = here.skip(&[' '], 1);
    let is_soft = here.text[here.at..].starts_with('\u{ad}');
    let past = match hyphen.over(&['-']) {
        _ if is_soft => here,
        Some(past) if matches!(hyphen.printed(), '-' | '‐' | '‑' | '－') => past,
        _ => return false,
    };
    let wraps = past.skip(&[' '], MOST_BLANKS).next().plain == '\n';
    let second = if wraps { past.skip(&[' ', '\n'], MOST_BLANKS) } else { past };
    let (left, right) = (here.word_behind().0, second.word_ahead().0);
    let is_attached = hyphen.at == here.at || is_soft;
    if left.is_empty() || right.is_empty() || !is_attached && !wraps {
        return false;
    }
    let quoted = if edge == Edge::End && !wraps { left } else { right };
    is_one_of(left, PREFIXES)
        || is_one_of(right, SUFFIXES)
        || is_attached && (is_soft && wraps || quoted.starts_with(char::is_lowercase))
}
