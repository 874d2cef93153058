//! Numbers: digits, the marks between them, and what stands beside them.

use super::reading::{Mark, Needs, Reading, Value};
use super::sign::{self, Sign};
use super::{Digits, Scan, currency, date};
use crate::source::cursor::{Cursor, is_one_of};
use crate::source::glyph::{Class, Glyph};
use crate::source::{Doubt, Number};

const MARKS: &[char] = &['.', ',', '\''];

/// A number of more runs than this has more digits than we can hold.
const MOST_RUNS: usize = 20;

/// Reads the number that begins at `start`, and gives its end.
pub(super) fn read<'a>(start: Cursor<'a>, scan: &mut Scan) -> Cursor<'a> {
    let Some(first) = Digits::at(start) else { return start.ahead().1 };
    if let Some((runs, spacing)) = spaced_groups(first) {
        read_spaced(&runs, spacing, scan);
        return runs[runs.len() - 1].end;
    }
    if first.then(MARKS).is_none() {
        let runs = [first, decimals_after_space(first).unwrap_or(first)];
        let runs = &runs[..if runs[1].end.at > first.end.at { 2 } else { 1 }];
        Printed::new(runs).read(scan);
        return runs[runs.len() - 1].end;
    }
    let runs: Vec<_> = std::iter::successors(Some(first), |run| run.then(MARKS)).collect();
    if !Printed::new(&runs).read(scan) {
        // No number, so perhaps a row of them: `3,12.50,37.50`.
        for item in runs.chunk_by(|run, _| run.end.next().plain != ',') {
            Printed { votes: false, ..Printed::new(item) }.read(scan);
        }
    }
    runs[runs.len() - 1].end
}

/// The `50` of `12. 50`, as scans have it, at the end of a line or after a currency.
fn decimals_after_space(whole: Digits) -> Option<Digits> {
    let decimals = Digits::at(whole.end.over(&['.'])?.over(&[' '])?).filter(|run| run.len == 2)?;
    let is_prose = decimals.end.skip(&[' '], 1).printed().is_lowercase();
    let ends_line = decimals.end.skip(&[' '], 2).next().plain == '\n';
    let is_amount = ends_line && whole.len < 4 || !is_prose && currency::is_before(whole.start);
    (is_amount && decimals.then(MARKS).is_none()).then_some(decimals)
}

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// The spaces do not break, or are narrow: they were typeset as part of the number.
    Bound,
    Likely,
    /// `2 125.00` is a quantity and a price as often as not.
    Open,
}

/// The runs of `1 250,00`.
fn spaced_groups(first: Digits) -> Option<(Vec<Digits>, Spacing)> {
    let follows_figure =
        first.start.back_over(&['.', ',', ':', '/']).is_some_and(Cursor::after_digit);
    if first.len > 3 || first.starts_with_zero() || follows_figure || is_in_code(first.start) {
        return None;
    }
    let group = |run: &Digits<'_>| run.end.printed() != '\t';
    let next = |run: Digits<'_>| run.then(&[' ']).is_some_and(|next| next.len == 3) && group(&run);
    if !next(first) {
        return None;
    }
    let mut runs: Vec<_> =
        std::iter::successors(Some(first), |&run| run.then(&[' ']).filter(|_| next(run))).collect();
    let groups = runs.len();
    let decimals = runs[groups - 1].then(&['.', ',']);
    runs.extend(decimals);
    let end = runs[runs.len() - 1].end;
    if end.over(MARKS).is_some_and(Cursor::before_digit) {
        runs.extend(std::iter::successors(runs[runs.len() - 1].then(MARKS), |run| run.then(MARKS)));
        return Some((runs, Spacing::Open));
    }
    let has_point = decimals.is_some_and(|run| run.start.last().plain == '.');
    let spacing =
        if first.end.printed() != ' ' || runs[1..groups].iter().any(|run| run.starts_with_zero()) {
            Spacing::Bound
        } else if !has_point
            || groups > 2
            || currency::is_before(first.start)
            || currency::is_after(end)
        {
            Spacing::Likely
        } else {
            Spacing::Open
        };
    Some((runs, spacing))
}

fn read_spaced(runs: &[Digits], spacing: Spacing, scan: &mut Scan) {
    let (mut whole, mut part) =
        (Printed::new(runs), Printed { votes: false, ..Printed::new(runs) });
    match spacing {
        Spacing::Bound => scan.votes.spaces_group.add(true),
        Spacing::Likely => part.doubt = Some(Doubt::Spacing),
        Spacing::Open => {
            (whole.needs, part.needs) =
                (Needs::Spacing { groups: true }, Needs::Spacing { groups: false })
        }
    }
    if !whole.read(scan) {
        (part.needs, part.doubt) = (Needs::Nothing, None);
    } else if spacing == Spacing::Bound {
        return;
    }
    for runs in runs.chunk_by(|run, _| run.end.next().plain != ' ') {
        Printed { runs, ..part }.read(scan);
    }
}

/// Runs of digits that may be one number.
#[derive(Clone, Copy)]
struct Printed<'a> {
    runs: &'a [Digits<'a>],
    needs: Needs,
    doubt: Option<Doubt>,
    /// Whether it shows the source's conventions.
    votes: bool,
}

impl<'a> Printed<'a> {
    fn new(runs: &'a [Digits<'a>]) -> Self {
        Self { runs, needs: Needs::Nothing, doubt: None, votes: true }
    }

    /// Adds its readings. `false` if the marks make no number.
    fn read(self, scan: &mut Scan) -> bool {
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
                let under =
                    |mark, unsettled| Self { needs: Needs::Mark { mark, unsettled }, ..self };
                under(Mark::Point, doubt).add(first.start, point, scan);
                under(Mark::Comma, doubt.or(Some(Doubt::DecimalMark))).add(
                    first.start,
                    comma,
                    scan,
                );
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
        (is_grouped
            && units.len == 3
            && !first.starts_with_zero()
            && Mark::of(separator) != Some(mark))
        .then_some(decimals)
    }

    fn vote(self, is_point: bool, decimals: usize, scan: &mut Scan) {
        let (first, last) = (self.runs[0], self.runs[self.runs.len() - 1]);
        // `3.1` at the head of a line numbers a section, and `24.12.` is a day, whatever the decimal mark.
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
            push(
                number,
                start.at..end.at,
                (sign == Sign::LikelyNegative && !is_zero).then_some(Doubt::Sign),
            );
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
fn is_in_code(start: Cursor) -> bool {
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

/// Whether `here` is beside a space that separates thousands.
pub(super) fn cuts_groups(here: Cursor) -> bool {
    let (left, right) = (here.skip_back(&[' '], 1), here.skip(&[' '], 1));
    if !left.after_digit() || Digits::at(right).is_none_or(|group| group.len != 3) {
        return false;
    }
    let readings = Scan::around(here.text, left.at..right.at).readings;
    readings
        .iter()
        .any(|it| it.span.start < left.at && right.at < it.span.end && it.needs == Needs::Nothing)
}
