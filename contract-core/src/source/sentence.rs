//! The sentence around a span.

use std::ops::Range;

use super::floor_boundary;

/// How far to look on each side, in bytes.
const REACH: usize = 600;

/// A shorter line was ended on purpose, not wrapped.
const FULL_LINE: usize = 40;

pub(super) fn around(text: &str, span: Range<usize>) -> Range<usize> {
    let from = floor_boundary(text, span.start.saturating_sub(REACH));
    let to = floor_boundary(text, span.end + REACH);
    let is_break =
        |&at: &usize| text.is_char_boundary(at) && breaks(&text[from..at], &text[at..to]);
    let start = (from..=span.start).rfind(is_break).unwrap_or(from);
    let end = (span.end..to).find(is_break).unwrap_or(to);
    let (head, tail) = (text[start..span.start].trim_start(), text[span.end..end].trim_end());
    span.start - head.len()..span.end + tail.len()
}

fn breaks(before: &str, after: &str) -> bool {
    const CLOSERS: [char; 9] = ['"', '\'', '”', '’', '»', ')', ']', '」', '』'];
    let stopped = before.trim_end_matches(CLOSERS);
    if stopped.ends_with(['。', '！', '？', '।', '؟']) {
        return !after.starts_with(CLOSERS);
    }
    if !after.starts_with(char::is_whitespace) || before.ends_with(char::is_whitespace) {
        return false;
    }
    let next = after.trim_start();
    let line_ends = after[..after.len() - next.len()].matches('\n').count();
    if line_ends > 1 {
        return true;
    }
    if next.starts_with(char::is_lowercase) {
        return false;
    }
    let line = before.rsplit('\n').next().unwrap_or(before);
    let ends_a_row = line.len() < FULL_LINE
        || line.contains("  ")
        || line.ends_with(|c: char| c.is_ascii_digit());
    stopped.ends_with(['!', '?', '…'])
        || stopped.strip_suffix('.').is_some_and(|text| !ends_in_abbreviation(text))
        || line_ends == 1 && ends_a_row
}

fn ends_in_abbreviation(text: &str) -> bool {
    const KNOWN: &[&str] =
        &["mr", "mrs", "ms", "dr", "prof", "st", "no", "nr", "vs", "art", "fig", "rs", "sdn"];
    let word = text.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or(text);
    word.chars().count() == 1 && word.starts_with(char::is_alphabetic)
        || super::cursor::is_one_of(word, KNOWN)
}
