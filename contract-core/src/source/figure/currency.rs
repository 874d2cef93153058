//! Currency signs and names beside a number.

use crate::source::cursor::{Cursor, is_one_of};

/// Codes that are also common words, such as `ALL` and `TOP`, are left out.
const WORDS: &[&str] = &[
    "aed", "ars", "aud", "bgn", "brl", "cad", "chf", "clp", "cny", "cop", "czk", "dkk", "egp",
    "eur", "gbp", "hkd", "huf", "idr", "ils", "inr", "isk", "jpy", "krw", "kwd", "mxn", "myr",
    "ngn", "nok", "nzd", "php", "pkr", "pln", "rmb", "ron", "rsd", "rub", "sar", "sek", "sgd",
    "thb", "twd", "uah", "usd", "vnd", "zar", "rm", "rp", "rs", "kr", "fr", "tl", "zł", "kč",
    "lei", "лв", "руб", "грн", "euro", "euros", "dollar", "dollars", "ringgit",
];

pub(in crate::source) fn is_currency_word(word: &str) -> bool {
    word.len() > 1 && is_one_of(word, WORDS)
}

fn is_sign(plain: char) -> bool {
    matches!(plain, '$' | '¢'..='¥' | '₠'..='\u{20cf}' | '฿' | '円' | '元' | '원')
}

/// The place after the currency that begins at `here`.
pub(super) fn ahead(here: Cursor) -> Option<Cursor> {
    let (word, end) = here.word_ahead();
    let (next, after) = end.ahead();
    // `US$` and `R$` too.
    if word.len() <= 2 && is_sign(next.plain) {
        Some(after)
    } else {
        is_currency_word(word).then_some(end)
    }
}

/// The place before the currency that ends at `here`.
pub(super) fn behind(here: Cursor) -> Option<Cursor> {
    let (last, before) = here.behind();
    if is_sign(last.plain) {
        let (country, start) = before.word_behind();
        return Some(if country.len() <= 2 { start } else { before });
    }
    let (word, start) = here.word_behind();
    is_currency_word(word).then_some(start)
}

pub(super) fn is_before(start: Cursor) -> bool {
    behind(start.skip_back(&[' ', '-', '.', ':'], 3)).is_some()
}

pub(super) fn is_after(end: Cursor) -> bool {
    ahead(end.skip(&[' ', ',', '-'], 3)).is_some()
}
