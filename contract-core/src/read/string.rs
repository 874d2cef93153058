//! Strings and keys.

use super::cursor::{Reader, Syntax};
use super::scan::{self, block_at};
use crate::shape::{Format, Literal, NameIndex, Shape, low_bytes};
use crate::verdict::{Expected, Fault, Repair, Written};
use crate::walk::At;
use std::borrow::Cow;
use std::cell::Cell;
use wide::u8x16;

#[inline(never)]
fn spells(text: &[u8], literal: &Literal, name: &str) -> bool {
    let Some([b'"', inner @ ..]) = text.get(..literal.len) else { return false };
    matches!(inner.strip_prefix(name.as_bytes()), Some(b"\"" | b"\":"))
}

#[inline(always)]
fn simple_escape(bytes: &[u8], pos: usize) -> Option<char> {
    static MEANINGS: [u8; 256] = {
        let mut table = [0; 256];
        (table[b'n' as usize], table[b'r' as usize], table[b't' as usize]) = (b'\n', b'\r', b'\t');
        (table[b'"' as usize], table[b'\\' as usize], table[b'/' as usize]) = (b'"', b'\\', b'/');
        table
    };
    let &[b'\\', letter] = block_at(bytes, pos)? else { return None };
    let meaning = MEANINGS[usize::from(letter)];
    (meaning != 0).then_some(char::from(meaning & 0x7f))
}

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

thread_local! {
    /// Strings are unescaped here and then copied out, so that each is allocated once, at its size.
    static SCRATCH: Cell<String> = const { Cell::new(String::new()) };
}

const SCRATCH_KEPT: usize = 1 << 16;

impl<'a> Reader<'a> {
    /// Which name of the index may be next, and where its closing quote is, or 16.
    #[inline(always)]
    pub(super) fn guess(&self, index: &NameIndex) -> (usize, usize) {
        static LOW_BYTES: [u128; 17] = {
            let (mut masks, mut count) = ([0; 17], 0);
            while count < masks.len() {
                masks[count] = low_bytes(count);
                count += 1;
            }
            masks
        };
        let Some(block) = self.block() else { return (usize::MAX, 16) };
        let quotes = scan::any_of(u8x16::from_array(*block), [b'"']);
        let closing = (quotes & !1 | 1 << 16).trailing_zeros() as usize;
        (index.guess(u128::from_le_bytes(*block) & LOW_BYTES[closing]), closing)
    }

    /// Moves past the guessed `literal`, which spells `name`, if it is next. `ending` counts its
    /// closing quote and any colon.
    #[inline(always)]
    pub(super) fn eat_guess(
        &mut self,
        literal: &Literal,
        name: &str,
        closing: usize,
        ending: usize,
    ) -> bool {
        if !self.has_literal(self.pos, literal, name) {
            return false;
        }
        // The same as the literal's length, but known without waiting for the look-up.
        if closing < 16 {
            self.pos += closing + ending
        } else {
            self.past_long(literal)
        }
        true
    }

    #[inline(never)]
    fn past_long(&mut self, literal: &Literal) {
        self.pos += literal.len;
    }

    #[inline(always)]
    pub(super) fn has_literal(&self, pos: usize, literal: &Literal, name: &str) -> bool {
        match block_at(self.text.as_bytes(), pos) {
            Some(block) if u128::from_le_bytes(*block) & literal.mask != literal.bytes => false,
            Some(_) if literal.len <= 16 => true,
            _ => spells(self.text.as_bytes().get(pos..).unwrap_or_default(), literal, name),
        }
    }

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

    /// Finishes a string that began at `start` and is plain up to here.
    #[inline(never)]
    fn unescape(&mut self, start: usize, quotes: Quotes) -> Option<String> {
        let mut scratch = SCRATCH.try_with(Cell::take).unwrap_or_default();
        scratch.clear();
        scratch.push_str(self.since(start));
        let text =
            self.unescape_into(&mut scratch, quotes).ok().map(|()| scratch.as_str().to_owned());
        if scratch.capacity() <= SCRATCH_KEPT {
            _ = SCRATCH.try_with(|kept| kept.set(scratch));
        }
        text
    }

    /// Appends the rest of a string, and moves past its closing mark. If it cannot, the halt says
    /// why, and the error is where the part that was appended ends.
    #[inline(always)]
    pub(super) fn unescape_into(&mut self, out: &mut String, quotes: Quotes) -> Result<(), usize> {
        let (bytes, closing) = (self.text.as_bytes(), quotes.closing());
        loop {
            if quotes == Quotes::Double {
                self.copy_simple(out);
            } else {
                let (start, mark) = (self.pos, [closing[0]]);
                self.pos =
                    scan::first(bytes, start, |it| scan::not_plain(it) | scan::any_of(it, mark));
                out.push_str(self.since(start));
            }
            let here = self.pos;
            match self.byte() {
                b'"' if quotes == Quotes::Double => break,
                b'\\' => self.escapes(out)?,
                _ if self.rest().starts_with(closing) => break,
                byte @ (b'\n' | b'\r' | b'\t') => {
                    self.note(Repair::RawNewline);
                    out.push(byte.into());
                    self.pos += 1;
                }
                ..b' ' => return self.syntax(Syntax::Control).ok_or(here),
                _ => {
                    let next = self.text[here..].chars().next().ok_or(here)?;
                    out.push(next);
                    self.pos += next.len_utf8();
                }
            }
        }
        // Between curly marks, another double mark may be where the model meant the string to end.
        if quotes == Quotes::CurlyDouble && out.contains(['"', '“']) {
            let here = self.pos;
            return self.syntax(Syntax::Quote).ok_or(here);
        }
        self.pos += closing.len();
        Ok(())
    }

    /// Appends plain runs and simple escapes, which is all that most strings have.
    #[inline(always)]
    fn copy_simple(&mut self, out: &mut String) {
        let (text, mut pos) = (self.text, self.pos);
        loop {
            let end = scan::plain_run::<64>(text.as_bytes(), pos);
            out.push_str(text.get(pos..end).unwrap_or_default());
            let Some(meaning) = simple_escape(text.as_bytes(), end) else { break self.pos = end };
            out.push(meaning);
            pos = end + 2;
        }
    }

    /// One escape, and any `\u` escapes right after it, as in a word of Russian.
    #[inline(always)]
    fn escapes(&mut self, out: &mut String) -> Result<(), usize> {
        loop {
            let here = self.pos;
            let is_unicode = self.byte_at(here + 1) == b'u';
            out.push(
                if is_unicode { self.unicode_escape() } else { self.rare_escape() }.ok_or(here)?,
            );
            if self.block() != Some(b"\\u") {
                return Ok(());
            }
        }
    }

    #[inline]
    fn unicode_escape(&mut self) -> Option<char> {
        let start = self.pos;
        let mut code = self.hex_escape(4)?;
        if (0xd800..0xdc00).contains(&code) {
            if matches!(self.rest(), [] | [b'\\']) {
                return self.cut_short();
            }
            if self.rest().starts_with(b"\\u")
                && let low @ 0xdc00..0xe000 = self.hex_escape(4)?
            {
                code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
            }
        }
        char::from_u32(code).or_else(|| {
            self.pos = start;
            self.syntax(Syntax::Surrogate)
        })
    }

    #[cold]
    fn rare_escape(&mut self) -> Option<char> {
        if let Some(meaning) = simple_escape(self.text.as_bytes(), self.pos) {
            self.pos += 2;
            return Some(meaning);
        }
        let (plain, digits) = match self.rest() {
            [_] => return self.cut_short(),
            [_, b'b' | b'f', b'a'..=b'z', ..] => return self.syntax(Syntax::Mangled),
            [_, b'b', ..] => ('\u{8}', 0),
            [_, b'f', ..] => ('\u{c}', 0),
            [_, b'\'', ..] => ('\'', 0),
            [_, b'x', ..] => ('x', 2),
            [_, b'U', ..] => ('U', 8),
            _ => return self.syntax(Syntax::Escape),
        };
        if !plain.is_control() {
            self.note(Repair::PythonEscape);
        }
        let code = self.hex_escape(digits)?;
        if digits == 0 {
            Some(plain)
        } else {
            char::from_u32(code).or_else(|| self.syntax(Syntax::Escape))
        }
    }

    /// A backslash, a letter and so many hex digits.
    #[inline(always)]
    fn hex_escape(&mut self, digits: usize) -> Option<u32> {
        let rest = self.rest().get(2..).unwrap_or_default();
        let Some(hex) = rest.get(..digits) else {
            return if rest.iter().all(u8::is_ascii_hexdigit) {
                self.cut_short()
            } else {
                self.syntax(Syntax::Escape)
            };
        };
        let (code, invalid) = hex.iter().fold((0, 0), |(code, invalid), &byte| {
            let digit = HEX[usize::from(byte)];
            (code << 4 | u32::from(digit & 0xf), invalid | digit)
        });
        if invalid > 0xf {
            return self.syntax(Syntax::Escape);
        }
        self.pos += 2 + digits;
        Some(code)
    }

    #[cold]
    pub(super) fn cut_short<T>(&mut self) -> Option<T> {
        self.pos = self.text.len();
        self.syntax(Syntax::Value)
    }
}

/// The value of each hex digit, and 0xff for other bytes.
static HEX: [u8; 256] = {
    let mut table = [0xff; 256];
    let mut byte = 0;
    while byte < 128 {
        if let Some(digit) = (byte as u8 as char).to_digit(16) {
            table[byte] = digit as u8;
        }
        byte += 1;
    }
    table
};

/// Whether a key without quotes may hold this.
pub(crate) fn is_bare(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$' | '-')
}
