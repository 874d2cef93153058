//! Dates in figures, and the times beside them, whose digits are no numbers.

use std::ops::Range;

use super::reading::{Needs, Reading, Value};
use super::{Digits, Scan, worded};
use crate::source::cursor::{Cursor, is_one_of};
use crate::source::glyph::Class;
use crate::source::{Date, DateOrder};

const SEPARATORS: &[char] = &['/', '-', '.'];

/// Reads a date whose first digit is at `start`. Gives its end if its digits can be nothing else.
pub(super) fn read<'a>(start: Cursor<'a>, scan: &mut Scan) -> Option<Cursor<'a>> {
    let first = Digits::at(start)?;
    if first.len == 8 {
        compact(first, scan);
    }
    if !matches!(first.len, 1 | 2 | 4) {
        return None;
    }
    match worded::date_around(first) {
        Some((date, span)) => {
            let end = Cursor::new(start.text, span.end);
            push(scan, date, span, Needs::Nothing);
            Some(end)
        }
        None => numeric(first, scan),
    }
}

/// Whether a date in figures begins with `run`.
pub(super) fn begins(run: Digits) -> bool {
    matches!(run.len, 1 | 2 | 4) && numeric(run, &mut Scan::default()).is_some()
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

/// Whether two runs are German for a day (`24.12.`) or a time (`10.30 Uhr`).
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

/// The year that `run` stands for, and where it ends.
pub(super) fn year(run: Digits) -> Option<(u32, Cursor)> {
    let is_year = run.len == 4 && (2000..2100).contains(&run.value);
    let run = if is_year { run } else { without_hour(run, if run.len > 4 { 4 } else { 2 }) };
    match run.len {
        2 => Some((run.value + if run.value < 50 { 2000 } else { 1900 }, run.end)),
        4 => (1000..2200).contains(&run.value).then_some((run.value, run.end)),
        _ => None,
    }
}

/// The first `len` digits, if the rest are an hour: a scan may lose the space in `25/12/18 20:13`.
fn without_hour(run: Digits, len: usize) -> Digits {
    let end = run.start.walk(Cursor::ahead, len, |_| true);
    if run.len <= len || time(end).is_none() {
        return run;
    }
    Digits { end, len, value: run.value / 10_u32.pow((run.len - len) as u32), ..run }
}

/// Three runs set out as a date is, and the mark after the first.
///
/// `25/12/2018`, `4.3.26`, `2026-03-04`, `4. 3. 2026`, `25 12 2018`
fn three_parts<'a>(first: Digits<'a>) -> Option<([Digits<'a>; 3], char)> {
    let next = |run: Digits<'a>| {
        let mark = run.end.skip(&[' '], 1);
        let past = mark.over(SEPARATORS);
        let next = Digits::at(past.map_or(mark, |past| past.skip(&[' '], 1)))?;
        Some((past.map_or(' ', |_| mark.next().plain), next))
    };
    let (mark, second) = next(first).filter(|(_, run)| run.len <= 2)?;
    let (other_mark, third) = next(second)?;
    let is_tight = first.then(SEPARATORS).is_some() && second.then(SEPARATORS).is_some();
    let has_full_year = first.len == 4 || third.len >= 4;
    let fits = match (mark, other_mark) {
        (' ', ' ') => has_full_year && second.len == 2 && first.len > 1 && third.len > 1,
        ('/', '-') | ('-', '/') => has_full_year,
        _ => mark == other_mark && (is_tight || has_full_year || mark == '/'),
    };
    // Only a part of `192.168.1.10` or of a telephone number.
    let is_in_chain = first.start.back_over(&[mark]).is_some_and(Cursor::after_digit)
        || third.then(&[mark]).is_some();
    (fits && (has_full_year || !is_in_chain) && (is_tight || !has_decimals(third)))
        .then_some(([first, second, third], mark))
}

fn numeric<'a>(first: Digits<'a>, scan: &mut Scan) -> Option<Cursor<'a>> {
    let ([first, second, third], mark) = three_parts(first)?;
    let day = without_hour(third, 2);
    let year_first = year(first).filter(|_| day.len <= 2);
    let year_first = year_first.and_then(|(year, _)| Date::new(year, second.value, day.value));
    let end = if first.len == 4 {
        push(scan, year_first?, first.start.at..day.end.at, Needs::Nothing);
        day.end
    } else {
        let (year, end) = year(third)?;
        let year_first = year_first.filter(|_| end.at == day.end.at);
        let parts = [first.value, second.value, year];
        let only_order = either_order(parts, year_first, first.start.at..end.at, scan)?;
        // `1.2.26` may be a version, and three bare numbers anything.
        let is_clear = mark == '/' || mark != ' ' && first.len + second.len + third.len >= 6;
        if let Some(day_first) = only_order.filter(|_| is_clear) {
            scan.votes.day_first.add(day_first);
        }
        end
    };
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
    let (day_first, month_first) =
        (Date::new(year, b, a), Date::new(year, a, b).filter(|_| a != b));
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
    if let Some(date) = Date::new(head, tail / 100, tail % 100).filter(|_| is_year(head)) {
        push(scan, date, span, Needs::Nothing);
    } else if is_year(tail) {
        either_order([head / 100, head % 100, tail], None, span, scan);
    }
}

fn has_decimals(run: Digits) -> bool {
    run.then(&['.', ',']).is_some()
}
