//! The reader's place in the text, its limits, and what stands between values.

use super::keys::Part;
use super::scan::{self, block_at};
use crate::rules::{Checker, Grounds};
use crate::verdict::{Expected, Fault, Repair, Repairs, TooLarge, Written};
use crate::walk::At;
use std::hint::select_unpredictable;

pub struct Reader<'a> {
    pub(super) text: &'a str,
    pub(crate) pos: usize,
    pub(super) depth_left: usize,
    /// How many bytes may still be read again.
    pub(super) budget: usize,
    pub(super) halt: Option<Halt>,
    pub(super) repairs: Repairs,
    pub(crate) checker: Checker<'a>,
    /// How many untagged variants are being tried, one within another. A misfit then ends the try.
    pub(super) attempts: usize,
    /// Where the key of a map starts, while it is read as a value of the key's type.
    pub(super) key_at: usize,
    /// What is left to read of the object that a tag or a flattened struct shares.
    pub(super) part: Part,
    /// The field being read has a list of allowed strings, whose letter case may need mending.
    pub(crate) recasing: bool,
}

/// The `read` of some contract.
pub type Read<T> = fn(&mut Reader<'_>, &At<'_>) -> Option<T>;

/// Why reading cannot go on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Halt {
    Syntax {
        cause: Syntax,
        at: usize,
        depth: usize,
    },
    Truncated,
    TooLarge(TooLarge),
    /// The untagged variant being tried stopped fitting at this byte.
    Misfit(usize),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Syntax {
    Value,
    Key,
    Colon,
    Comma,
    Number,
    Escape,
    /// `\b` or `\f` before a lower-case letter.
    Mangled,
    Surrogate,
    Control,
    Quote,
    /// Keys stand outside the braces.
    Brace,
    /// A stream's bytes are not UTF-8.
    Encoding,
}

const BUDGET_PER_BYTE: usize = 16;
const BUDGET_FLOOR: usize = 1 << 18;

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str, grounds: &'a Grounds) -> Self {
        Reader {
            text,
            pos: 0,
            depth_left: grounds.limits().depth,
            budget: text.len().saturating_mul(BUDGET_PER_BYTE).saturating_add(BUDGET_FLOOR),
            halt: None,
            repairs: Repairs::default(),
            checker: Checker::new(grounds),
            attempts: 0,
            key_at: usize::MAX,
            part: Part::NONE,
            recasing: false,
        }
    }

    /// A reader of the same text from `pos`, whose findings go nowhere.
    pub(super) fn aside(&self, pos: usize) -> Self {
        Reader { pos, ..Reader::new(self.text, self.checker.grounds) }
    }

    /// Whether all of the text was read, with no fault, repair or evidence.
    #[inline(always)]
    pub(super) fn has_nothing_to_tell(&self) -> bool {
        self.pos == self.text.len()
            && self.halt.is_none()
            && self.repairs.is_empty()
            && !self.checker.has_faults()
            && self.checker.evidence.capacity() == 0
    }

    /// The checks, unless reading has stopped.
    #[inline]
    pub fn checks(&mut self) -> Option<&mut Checker<'a>> {
        self.halt.is_none().then_some(&mut self.checker)
    }

    #[inline(always)]
    pub(crate) fn byte_at(&self, pos: usize) -> u8 {
        self.text.as_bytes().get(pos).copied().unwrap_or(0)
    }

    /// The byte here, or zero at the end.
    #[inline(always)]
    pub(super) fn byte(&self) -> u8 {
        self.byte_at(self.pos)
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.pos..).unwrap_or_default()
    }

    /// The next so many bytes.
    #[inline(always)]
    pub(super) fn block<const N: usize>(&self) -> Option<&'a [u8; N]> {
        block_at(self.text.as_bytes(), self.pos)
    }

    #[inline(always)]
    pub(super) fn eat<const N: usize>(&mut self, expected: &[u8; N]) -> bool {
        let found = self.block() == Some(expected);
        if found {
            self.pos += N;
        }
        found
    }

    #[inline(always)]
    pub(super) fn skip_blank(&mut self) {
        self.pos = self.past_blanks(self.pos);
    }

    #[inline(always)]
    pub(super) fn past_blanks(&self, pos: usize) -> usize {
        match self.byte_at(pos) {
            b'!'.. => pos,
            b' ' if self.byte_at(pos + 1) > b' ' => pos + 1,
            _ => scan::past_blanks(self.text.as_bytes(), pos),
        }
    }

    /// The first byte of the next token, past blanks and comments.
    #[inline]
    pub(crate) fn peek(&mut self) -> u8 {
        self.skip_blank();
        match self.byte() {
            b'/' | b'#' => self.skip_comments(),
            byte => byte,
        }
    }

    #[cold]
    fn skip_comments(&mut self) -> u8 {
        loop {
            let rest = self.rest();
            self.pos += match rest {
                [b'#', ..] | [b'/', b'/', ..] | [b'/'] => {
                    memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())
                }
                [b'/', b'*', body @ ..] => {
                    memchr::memmem::find(body, b"*/").map_or(rest.len(), |end| end + 4)
                }
                _ => return self.byte(),
            };
            self.note(Repair::Comment);
            self.skip_blank();
        }
    }

    /// Steps into the list or object whose bracket is here.
    #[inline(always)]
    pub(super) fn enter(&mut self) {
        self.pos += 1;
        match self.depth_left.checked_sub(1) {
            Some(left) => self.depth_left = left,
            None => self.too_deep(),
        }
    }

    #[cold]
    pub(super) fn too_deep(&mut self) {
        self.stop(Halt::TooLarge(TooLarge::Depth(self.checker.grounds.limits().depth)));
    }

    /// Moves to the next member of a list or object, or out of it.
    #[inline(always)]
    pub(super) fn more(&mut self, first: bool, close: u8) -> bool {
        let mut byte = self.byte();
        if byte == close {
            return self.leave();
        }
        if !first {
            if byte != b',' {
                return self.more_or_leave(close);
            }
            self.pos += 1;
            byte = self.byte();
        }
        starts_member(byte, close) || self.more_after_blanks(first, close)
    }

    #[inline(never)]
    fn more_after_blanks(&mut self, first: bool, close: u8) -> bool {
        self.pos = scan::past_most_blanks(self.text.as_bytes(), self.pos);
        starts_member(self.byte(), close) || self.member_or_leave(first, close)
    }

    #[inline(never)]
    fn more_or_leave(&mut self, close: u8) -> bool {
        match self.peek() {
            b',' => {
                self.pos += 1;
                self.member_or_leave(false, close)
            }
            byte if byte == close => self.leave(),
            _ => self.syntax::<()>(Syntax::Comma).is_some(),
        }
    }

    #[inline(never)]
    fn member_or_leave(&mut self, first: bool, close: u8) -> bool {
        if self.peek() != close {
            return self.pos < self.text.len() || self.syntax::<()>(Syntax::Value).is_some();
        }
        if !first {
            self.note(Repair::TrailingComma);
        }
        self.leave()
    }

    #[inline]
    fn leave(&mut self) -> bool {
        self.pos += 1;
        self.depth_left += 1;
        false
    }

    /// Moves past a null, if one is next.
    #[inline]
    pub fn null(&mut self) -> bool {
        self.eat(b"null") || (self.may_hide_null() && self.null_leniently())
    }

    /// Python's `None`, or blanks or a comment.
    #[inline(always)]
    fn may_hide_null(&self) -> bool {
        matches!(self.byte(), 0..=b' ' | b'N' | b'/' | b'#')
    }

    #[inline(never)]
    fn null_leniently(&mut self) -> bool {
        matches!(self.peek(), b'n' | b'N') && self.word(b"null", b"None")
    }

    #[inline(always)]
    pub(crate) fn bool(&mut self) -> Option<bool> {
        // With no branch on which it is, since that cannot be predicted.
        if let Some(word) = self.block().map(|word| u64::from_le_bytes(*word)) {
            let is_true = word as u32 == u32::from_le_bytes(*b"true");
            let expected =
                select_unpredictable(is_true, word << 24, u64::from_le_bytes(*b"\0\0\0false"));
            if word << 24 == expected {
                self.pos += 5 - usize::from(is_true);
                return Some(is_true);
            }
        }
        self.bool_leniently()
    }

    #[inline(never)]
    fn bool_leniently(&mut self) -> Option<bool> {
        match self.peek() {
            b't' | b'T' => self.word(b"true", b"True").then_some(true),
            b'f' | b'F' => self.word(b"false", b"False").then_some(false),
            _ => None,
        }
    }

    #[inline(always)]
    fn word<const N: usize>(&mut self, json: &[u8; N], python: &[u8; N]) -> bool {
        self.eat(json) || (self.eat(python) && (self.note(Repair::PythonLiteral), true).1)
    }

    #[inline]
    pub(crate) fn note(&mut self, repair: Repair) {
        self.repairs.insert(repair);
    }

    /// Ends the reading. With the cursor at the end, every caller up the stack finishes at once.
    #[cold]
    pub(super) fn stop(&mut self, halt: Halt) {
        self.halt.get_or_insert(halt);
        self.pos = self.text.len();
    }

    /// What is here is not JSON, unless it is the end, and the text was only cut short.
    #[cold]
    pub(super) fn syntax<T>(&mut self, cause: Syntax) -> Option<T> {
        let depth = self.checker.grounds.limits().depth.saturating_sub(self.depth_left);
        let cut = self.pos >= self.text.len();
        self.stop(if cut { Halt::Truncated } else { Halt::Syntax { cause, at: self.pos, depth } });
        None
    }

    #[cold]
    pub(super) fn cut_short<T>(&mut self) -> Option<T> {
        self.pos = self.text.len();
        self.syntax(Syntax::Value)
    }

    /// Pays for bytes that will be read again.
    pub(super) fn spend(&mut self, bytes: usize) -> bool {
        let Some(left) = self.budget.checked_sub(bytes + 1) else {
            self.stop(Halt::TooLarge(TooLarge::Rereading));
            return false;
        };
        self.budget = left;
        true
    }

    pub(super) fn rewind(&mut self, to: usize) -> bool {
        let paid = self.halt.is_none() && self.spend(self.pos - to);
        if paid {
            self.pos = to;
        }
        paid
    }

    /// Reports that the value which starts at `start` does not fit the shape.
    #[cold]
    pub(crate) fn misfit<T>(
        &mut self,
        start: usize,
        at: &At<'_>,
        fault: &dyn Fn() -> Fault,
    ) -> Option<T> {
        self.report_misfit(start, at, fault);
        None
    }

    fn report_misfit(&mut self, start: usize, at: &At<'_>, fault: &dyn Fn() -> Fault) {
        if self.attempts > 0 {
            self.stop(Halt::Misfit(start));
        } else if self.halt.is_none() {
            self.checker.report(at, fault());
        }
    }

    /// Reports that the next value is of the wrong kind, and moves past it.
    #[cold]
    pub(crate) fn wrong_type(&mut self, at: &At<'_>, expected: Expected) {
        let first = self.peek();
        let start = self.pos;
        // A try needs no more than that a value starts here, and the rest may be long.
        if self.attempts > 0 && matches!(first, b'{' | b'[' | b'"' | b'0'..=b'9') {
            return self.stop(Halt::Misfit(start));
        }
        let written = self.written();
        self.report_misfit(start, at, &|| Fault::Type {
            written: written.clone(),
            wanted: expected.wanted_at(at),
        });
    }

    /// Moves past the next value, keeping enough of it to show.
    fn written(&mut self) -> Written {
        let start = self.pos;
        if let Some(text) = self.string() {
            return Written::text(&text);
        }
        self.skip_value();
        match self.text.as_bytes().get(start..self.pos).unwrap_or_default() {
            [b'{', ..] => Written::Object,
            [b'[', items @ ..] => {
                Written::List { of_objects: items.trim_ascii_start().starts_with(b"{") }
            }
            _ => Written::token(self.since(start)),
        }
    }

    /// The text from `start` to here.
    pub(crate) fn since(&self, start: usize) -> &'a str {
        self.text.get(start..self.pos).unwrap_or_default()
    }
}

/// True of the usual first bytes, and of no blank or comment.
#[inline(always)]
fn starts_member(byte: u8, close: u8) -> bool {
    byte != close && (byte == b'"' || byte >= b'0')
}
