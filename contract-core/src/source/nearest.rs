//! Suggestions for a fact that was not found. Nothing here decides what is evidence.

use std::cmp::Reverse;
use std::ops::Range;

use super::cursor::Cursor;
use super::figure::{Figures, Value};
use super::glyph::{Class, Glyph};
use super::quote::{Folded, Quote, gram_hash};
use super::{Date, Number};

const SLOTS: usize = 1 << 14;

/// The stretch of `text` that shares most short runs of characters with `quote`, if it has half of
/// them.
pub(super) fn passage(text: &str, folded: &Folded, quote: &Quote) -> Option<Range<usize>> {
    let (needle, haystack) = (quote.bytes(), folded.bytes());
    let chars = needle.iter().filter(|&&byte| !matches!(byte, 0x80..0xc0)).count().max(1);
    let gram = ((chars / 3).clamp(2, 4) * needle.len() / chars).clamp(2, 8);
    let slot = |bytes: &[u8], at: usize| gram_hash(&bytes[at..], gram) % SLOTS;
    let count = |bytes: &[u8]| bytes.len().saturating_sub(gram - 1);

    let mut wanted = vec![0_isize; SLOTS];
    (0..count(needle)).for_each(|at| wanted[slot(needle, at)] += 1);
    // The window is longer than the quote, which may have left words out.
    let width = count(needle) + count(needle) / 4 + gram;
    let (mut missing, mut shared, mut best) = (wanted.clone(), 0, (0, 0));
    for at in 0..count(haystack) {
        if let Some(left) = at.checked_sub(width) {
            let missing = &mut missing[slot(haystack, left)];
            *missing += 1;
            shared -= usize::from(*missing > 0);
        }
        let missing = &mut missing[slot(haystack, at)];
        shared += usize::from(*missing > 0);
        *missing -= 1;
        if shared > best.0 {
            best = (shared, at);
        }
    }
    let (shared, last) = best;
    if shared == 0 || shared * 2 < count(needle) {
        return None;
    }

    // Back to the shortest stretch that shares as much, then out by what the quote has beyond it.
    let mut missing = wanted.clone();
    let mut hits = (0..=last).rev().filter(|&at| {
        missing[slot(haystack, at)] -= 1;
        missing[slot(haystack, at)] >= 0
    });
    let first = hits.nth(shared - 1)?;
    let is_unmatched = |&at: &usize| missing[slot(needle, at)] == wanted[slot(needle, at)];
    let head = (0..count(needle)).take_while(is_unmatched).count();
    let tail = (0..count(needle)).rev().take_while(is_unmatched).count();
    let start = (0..=first.saturating_sub(head)).rev().find_map(|at| folded.start(text, at))?;
    let end = ((last + gram + tail).min(haystack.len())..=haystack.len())
        .find_map(|at| folded.end(text, at))?;
    Some(whole_words(text, start..end.max(start)))
}

fn whole_words(text: &str, span: Range<usize>) -> Range<usize> {
    const MOST: usize = 30;
    let unbroken = |glyph: Glyph| !matches!(glyph.class, Class::Space | Class::Unspaced);
    let start = Cursor::new(text, span.start).walk(Cursor::behind, MOST, unbroken);
    let end = Cursor::new(text, span.end).walk(Cursor::ahead, MOST, unbroken);
    let passage = start.up_to(end).trim_end_matches([',', '.', ';', ':']);
    start.at..span.end.max(start.at + passage.len())
}

/// The first number or date that is one slip away from `value`.
pub(super) fn figure(figures: &Figures, value: Value) -> Option<Range<usize>> {
    let near = figures.distinct().filter_map(|reading| {
        let likeness = match (value, reading.value) {
            (Value::Number(wanted), Value::Number(found)) => number_likeness(wanted, found),
            (Value::Date(wanted), Value::Date(found)) => date_likeness(wanted, found),
            _ => None,
        };
        Some((likeness?, &reading.span))
    });
    near.max_by_key(|(likeness, span)| (*likeness, Reverse(span.start)))
        .map(|(_, span)| span.clone())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    OneSlip,
    /// The same digits, with another sign, scale or order.
    Misread,
}

fn number_likeness(wanted: Number, found: Number) -> Option<Likeness> {
    if wanted.digits() == found.digits() {
        return (wanted.digits() > 9 || wanted.exponent() == found.exponent())
            .then_some(Likeness::Misread);
    }
    // Written to the same number of decimals, so that 12.5 is one digit from 12.55.
    let exponent = wanted.exponent().min(found.exponent()).min(0);
    let written = |number: Number| {
        let scale = 10_u128.checked_pow(number.exponent().abs_diff(exponent).into())?;
        number
            .digits()
            .checked_mul(scale)
            .filter(|&digits| digits > 99)
            .map(|digits| digits.to_string())
    };
    (strsim::osa_distance(&written(wanted)?, &written(found)?) == 1).then_some(Likeness::OneSlip)
}

fn date_likeness(wanted: Date, found: Date) -> Option<Likeness> {
    if wanted == found || wanted == (Date { month: found.day, day: found.month, ..found }) {
        return Some(Likeness::Misread);
    }
    let same = [wanted.year == found.year, wanted.month == found.month, wanted.day == found.day];
    (same.into_iter().filter(|&same| same).count() == 2).then_some(Likeness::OneSlip)
}
