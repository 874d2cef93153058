//! Users' text on its way in from a file, and out to a terminal.

pub(crate) use crate::__private::is_active;
use serde_json::Value;
use std::borrow::Cow;

/// Without a byte-order mark, which files that were joined may have on any line.
pub(crate) fn unmarked(text: &str) -> &str {
    text.strip_prefix('\u{feff}').unwrap_or(text)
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

/// Why a line is not one line of JSON Lines, whatever it was meant to hold.
pub(crate) fn stray_byte(line: &str) -> Option<&'static str> {
    line.bytes().find_map(|byte| match byte {
        0 => Some("it holds a NUL byte; the file must be UTF-8 text"),
        b'\r' => Some("it holds a carriage return; lines must end in LF or CRLF"),
        _ => None,
    })
}

/// For a line that was not understood.
pub(crate) fn array_hint(line: &str) -> Option<&'static str> {
    let hint = "if the file is one JSON array, write each item on a line of its own instead";
    line.trim_start().starts_with('[').then_some(hint)
}

/// What is wrong with one line of JSON, without serde_json's "at line 1".
pub(crate) fn cause_in_line(line: &str, error: &serde_json::Error) -> String {
    let cause = error.to_string().replace(" at line 1 column ", " at column ");
    match (stray_byte(line), array_hint(line)) {
        (Some(stray), _) => stray.into(),
        (None, Some(hint)) => format!("{cause}; {hint}"),
        (None, None) => cause,
    }
}

/// A string without its quotes, and anything else as JSON.
pub(crate) fn spelt(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}
