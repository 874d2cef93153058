//! The model's own text, shortened and quoted so that it stays text wherever it is shown.

use std::fmt::{self, Write};

/// The most characters of a value that are shown.
const EXCERPT: usize = 60;

/// The most characters shown of an error's text, or of a passage of a source.
const PASSAGE: usize = 300;

/// What stood where something else was wanted.
#[derive(Clone)]
pub(crate) enum Written {
    /// The start of a string, and its length in characters where that is the fault.
    Text {
        start: String,
        count: Option<usize>,
    },
    /// A number, `true`, `false` or `null`.
    Token(String),
    List {
        of_objects: bool,
    },
    Object,
    Items(usize),
}

impl Written {
    pub fn text(text: &str) -> Self {
        // One more than is shown, to know that there was more.
        Written::Text { start: first_chars(text, EXCERPT + 1).into(), count: None }
    }

    pub fn counted(text: &str, count: usize) -> Self {
        Written::Text { start: first_chars(text, EXCERPT + 1).into(), count: Some(count) }
    }

    pub fn token(token: &str) -> Self {
        let start = first_chars(token, EXCERPT);
        Written::Token(if start.len() < token.len() { format!("{start}…") } else { token.into() })
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Written::Text { start, count: None } => Quoted::short(start).fmt(f),
            Written::Text { start, count: Some(count) } => {
                write!(f, "{} ({})", Quoted::short(start), Counted(*count, "character"))
            }
            Written::Token(token) => f.write_str(token),
            Written::List { .. } => f.write_str("a list"),
            Written::Object => f.write_str("an object"),
            Written::Items(count) => Counted(*count, "item").fmt(f),
        }
    }
}

pub(super) struct Counted(pub usize, pub &'static str);

impl fmt::Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// A JSON string on one line, ending in `…` if it was cut.
pub(super) struct Quoted<'t> {
    text: &'t str,
    most: usize,
}

impl<'t> Quoted<'t> {
    pub fn short(text: &'t str) -> Self {
        Quoted { text, most: EXCERPT }
    }

    pub fn long(text: &'t str) -> Self {
        Quoted { text, most: PASSAGE }
    }
}

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        write_inert(f, self.text, self.most, true)?;
        f.write_char('"')
    }
}

/// An error's text, which may hold the reply's: shortened, and with no line break or control character.
pub(crate) fn one_line(error: &dyn fmt::Display) -> String {
    let mut line = String::new();
    _ = write_inert(&mut line, &error.to_string(), PASSAGE, false);
    line
}

/// Whether a terminal acts on it: controls, line breaks, and what reorders the text around it.
#[inline]
pub fn is_active(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn write_inert(out: &mut dyn Write, text: &str, most: usize, in_quotes: bool) -> fmt::Result {
    let shown = first_chars(text, most);
    let mut rest = shown;
    while let Some((at, c)) =
        rest.char_indices().find(|&(_, c)| is_active(c) || (in_quotes && matches!(c, '"' | '\\')))
    {
        out.write_str(&rest[..at])?;
        match c {
            '\n' | '\r' | '\t' | '"' | '\\' => write!(out, "{}", c.escape_default())?,
            _ => write!(out, "\\u{:04x}", u32::from(c))?,
        }
        rest = &rest[at + c.len_utf8()..];
    }
    out.write_str(rest)?;
    if shown.len() < text.len() { out.write_char('…') } else { Ok(()) }
}

fn first_chars(text: &str, count: usize) -> &str {
    text.char_indices().nth(count).map_or(text, |(end, _)| &text[..end])
}

/// Where a syntax error is, and the text on each side of it.
#[derive(Clone)]
pub(crate) struct Place {
    pub at: usize,
    pub line: usize,
    pub column: usize,
    pub before: String,
    pub after: String,
}

impl Place {
    pub fn new(text: &str, at: usize) -> Self {
        let (before, after) = text.split_at_checked(at).unwrap_or((text, ""));
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        let near = before.char_indices().rev().nth(29).map_or(0, |(start, _)| start);
        Place {
            at,
            line: 1 + memchr::memchr_iter(b'\n', before.as_bytes()).count(),
            column: 1 + before[line_start..].chars().count(),
            before: before[near..].into(),
            after: first_chars(after, 20).into(),
        }
    }
}
