//! Numbers whose thousands are parted by spaces, which may instead be several numbers.

use super::number::{MARKS, Printed, is_in_code};
use super::reading::Needs;
use super::{Digits, Scan, currency};
use crate::source::Doubt;
use crate::source::cursor::Cursor;

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// The spaces do not break, or are narrow: they were typeset as part of the number.
    Bound,
    Likely,
    /// `2 125.00` is a quantity and a price as often as not.
    Open,
}

/// The runs of `1 250,00`.
fn groups<'a>(first: Digits<'a>) -> Option<(Vec<Digits<'a>>, Spacing)> {
    let follows_figure =
        first.start.back_over(&['.', ',', ':', '/']).is_some_and(Cursor::after_digit);
    if first.len > 3 || first.starts_with_zero() || follows_figure || is_in_code(first.start) {
        return None;
    }
    let next = |run: &Digits<'a>| {
        run.then(&[' ']).filter(|next| next.len == 3 && run.end.printed() != '\t')
    };
    next(&first)?;
    let mut runs: Vec<_> = std::iter::successors(Some(first), next).collect();
    let groups = runs.len();
    if groups == 2 && starts_range(runs[1]) {
        return None;
    }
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
        } else if decimals.is_some_and(|run| run.len == 3) {
            Spacing::Open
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

/// As `135` does in `Sodium 140 135-145`: with the digits before it, the range would run downwards.
fn starts_range(low: Digits) -> bool {
    let high = low.end.skip(&[' '], 1).over(&['-']).and_then(|it| Digits::at(it.skip(&[' '], 1)));
    let is_grouped = |high: Digits| high.then(&[' ']).is_some_and(|next| next.len == 3);
    !low.starts_with_zero()
        && high.is_some_and(|high| high.len == 3 && high.value > low.value && !is_grouped(high))
}

/// Reads a number such as `1 250,00`, if one begins with `first`, and gives its end.
pub(super) fn read<'a>(first: Digits<'a>, scan: &mut Scan) -> Option<Cursor<'a>> {
    let (runs, spacing) = groups(first)?;
    add(&runs, spacing, scan);
    runs.last().map(|run| run.end)
}

fn add(runs: &[Digits], spacing: Spacing, scan: &mut Scan) {
    let (mut whole, mut part) =
        (Printed::new(runs), Printed { votes: false, ..Printed::new(runs) });
    match spacing {
        // A telephone number shows nothing about amounts.
        Spacing::Bound if runs[runs.len() - 1].len != 3 => scan.votes.spaces_group.add(true),
        Spacing::Bound => {}
        Spacing::Likely => part.doubt = Some(Doubt::Spacing),
        Spacing::Open => {
            (whole.needs, part.needs) =
                (Needs::Spacing { groups: true }, Needs::Spacing { groups: false })
        }
    }
    whole.votes = spacing != Spacing::Open;
    if !whole.read(scan) {
        (part.needs, part.doubt) = (Needs::Nothing, None);
    } else if spacing == Spacing::Bound {
        return;
    }
    for runs in runs.chunk_by(|run, _| run.end.next().plain != ' ') {
        Printed { runs, ..part }.read(scan);
    }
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
