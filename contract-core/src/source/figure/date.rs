//! Dates, and the times beside them, whose digits are no numbers.

use std::ops::Range;

use super::reading::{Needs, Reading, Value};
use super::{Digits, Scan, month};
use crate::source::cursor::{Cursor, is_one_of};
use crate::source::glyph::Class;
use crate::source::{Date, DateOrder};

const SEPARATORS: &[char] = &['/', '-', '.'];
const BLANKS: &[char] = &[' ', '\n'];
const ORDINALS: &[&str] =
    &["st", "nd", "rd", "th", "er", "e", "º", "ª", "o", "de", "ste", "hb", "го"];

/// Reads a date whose first digit is at `start`. Gives its end if its digits can be nothing else.
pub(super) fn read<'a>(start: Cursor<'a>, scan: &mut Scan) -> Option<Cursor<'a>> {
    let first = Digits::at(start)?;
    if first.len == 8 {
        compact(first, scan);
    }
    if !matches!(first.len, 1 | 2 | 4) {
        return None;
    }
    let in_words = if first.len == 4 {
        year_first(first)
    } else {
        day_first(first).or_else(|| month_first(first))
    };
    match in_words {
        Some((date, span)) => {
            let end = Cursor::new(start.text, span.end);
            push(scan, date, span, Needs::Nothing);
            Some(end)
        }
        None => numeric(first, scan),
    }
}

/// The end of the `8:13` or `20:13:39.5` that begins at `start`.
pub(super) fn time(start: Cursor) -> Option<Cursor> {
    let is_sixtieth = |run: &Digits| run.len == 2 && run.value <= 60;
    let hours = Digits::at(start).filter(|run| run.len <= 2 && run.value <= 24)?;
    let minutes = hours.then(&[':']).filter(is_sixtieth)?;
    match minutes.then(&[':']).filter(is_sixtieth) {
        Some(seconds) => Some(seconds.then(&['.']).unwrap_or(seconds).end),
        // `1:12.50` is an item and its price.
        None => minutes.then(&['.']).is_none().then_some(minutes.end),
    }
}

/// Whether two runs with a point between them are German for a day (`24.12.`) or a time (`10.30 Uhr`).
pub(super) fn is_day_or_hour(first: Digits, second: Digits) -> bool {
    let goes_on =
        |stop: Cursor| stop.over(&[' ']).is_some_and(|next| next.printed().is_lowercase());
    first.len <= 2
        && (second.value <= 12 && second.end.over(&['.']).is_some_and(goes_on)
            || is_one_of(second.end.skip(&[' '], 1).word_ahead().0, &["uhr"]))
}

fn push(scan: &mut Scan, date: Date, span: Range<usize>, needs: Needs) {
    scan.readings.push(Reading { value: Value::Date(date), span, needs, doubt: None });
}

fn date(year: u32, month: u32, day: u32) -> Option<Date> {
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let days = match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => 0,
    };
    (1..=days).contains(&day).then_some(Date {
        year: year as i32,
        month: month as u8,
        day: day as u8,
    })
}

/// The year that `run` stands for, and where it ends.
fn year(run: Digits) -> Option<(u32, Cursor)> {
    match run.len {
        2 => Some((run.value + if run.value < 50 { 2000 } else { 1900 }, run.end)),
        4 if (1900..2100).contains(&run.value) => Some((run.value, run.end)),
        // A scan may lose the space before the time: `25/12/201820:13`, `25/12/1820:13`.
        3..=6 if run.then(&[':']).is_some() => {
            let len = if run.len > 4 { 4 } else { 2 };
            let end = run.start.walk(Cursor::ahead, len, |_| true);
            year(Digits { end, len, value: run.value / 10_u32.pow((run.len - len) as u32), ..run })
        }
        4 => (1000..2200).contains(&run.value).then_some((run.value, run.end)),
        _ => None,
    }
}

/// `25/12/2018`, `4.3.26`, `2026-03-04`, `4. 3. 2026`, `25 12 2018`
fn numeric<'a>(first: Digits<'a>, scan: &mut Scan) -> Option<Cursor<'a>> {
    let next = |run: Digits<'a>| {
        let mark = run.end.skip(&[' '], 1);
        let past = mark.over(SEPARATORS);
        let next = Digits::at(past.map_or(mark, |past| past.skip(&[' '], 1)))?;
        Some((past.map_or(' ', |_| mark.next().plain), next))
    };
    let (mark, second) = next(first).filter(|(_, run)| run.len <= 2)?;
    let (other_mark, third) = next(second)?;
    let is_tight = first.then(SEPARATORS).is_some() && second.then(SEPARATORS).is_some();
    let is_long = first.len == 4 || third.len >= 4;
    // Only one part of `192.168.1.10` or of a telephone number.
    let is_in_chain = first.len < 4
        && first.start.back_over(&[mark]).is_some_and(Cursor::after_digit)
        || third.len < 4 && third.then(&[mark]).is_some();
    let fits = match (mark, other_mark) {
        (' ', ' ') => is_long && second.len == 2 && first.len > 1 && third.len > 1,
        ('/', '-') | ('-', '/') => is_long,
        _ => mark == other_mark && (is_tight || is_long || mark == '/'),
    };
    let is_date_range = is_long && mark == '-';
    if !fits || is_in_chain && !is_date_range || !is_tight && has_decimals(third) {
        return None;
    }

    let (start, mut end) = (first.start.at, third.end);
    if first.len == 4 {
        let date = date(year(first)?.0, second.value, third.value).filter(|_| third.len <= 2)?;
        push(scan, date, start..end.at, Needs::Nothing);
    } else {
        let (last, year_end) = year(third)?;
        end = year_end;
        let leading = year(first)
            .filter(|_| third.len == 2)
            .and_then(|(it, _)| date(it, second.value, third.value));
        let day_first =
            either_order([first.value, second.value, last], leading, start..end.at, scan)?;
        // `1.2.26` may be a version, and three bare numbers anything.
        if let Some(day_first) = day_first
            .filter(|_| mark != ' ' && (is_long || first.len + second.len == 4 || mark == '/'))
        {
            scan.votes.day_first.add(day_first);
        }
    }
    (mark != ' ').then_some(end)
}

/// Adds the readings of two parts and a year, and of the same digits with the year `leading`.
///
/// `None` if there are none; else whether the day is first, if only one order gives a date.
fn either_order(
    [a, b, year]: [u32; 3],
    leading: Option<Date>,
    span: Range<usize>,
    scan: &mut Scan,
) -> Option<Option<bool>> {
    let (day_first, month_first) = (date(year, b, a), date(year, a, b).filter(|_| a != b));
    if day_first.or(month_first).is_none() {
        push(scan, leading?, span, Needs::Nothing);
        return Some(None);
    }
    let (swaps, year_first) = (day_first.and(month_first).is_some(), leading.is_some());
    let orders = [DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst];
    for (order, date) in orders.into_iter().zip([day_first, month_first, leading]) {
        if let Some(date) = date {
            push(scan, date, span.clone(), Needs::Order { order, swaps, year_first });
        }
    }
    Some((!swaps && a != b).then_some(day_first.is_some()))
}

/// `20181225` and `25122018`, which may as well be numbers.
fn compact(run: Digits, scan: &mut Scan) {
    let is_alone = (run.start.last().class != Class::Letter
        || is_one_of(run.start.word_behind().0, &["date"]))
        && !run.start.back_over(&['.', ',']).is_some_and(Cursor::after_digit)
        && !has_decimals(run);
    let (head, tail, span) = (run.value / 10_000, run.value % 10_000, run.start.at..run.end.at);
    let is_year = |year| is_alone && (1900..2100).contains(&year);
    if let Some(date) = date(head, tail / 100, tail % 100).filter(|_| is_year(head)) {
        push(scan, date, span, Needs::Nothing);
    } else if is_year(tail) {
        either_order([head / 100, head % 100, tail], None, span, scan);
    }
}

fn has_decimals(run: Digits) -> bool {
    run.then(&['.', ',']).is_some()
}

type Found = (Date, Range<usize>);

/// `4 March 2026`, `04-Mar-26`, `4th of March, 2026`, `4 de marzo de 2026`
fn day_first(day: Digits) -> Option<Found> {
    let name = skip_word(skip_separators(skip_word(day.end, ORDINALS)), &["of", "de", "d", "day"]);
    let (word, end) = skip_separators(skip_word(skip_separators(name), &["of"])).word_ahead();
    if word.len() < 3 || day.start.back_over(&['.', ',', ':']).is_some_and(Cursor::after_digit) {
        return None;
    }
    let (year, end) = year_after(skip_word(skip_separators(end), &["de", "del", "of"]))?;
    // In `till 3 Mar 24, 2026` the day is 24.
    let full_year = end
        .over(&[','])
        .and_then(|comma| Digits::at(comma.skip(BLANKS, 1)))
        .filter(|run| run.len == 4);
    if full_year.is_some()
        && Digits::at(end.walk(Cursor::behind, 3, |it| it.class == Class::Digit))?.len == 2
    {
        return None;
    }
    Some((date(year, month::named(word)?, day.value)?, day.start.at..end.at))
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
    Some((date(year, month::named(word)?, day.value)?, start.at..end.at))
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
        return Some((date(year, month.value, day.value)?, first.start.at..end));
    }
    let (word, end) = end.skip(&[' ', '.', '-', '/'], 2).word_ahead();
    let day = Digits::at(end.skip(&[' ', '.', '-', '/'], 2))
        .filter(|run| run.len <= 2 && word.len() >= 3)?;
    // In `No. 1234 March 4, 2026` the date has a year of its own.
    if month_first(day).is_some() || day.then(&['.', ',', ':']).is_some() {
        return None;
    }
    Some((date(year, month::named(word)?, day.value)?, first.start.at..day.end.at))
}

/// The year that follows a month's name or a day.
fn year_after(here: Cursor) -> Option<(u32, Cursor)> {
    let run = Digits::at(skip_separators(here))?;
    // Two digits may instead be an hour, a price, or a count of something: `on 4 March 12 people came`.
    let is_other = run.len == 2
        && (run.then(&[':', '.', ',', '/']).is_some()
            || run.start.last().plain == '\n'
            || run.start.last().plain == ' ' && counts_something(run.end));
    year(run).filter(|_| !is_other)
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
    if word.len() <= 4 && is_one_of(word, words) { end } else { here }
}
