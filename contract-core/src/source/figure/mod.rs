//! Numbers and dates as documents print them. A scan lists every way in which each can be read;
//! the conventions then say which readings hold.

mod currency;
mod date;
mod month;
mod number;
mod reading;
mod sign;
mod spaced;
mod worded;

use std::ops::Range;

pub(super) use self::currency::is_currency_word;
use self::reading::{Habits, Votes};
pub(super) use self::reading::{Reading, Value};
pub(super) use self::sign::is_minus;
use super::cursor::Cursor;
use super::glyph::{Class, Glyph};

/// Every reading in a source, by value and then by place.
pub(super) struct Figures {
    readings: Vec<Reading>,
    habits: Habits,
}

impl Figures {
    pub fn new(text: &str) -> Self {
        let Scan { mut readings, votes } = Scan::new(text, 0..text.len());
        readings.sort_unstable_by_key(|reading| (reading.value, reading.span.start));
        readings.shrink_to_fit();
        Self { readings, habits: votes.habits() }
    }

    pub fn of(&self, value: Value) -> &[Reading] {
        let rest = &self.readings[self.readings.partition_point(|reading| reading.value < value)..];
        &rest[..rest.partition_point(|reading| reading.value == value)]
    }

    /// The first reading of each value.
    pub fn distinct(&self) -> impl Iterator<Item = &Reading> {
        self.readings.chunk_by(|a, b| a.value == b.value).map(|same| &same[0])
    }

    pub fn habits(&self) -> Habits {
        self.habits
    }
}

/// The readings of `value` that lie inside `within`, in order.
pub(super) fn readings_of(value: Value, text: &str, within: Range<usize>) -> Vec<Reading> {
    let mut readings = Scan::around(text, within.clone()).readings;
    readings.retain(|it| {
        it.value == value && within.start <= it.span.start && it.span.end <= within.end
    });
    readings.sort_by_key(|reading| reading.span.start);
    readings
}

/// Whether a quote that begins or ends at `here` would take only a part of a number.
pub(super) fn cuts_figure(here: Cursor) -> bool {
    const JOINERS: &[char] = &['.', ',', '\'', '/', ':', '-'];
    let (left, right) = (here.skip_back(JOINERS, 1), here.skip(JOINERS, 1));
    if here.after_digit() && right.before_digit() || left.after_digit() && here.before_digit() {
        let joiner = if here.after_digit() { here } else { left };
        return number::is_joined(joiner);
    }
    if here.after_digit() && number::is_raised(here.next()) {
        return true;
    }
    sign::cuts_sign(here) || number::cuts_leading_point(here) || spaced::cuts_groups(here)
}

/// Whether `here` parts a date from the time that is run into it: `2026-03-04T09:10`, `4/3/202609:10`.
pub(super) fn parts_date_and_time(here: Cursor) -> bool {
    let ends_here = |it: &Reading| matches!(it.value, Value::Date(_)) && it.span.end == here.at;
    here.after_digit()
        && date::time(here.skip(&['t'], 1)).is_some()
        && Scan::around(here.text, here.at..here.at).readings.iter().any(ends_here)
}

#[derive(Default)]
struct Scan {
    readings: Vec<Reading>,
    votes: Votes,
}

impl Scan {
    /// Sees enough on each side to read `range` rightly, and no more, however long a row of digits
    /// goes on.
    fn around(text: &str, range: Range<usize>) -> Self {
        const MARGIN: usize = 96;
        let start = Cursor::new(text, range.start).walk(Cursor::behind, MARGIN, |_| true);
        let end = Cursor::new(text, range.end).walk(Cursor::ahead, MARGIN, |_| true);
        Self::new(&text[..end.at], start.at..range.end)
    }

    /// Reads the figures whose first digit is in `range`.
    fn new(text: &str, range: Range<usize>) -> Self {
        let mut scan = Self::default();
        let mut at = range.start;
        while let Some(offset) = text.get(at..range.end).and_then(first_digit) {
            let start = Cursor::new(text, at + offset);
            let end = date::read(start, &mut scan).or_else(|| date::time(start));
            at = end.unwrap_or_else(|| number::read(start, &mut scan)).at;
        }
        scan
    }
}

fn first_digit(text: &str) -> Option<usize> {
    // The first bytes of the digits of every script that we read.
    let may_be = |byte: u8| matches!(byte, b'0'..=b'9' | 0xd9 | 0xdb | 0xe0 | 0xe1 | 0xef);
    let mut candidates =
        text.bytes().enumerate().filter(|&(_, byte)| may_be(byte)).map(|(at, _)| at);
    candidates.find(|&at| text[at..].starts_with(|c| Glyph::of(c).class == Class::Digit))
}

/// A run of digits.
#[derive(Clone, Copy)]
struct Digits<'a> {
    start: Cursor<'a>,
    end: Cursor<'a>,
    len: usize,
    /// Saturates; only short runs are asked.
    value: u32,
}

impl<'a> Digits<'a> {
    fn at(start: Cursor<'a>) -> Option<Self> {
        let mut run = Self { start, end: start, len: 0, value: 0 };
        while let (Glyph { plain, class: Class::Digit, .. }, end) = run.end.ahead() {
            let value = run.value.saturating_mul(10).saturating_add(plain as u32 - '0' as u32);
            run = Self { start, end, len: run.len + 1, value };
        }
        (run.len > 0).then_some(run)
    }

    /// The run that follows this one after one of `marks`.
    fn then(self, marks: &[char]) -> Option<Self> {
        Self::at(self.end.over(marks)?)
    }

    fn starts_with_zero(self) -> bool {
        self.start.next().plain == '0'
    }
}
