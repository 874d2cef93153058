//! Users' text on its way in from a file, and out to a terminal.

use serde_json::Value;
use std::borrow::Cow;

/// Without a byte-order mark, which files that were joined may have on any line.
pub(crate) fn unmarked(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
}

/// Whether a terminal acts on it: controls, line breaks, and what reorders the text around it.
pub(crate) fn is_active(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that a terminal only shows. Every byte offset stays as it was.
pub(crate) fn inert(text: &str) -> Cow<'_, str> {
    let stand_in = |c: char| match c.len_utf8() {
        _ if !is_active(c) => c,
        1 if c.is_whitespace() => ' ',
        1 => '?',
        2 => '¿',
        _ => char::REPLACEMENT_CHARACTER,
    };
    if text.contains(is_active) { text.chars().map(stand_in).collect() } else { text.into() }
}

/// What is wrong with one line of JSON, without serde_json's "at line 1".
pub(crate) fn cause_in_line(error: &serde_json::Error) -> String {
    error.to_string().replace(" at line 1 column ", " at column ")
}

/// A string without its quotes, and anything else as JSON.
pub(crate) fn spelt(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
