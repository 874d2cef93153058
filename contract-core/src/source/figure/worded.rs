//! Dates with words in them.

use std::ops::Range;

use super::date::{time, year};
use super::{Digits, month};
use crate::source::Date;
use crate::source::cursor::{Cursor, is_one_of};

const BLANKS: &[char] = &[' ', '\n'];
const ORDINALS: &[&str] =
    &["st", "nd", "rd", "th", "er", "e", "º", "ª", "o", "de", "ste", "hb", "го"];

type Found = (Date, Range<usize>);

/// The date whose first digits are `first`, and its span.
pub(super) fn date_around(first: Digits) -> Option<Found> {
    if first.len == 4 { year_first(first) } else { day_first(first).or_else(|| month_first(first)) }
}

/// `4 March 2026`, `04-Mar-26`, `4th of March, 2026`, `4 de marzo de 2026`
fn day_first(day: Digits) -> Option<Found> {
    let mut name = skip_separators(day.end);
    if !name.next().class.is_alphanumeric() || name.before_digit() {
        return None;
    }
    for fillers in [ORDINALS, &["day"], &["of", "de", "d"]] {
        name = skip_separators(skip_word(name, fillers));
    }
    let (word, end) = name.word_ahead();
    let next = skip_separators(skip_word(skip_separators(end), &["de", "del", "of"]));
    let (year, end) = year_after(next)?;
    // In `till 3 Mar 24, 2026` the day is 24.
    let following = Digits::at(end.skip(&[',', ' '], 2));
    if Digits::at(next)?.len == 2 && following.is_some_and(|it| (1900..2100).contains(&it.value)) {
        return None;
    }
    Some((Date::new(year, month::named(word)?, day.value)?, day.start.at..end.at))
}

/// `March 4th, 2026`, `Mar-04-26`, `Mar 4 20:13:39 2026`
fn month_first(day: Digits) -> Option<Found> {
    let (word, start) =
        day.start.skip_back(&[' ', '\n', '.', '-', '/'], MOST_SEPARATORS).word_behind();
    let end = skip_word(day.end, ORDINALS);
    if word.len() < 3 || day.then(&['.', ',']).is_some_and(|next| next.len < 4) {
        return None;
    }
    let clock = time(end.skip(BLANKS, 1))
        .filter(|end| Digits::at(end.skip(BLANKS, 1)).is_some_and(|it| it.len == 4));
    let (year, end) = year_after(clock.unwrap_or(end))?;
    Some((Date::new(year, month::named(word)?, day.value)?, start.at..end.at))
}

/// `2026年3月4日`, `2026년 3월 4일`, `2026-Mar-04`, `2026. március 4.`
fn year_first(first: Digits) -> Option<Found> {
    let (year, end) = year(first)?;
    let unit = |end: Cursor<'_>, units| end.skip(BLANKS, 1).over(units).map(|past| past.at);
    let run_at =
        |at| Digits::at(Cursor::new(end.text, at).skip(BLANKS, 2)).filter(|run| run.len <= 2);
    if let Some(past) = unit(end, &['年', '년']) {
        let month = run_at(past)?;
        let day = run_at(unit(month.end, &['月', '월'])?)?;
        let end = unit(day.end, &['日', '号', '號', '일']).unwrap_or(day.end.at);
        return Some((Date::new(year, month.value, day.value)?, first.start.at..end));
    }
    let (word, end) = end.skip(&[' ', '.', '-', '/'], 2).word_ahead();
    let day = Digits::at(end.skip(&[' ', '.', '-', '/'], 2))
        .filter(|run| run.len <= 2 && word.len() >= 3)?;
    // In `No. 1234 March 4, 2026` the date has a year of its own.
    if month_first(day).is_some() || day.then(&['.', ',', ':']).is_some() {
        return None;
    }
    Some((Date::new(year, month::named(word)?, day.value)?, first.start.at..day.end.at))
}

/// The year that follows a month's name or a day.
fn year_after(here: Cursor) -> Option<(u32, Cursor)> {
    let run = Digits::at(skip_separators(here))?;
    // Two digits may be an hour, a price, or a count instead: `on 4 March 12 people came`.
    let is_other = match run.start.last().plain {
        '-' | '/' => false,
        '\n' => true,
        _ => run.then(&[':', '.', ',', '/']).is_some() || counts_something(run.end),
    };
    year(run).filter(|_| run.len != 2 || !is_other)
}

fn counts_something(end: Cursor) -> bool {
    let word = end.skip(&[' '], 1).word_ahead().0;
    word.starts_with(char::is_lowercase)
        && !is_one_of(word, &["at", "to", "and", "in", "by", "for", "um", "à", "г"])
}

const MOST_SEPARATORS: usize = 12;

fn skip_separators(here: Cursor) -> Cursor {
    here.skip(&[' ', '\n', '.', ',', '-', '/', '\'', '°'], MOST_SEPARATORS)
}

fn skip_word<'a>(here: Cursor<'a>, words: &[&str]) -> Cursor<'a> {
    let (word, end) = here.word_ahead();
    if (1..=4).contains(&word.len()) && is_one_of(word, words) { end } else { here }
}
