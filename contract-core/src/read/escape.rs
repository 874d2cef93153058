//! Strings that are not their own text: escapes, raw line breaks and other quote marks.

use super::cursor::{Reader, Syntax};
use super::scan::{self, block_at};
use super::string::Quotes;
use crate::verdict::Repair;
use std::cell::Cell;

thread_local! {
    /// Strings are unescaped here and then copied out, so that each is allocated once, at its size.
    static SCRATCH: Cell<String> = const { Cell::new(String::new()) };
}

const SCRATCH_KEPT: usize = 1 << 16;

impl Reader<'_> {
    /// Finishes a string that began at `start` and is plain up to here.
    #[inline(never)]
    pub(super) fn unescape(&mut self, start: usize, quotes: Quotes) -> Option<String> {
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
        let start = self.pos;
        let code = self.hex_escape(digits)?;
        // Python escapes no plain letter, and `C:\x86` is a path.
        let is_path = || self.byte_at(start - 1) == b':' || (0x30..0x7b).contains(&code);
        if digits == 2 && is_path() {
            self.pos = start;
            return self.syntax(Syntax::Escape);
        }
        if !plain.is_control() {
            self.note(Repair::PythonEscape);
        }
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
