//! Whether the dashes and brackets around a number make it negative.

use std::ops::Range;

use super::currency;
use crate::source::cursor::{Cursor, is_one_of};
use crate::source::glyph::{Class, Glyph};

/// What an amount that is spelt out ends with.
const SUMS_IN_WORDS: &[&str] = &["dollars", "euros", "pounds", "rupees", "cents", "pence", "only"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    Positive,
    /// `thirty (30) days`, `Discount - 5.00`
    LikelyPositive,
    /// `(12.00)`
    LikelyNegative,
    Negative,
}

/// The sign of the number from `start` to `end`, and its span with that sign.
///
/// `is_amount` if it has decimals or groups of thousands.
pub(super) fn of(start: Cursor, end: Cursor, is_amount: bool) -> (Sign, Range<usize>) {
    let opening = currency::behind(start.skip_back(&[' '], 1)).unwrap_or(start);
    let minus = [start, opening]
        .into_iter()
        .find_map(|it| it.back_over(&['-']).filter(|&dash| is_minus(dash)));
    if let Some(dash) = minus {
        return (Sign::Negative, dash.at..end.at);
    }
    if let Some(past) = trailing_minus(end) {
        return (if is_amount { Sign::Negative } else { Sign::LikelyPositive }, start.at..past.at);
    }
    if let Some(open) = opening.skip_back(&[' '], 1).back_over(&['('])
        && let closing = currency::ahead(end.skip(&[' '], 1)).unwrap_or(end)
        && let Some(close) = closing.skip(&[' '], 1).over(&[')'])
    {
        // As a contract writes it: `one thousand dollars ($1,000.00)`.
        let follows_words =
            is_one_of(open.skip_back(&[' ', '\n'], 2).word_behind().0, SUMS_IN_WORDS);
        return (
            if is_amount && !follows_words { Sign::LikelyNegative } else { Sign::LikelyPositive },
            open.at..close.at,
        );
    }
    match opening.back_over(&[' ']).and_then(|space| space.back_over(&['-'])) {
        Some(dash) if may_be_sign(dash) && !dash.skip_back(&[' '], 1).after_digit() => {
            // A true minus sign leaves no doubt.
            let is_sure = dash.printed() == '−';
            (if is_sure { Sign::Negative } else { Sign::LikelyPositive }, dash.at..end.at)
        }
        _ => (Sign::Positive, start.at..end.at),
    }
}

/// Whether the dash that follows `dash` is the sign of a number right after it.
pub(in crate::source) fn is_minus(dash: Cursor) -> bool {
    let past = dash.ahead().1;
    let is_number = |here: Cursor| here.skip(&['.'], 1).before_digit();
    let is_price = || currency::ahead(past).is_some_and(|end| is_number(end.skip(&[' '], 1)));
    // Most dashes are hyphens, with no digit in sight.
    dash.text[past.at..].chars().take(12).any(|c| Glyph::of(c).class == Class::Digit)
        && (is_number(past) || is_price())
        && may_be_sign(dash)
}

/// Not a leader (`---5`), a range (`3-5`, `3€-5€`) or a hyphen (`A-5`).
fn may_be_sign(dash: Cursor) -> bool {
    if let Some(start) = currency::behind(dash) {
        return !start.after_digit();
    }
    let (last, before) = dash.behind();
    let is_spaced_leader = last.plain == ' ' && dash.text[..before.at].ends_with("- -");
    !matches!(last.class, Class::Dash | Class::Digit | Class::Letter | Class::Combining)
        && last.plain != '%'
        && !is_spaced_leader
        && !matches!(dash.printed(), '—' | '―')
}

/// The place after the dash of `12.00-`. A tax code of a capital or two may follow it, but no unit.
fn trailing_minus(end: Cursor) -> Option<Cursor> {
    let past = end.over(&['-']).filter(|_| !matches!(end.printed(), '—' | '―'))?;
    let goes_on = matches!(past.next().class, Class::Digit | Class::Dash | Class::Unspaced)
        || past.word_ahead().0.len() > 2
        || past.word_ahead().0.contains(char::is_lowercase)
        || currency::ahead(past).is_some();
    (!goes_on).then_some(past)
}

/// Whether `here` parts a number from its minus sign.
pub(super) fn cuts_sign(here: Cursor) -> bool {
    let start = if here.before_digit() {
        currency::behind(here.skip_back(&[' '], 1)).unwrap_or(here)
    } else {
        here
    };
    if [here, start].into_iter().any(|it| it.back_over(&['-']).is_some_and(is_minus)) {
        return true;
    }
    let decimals = here.walk(Cursor::behind, 4, |glyph| glyph.class == Class::Digit);
    decimals.at < here.at
        && decimals.back_over(&['.', ',']).is_some_and(Cursor::after_digit)
        && trailing_minus(here).is_some()
}
