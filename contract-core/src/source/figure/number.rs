//! Numbers: digits, the marks between them, and what stands beside them.

use super::reading::{Mark, Needs, Reading, Value};
use super::sign::{self, Sign};
use super::{Digits, Scan, currency, date, spaced};
use crate::source::cursor::{Cursor, is_one_of};
use crate::source::glyph::{Class, Glyph};
use crate::source::{Doubt, Number};

pub(super) const MARKS: &[char] = &['.', ',', '\''];

/// A number of more runs than this has more digits than we can hold.
const MOST_RUNS: usize = 20;

/// Reads the number that begins at `start`, and gives its end.
pub(super) fn read<'a>(start: Cursor<'a>, scan: &mut Scan) -> Cursor<'a> {
    let Some(first) = Digits::at(start) else { return start.ahead().1 };
    if let Some(end) = spaced::read(first, scan) {
        return end;
    }
    if let Some(decimals) = split_decimals(first) {
        Printed::new(&[first, decimals]).add(first.start, decimals.len, scan);
        return decimals.end;
    }
    // In the row `17,2026-03-04` the comma is no decimal mark.
    let next = |run: &Digits<'a>| {
        run.then(MARKS).filter(|&next| run.end.next().plain != ',' || !date::begins(next))
    };
    let runs: Vec<_> = std::iter::successors(Some(first), next).collect();
    if !Printed::new(&runs).read(scan) {
        // No number, so perhaps a row of them: `3,12.50,37.50`.
        for item in runs.chunk_by(|run, _| run.end.next().plain != ',') {
            Printed { votes: false, ..Printed::new(item) }.read(scan);
        }
    }
    runs[runs.len() - 1].end
}

/// The decimals of an amount that a scan has split: `RM 12 .50`, or `12. 50` at the end of a line.
fn split_decimals(whole: Digits) -> Option<Digits> {
    let mark = whole.end.skip(&[' '], 1);
    let decimals =
        Digits::at(mark.over(&['.', ','])?.skip(&[' '], 1)).filter(|run| run.len == 2)?;
    if whole.then(MARKS).is_some() || decimals.then(&['.', ',', '/', '-', ':']).is_some() {
        return None;
    }
    let next = decimals.end.skip(&[' '], 2);
    let (has_currency, ends_line) = (currency::is_before(whole.start), next.next().plain == '\n');
    let is_amount = match mark.next().plain {
        ',' => has_currency && ends_line,
        _ if has_currency => !next.printed().is_lowercase(),
        _ => ends_line && whole.len < 4 && mark.at == whole.end.at,
    };
    is_amount.then_some(decimals)
}

/// Runs of digits that may be one number.
#[derive(Clone, Copy)]
pub(super) struct Printed<'a> {
    pub runs: &'a [Digits<'a>],
    pub needs: Needs,
    pub doubt: Option<Doubt>,
    /// Whether it shows the source's conventions.
    pub votes: bool,
}

impl<'a> Printed<'a> {
    pub fn new(runs: &'a [Digits<'a>]) -> Self {
        Self { runs, needs: Needs::Nothing, doubt: None, votes: true }
    }

    /// Adds its readings. `false` if the marks make no number.
    pub fn read(self, scan: &mut Scan) -> bool {
        let (first, last) = (self.runs[0], self.runs[self.runs.len() - 1]);
        if is_raised(last.end.next()) {
            return true;
        }
        if let [only] = self.runs {
            match leading_point(only.start) {
                Some(point) => self.add(point, only.len, scan),
                None if is_in_code(only.start) || runs_into_code(only.end) => {}
                None => self.add(only.start, 0, scan),
            }
            return true;
        }
        match (self.decimals(Mark::Point), self.decimals(Mark::Comma)) {
            (None, None) => return false,
            (Some(point), Some(comma)) if point != comma => {
                let is_price =
                    point > 0 && (currency::is_before(first.start) || currency::is_after(last.end));
                let doubt = is_price.then_some(Doubt::BesideCurrency);
                let spacing =
                    self.doubt.or((self.needs != Needs::Nothing).then_some(Doubt::Spacing));
                let under = |mark, unsettled| Self {
                    needs: Needs::Mark { mark, unsettled },
                    doubt: spacing,
                    ..self
                };
                under(Mark::Point, doubt).add(first.start, point, scan);
                let doubt = doubt.or(Some(Doubt::DecimalMark));
                under(Mark::Comma, doubt).add(first.start, comma, scan);
            }
            (Some(decimals), Some(_)) => self.add(first.start, decimals, scan),
            (point @ Some(decimals), None) | (point @ None, Some(decimals)) => {
                self.vote(point.is_some(), decimals, scan);
                self.add(first.start, decimals, scan);
            }
        }
        true
    }

    /// How many decimals it has if `mark` is the decimal mark. `None` if it is then no number.
    fn decimals(self, mark: Mark) -> Option<usize> {
        let (last, rest) = self.runs.split_last().filter(|_| self.runs.len() <= MOST_RUNS)?;
        let mark_after = |run: &Digits| run.end.next().plain;
        let has_decimals = Mark::of(mark_after(rest.last()?)) == Some(mark);
        let (whole, decimals) = if has_decimals { (rest, last.len) } else { (self.runs, 0) };
        let [first, middle @ .., units] = whole else { return Some(decimals) };
        let separator = mark_after(first);
        let all_of = |len| middle.iter().all(|run| run.len == len && mark_after(run) == separator);
        // India groups by two above the thousands.
        let is_grouped =
            first.len <= 3 && all_of(3) || first.len <= 2 && separator == ',' && all_of(2);
        let ends_fit = units.len == 3 && !first.starts_with_zero();
        (is_grouped && ends_fit && Mark::of(separator) != Some(mark)).then_some(decimals)
    }

    fn vote(self, is_point: bool, decimals: usize, scan: &mut Scan) {
        let (first, last) = (self.runs[0], self.runs[self.runs.len() - 1]);
        // Whatever the decimal mark, `3.1` at the head of a line numbers a section.
        let is_label = is_point
            && self.runs.len() == 2
            && (decimals == 1 && first.start.last().plain == '\n'
                || date::is_day_or_hour(first, last));
        if self.votes && !is_label {
            scan.votes.point.add(is_point);
            if decimals > 0
                && first.end.next().plain != ' '
                && (self.runs.len() > 2 || first.len > 3)
            {
                scan.votes.spaces_group.add(false);
            }
        }
    }

    fn add(self, start: Cursor, decimals: usize, scan: &mut Scan) {
        let end = self.runs[self.runs.len() - 1].end;
        let glyphs = start.up_to(end).chars().map(Glyph::of);
        let digits =
            glyphs.filter(|glyph| glyph.class == Class::Digit).map(|glyph| glyph.plain as u8);
        let Some(number) = Number::from_digits(digits, decimals) else { return };
        let mut push = |number, span, doubt: Option<Doubt>| {
            let (value, needs) = (Value::Number(number), self.needs);
            scan.readings.push(Reading { value, span, needs, doubt: self.doubt.or(doubt) });
        };
        let (sign, signed) = sign::of(start, end, decimals > 0 || self.runs.len() > 1);
        let is_zero = number.digits() == 0;
        if sign != Sign::Negative || is_zero {
            let doubt = (sign == Sign::LikelyNegative && !is_zero).then_some(Doubt::Sign);
            push(number, start.at..end.at, doubt);
        }
        if sign != Sign::Positive && !is_zero {
            push(number.negated(), signed, (sign == Sign::LikelyPositive).then_some(Doubt::Sign));
        }
    }
}

/// The place before the point of `.50`, but not of `No.50` or `....50`.
fn leading_point(start: Cursor) -> Option<Cursor> {
    let point = start.back_over(&['.'])?;
    let last = point.last();
    let is_full_stop = last.class.is_alphanumeric() || matches!(last.plain, '.' | ')' | '\'');
    (!is_full_stop || is_one_of(point.word_behind().0, &["rm"])).then_some(point)
}

/// Whether letters before an integer make it part of a code: `AB123`, but not `RM12` or `x2`.
pub(super) fn is_in_code(start: Cursor) -> bool {
    let word = start.word_behind().0;
    !word.is_empty() && !is_one_of(word, &["x"]) && !currency::is_currency_word(word)
}

/// `3fa85`, but not `50kg`, `80m2` or `2x5`.
fn runs_into_code(end: Cursor) -> bool {
    let (word, after) = end.word_ahead();
    after.before_digit()
        && !is_one_of(word, &["x", "m", "pcs"])
        && !currency::is_currency_word(word)
}

/// A power or a fraction, which makes another number of the digits before it.
pub(super) fn is_raised(glyph: Glyph) -> bool {
    glyph.class == Class::Symbol && glyph.plain.is_numeric()
}

/// Whether the mark at `joiner`, which has digits on both sides, makes one figure of them.
pub(super) fn is_joined(joiner: Cursor) -> bool {
    if joiner.next().plain != ',' {
        return true;
    }
    // In `3,12.50,37.50` it only parts the items of a row.
    let items = Scan::around(joiner.text, joiner.at..joiner.ahead().1.at).readings;
    !items.iter().any(|item| item.span.end == joiner.at)
}

pub(super) fn cuts_leading_point(here: Cursor) -> bool {
    Digits::at(here).is_some_and(|run| run.then(MARKS).is_none()) && leading_point(here).is_some()
}
