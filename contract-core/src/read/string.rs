//! Strings and keys.

use super::cursor::{Reader, Syntax};
use super::scan;
use crate::shape::{Format, Shape};
use crate::verdict::{Expected, Fault, Repair, Written};
use crate::walk::At;
use std::borrow::Cow;

/// The marks around a string.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quotes {
    Double,
    Single,
    CurlyDouble,
    CurlySingle,
}

impl Quotes {
    /// The marks that the text opens with, and the length of the first.
    pub(crate) fn opening(text: &[u8]) -> Option<(Quotes, usize)> {
        match text {
            [b'"', ..] => Some((Quotes::Double, 1)),
            [b'\'', ..] => Some((Quotes::Single, 1)),
            [0xe2, 0x80, 0x9c, ..] => Some((Quotes::CurlyDouble, 3)),
            [0xe2, 0x80, 0x98, ..] => Some((Quotes::CurlySingle, 3)),
            _ => None,
        }
    }

    pub(crate) fn closing(self) -> &'static [u8] {
        match self {
            Quotes::Double => b"\"",
            Quotes::Single => b"'",
            Quotes::CurlyDouble => "”".as_bytes(),
            Quotes::CurlySingle => "’".as_bytes(),
        }
    }
}

impl<'a> Reader<'a> {
    /// The next value, if it is a string. Otherwise nothing is read, or reading has stopped.
    #[inline(always)]
    pub(crate) fn string(&mut self) -> Option<Cow<'a, str>> {
        self.plain_string().map_or_else(
            |plain_until| self.other_string(plain_until),
            |text| Some(Cow::Borrowed(text)),
        )
    }

    /// A string that needs no unescaping. The error is how far one in double quotes is plain.
    #[inline(always)]
    pub(crate) fn plain_string(&mut self) -> Result<&'a str, Option<usize>> {
        if self.byte() != b'"' {
            return Err(None);
        }
        let start = self.pos + 1;
        let end = scan::plain_run::<32>(self.text.as_bytes(), start);
        let text =
            self.text.get(start..end).filter(|_| self.byte_at(end) == b'"').ok_or(Some(end))?;
        self.pos = end + 1;
        Ok(text)
    }

    /// Goes on from where [`plain_string`](Self::plain_string) gave up.
    #[inline(never)]
    pub(crate) fn other_string(&mut self, plain_until: Option<usize>) -> Option<Cow<'a, str>> {
        let Some(end) = plain_until else { return self.string_leniently() };
        let start = std::mem::replace(&mut self.pos, end) + 1;
        self.unescape(start, Quotes::Double).map(Cow::Owned)
    }

    #[cold]
    fn string_leniently(&mut self) -> Option<Cow<'a, str>> {
        self.peek();
        let Some((quotes, width)) = Quotes::opening(self.rest()) else {
            return if self.pos == self.key_at { self.bare_key() } else { None };
        };
        if quotes != Quotes::Double {
            self.note(Repair::Quotes);
        }
        self.pos += width;
        self.unescape(self.pos, quotes).map(Cow::Owned)
    }

    /// The next value, which `shape` needs to be a string.
    #[inline(always)]
    pub(crate) fn text(&mut self, shape: &'static Shape, at: &At<'_>) -> Option<Cow<'a, str>> {
        let text = self.string();
        if text.is_none() {
            self.wrong_type(at, Expected::Shape(shape));
        }
        text
    }

    #[inline(always)]
    pub(crate) fn formatted<T>(
        &mut self,
        shape: &'static Shape,
        format: Format,
        at: &At<'_>,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Option<T> {
        let start = self.pos;
        let text = self.text(shape, at)?;
        // A string in the wrong format is closer than no string at all.
        parse(&text).or_else(|| {
            self.misfit(start + 1, at, &|| Fault::Format { written: Written::text(&text), format })
        })
    }

    /// A key, without its colon.
    pub(super) fn key_name(&mut self) -> Option<Cow<'a, str>> {
        self.string().or_else(|| self.bare_key())
    }

    fn bare_key(&mut self) -> Option<Cow<'a, str>> {
        let rest = self.text.get(self.pos..)?;
        let len = rest.find(|c| !is_bare(c)).unwrap_or(rest.len());
        if len == 0 {
            return self.syntax(Syntax::Key);
        }
        self.pos += len;
        self.note(Repair::BareKey);
        Some(Cow::Borrowed(&rest[..len]))
    }

    #[inline]
    pub(super) fn colon(&mut self) -> Option<()> {
        if self.byte() != b':' && self.peek() != b':' {
            return self.syntax(Syntax::Colon);
        }
        self.pos += 1;
        self.skip_blank();
        Some(())
    }

    /// A key and its colon.
    pub(super) fn key(&mut self) -> Option<Cow<'a, str>> {
        let key = self.key_name()?;
        self.colon().map(|()| key)
    }
}

/// Whether a key without quotes may hold this.
pub(crate) fn is_bare(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '-')
}
