//! Rough judgements of text that did not parse. They decide only whether it competes with an
//! answer and how it is reported, never what is accepted from within it.

use super::marks::Mark;
use crate::read::string::{Quotes, is_bare};
use std::ops::Range;

const QUOTE_MARKS: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// Whether the text after a `{` starts as an object does, unlike the `{name}` of a template.
pub(crate) fn opens_object(after_brace: &str) -> bool {
    let rest = after_brace.trim_ascii_start();
    let after_word = rest.trim_start_matches(is_bare).trim_ascii_start();
    Quotes::opening(rest.as_bytes()).is_some()
        || after_word.is_empty()
        || (after_word.starts_with(':') && !rest.starts_with(':'))
        || ["//", "/*", "# "].iter().any(|comment| after_word.starts_with(comment))
}

/// Where the brackets open at a syntax error seem to close, or reasoning to end.
pub(super) fn rough_end(bytes: &[u8], error_at: usize, mut depth: usize) -> usize {
    for pos in error_at..bytes.len() {
        match bytes[pos] {
            _ if depth == 0 => return pos,
            b'<' | b'[' if matches!(Mark::at(&bytes[pos..]), Some(Mark::ReasoningEnd(_))) => {
                return pos;
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            _ => {}
        }
    }
    bytes.len()
}

/// A line within the span that starts with the end of reasoning: a draft left open ran over it.
pub(super) fn swallowed_end_of_reasoning(bytes: &[u8], span: Range<usize>) -> Option<usize> {
    let mut lines =
        memchr::memchr_iter(b'\n', &bytes[span.clone()]).map(|newline| span.start + newline + 1);
    lines.find(|&line| matches!(Mark::at(&bytes[line..]), Some(Mark::ReasoningEnd(_))))
}

/// Whatever stands before a colon as a key would.
pub(super) fn seeming_keys(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(':').filter_map(|piece| {
        let before = piece.strip_suffix(':')?.trim_ascii_end();
        match before.strip_suffix(QUOTE_MARKS) {
            Some(quoted) => quoted.rsplit(QUOTE_MARKS).next(),
            None => before.rsplit(|c| !is_bare(c)).next(),
        }
    })
}

/// Whether an object stands after `"key":`, so that it is part of one whose `{` is missing.
pub(super) fn follows_key(before: &str) -> bool {
    let is_blank = |c: char| c.is_ascii_whitespace();
    let Some(key) = before.trim_end_matches(is_blank).strip_suffix("\":") else { return false };
    let before_key = key
        .trim_end_matches(is_bare)
        .strip_suffix('"')
        .map(|before| before.trim_end_matches([' ', '\t']));
    before_key.is_some_and(|before| before.is_empty() || before.ends_with([',', '\n']))
}

/// Whether `, "key":` comes next, so that the object before it was closed too early.
pub(super) fn continues_with_key(after: &str) -> bool {
    let after = after.trim_ascii_start();
    let Some(key) =
        after.strip_prefix(',').and_then(|rest| rest.trim_ascii_start().strip_prefix(QUOTE_MARKS))
    else {
        return false;
    };
    key.split_once(QUOTE_MARKS).is_none_or(|(_, rest)| {
        rest.trim_ascii_start().bytes().next().is_none_or(|byte| byte == b':')
    })
}

/// Whether the JSON between these texts lies within something larger that does not parse.
pub(super) fn is_enclosed(before: &str, after: &str) -> bool {
    let follows_key =
        before.trim_ascii_end().strip_suffix(':').is_some_and(|it| it.ends_with(QUOTE_MARKS));
    let opener = || before.bytes().rfind(is_bracket);
    match after.bytes().find(is_bracket) {
        Some(b'}') => opener() == Some(b'{') || follows_key,
        Some(b']') => opener() == Some(b'['),
        _ => false,
    }
}

/// The text up to a `}` that closes nothing, if that is the next bracket.
pub(super) fn up_to_stray_brace(text: &str) -> Option<&str> {
    let at = text.bytes().position(|byte| is_bracket(&byte))?;
    text[at..].starts_with('}').then(|| &text[..at])
}

fn is_bracket(byte: &u8) -> bool {
    matches!(byte, b'{' | b'}' | b'[' | b']')
}
