//! Folding: one step for any character, and two faster ones for what most text is made of.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use wide::i8x16;

use super::folded::{Detail, Folded, Kind, Shift};
use crate::source::cursor::Cursor;
use crate::source::figure::is_minus;
use crate::source::glyph::{Class, Glyph, is_double_quote, loses_a_distinction, spell};

/// Folds `range` of `text`. The rest of the text is context.
pub(super) fn fold(text: &str, range: Range<usize>) -> Folded {
    let mut shifts = Vec::with_capacity(range.len() / 32 + 4);
    shifts.push(Shift { folded: 0, original: range.start });
    let bytes = Vec::with_capacity(range.len() + BLOCK);
    let out = Folded { bytes, shifts, details: Vec::new(), range: range.clone() };
    let mut folder =
        Folder { text, at: range.start, out, last: Class::Symbol, last_start: 0, gap: Gap::None };
    while let Some(c) = text[folder.at..range.end].chars().next() {
        folder.character(c);
        if folder.gap == Gap::None {
            if c.is_ascii() { folder.ascii_blocks() } else { folder.two_byte_words() }
        }
    }
    folder.close_gap(Class::Symbol);
    folder.align();
    folder.out
}

const BLOCK: usize = 16;

/// What has been left out since the last character that was kept.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    None,
    Space,
    SoftHyphen,
    Dash(Kind),
}

struct Folder<'a> {
    text: &'a str,
    at: usize,
    out: Folded,
    last: Class,
    last_start: usize,
    gap: Gap,
}

impl Folder<'_> {
    fn cursor(&self) -> Cursor<'_> {
        Cursor::new(self.text, self.at)
    }

    #[inline]
    fn character(&mut self, c: char) {
        let glyph = Glyph::of(c);
        match glyph.class {
            Class::Space | Class::Dash | Class::Invisible if glyph.simple => {
                self.widen_gap(c, glyph)
            }
            Class::Combining => return self.compose(c),
            _ if glyph.simple => {
                self.close_gap(glyph.class);
                self.align();
                let plain = if glyph.class == Class::Symbol {
                    self.symbol(c, glyph.plain)
                } else {
                    glyph.plain
                };
                self.push(plain, glyph.class);
            }
            _ => self.spell_out(c),
        }
        self.at += c.len_utf8();
    }

    fn widen_gap(&mut self, c: char, glyph: Glyph) {
        self.gap = match (self.gap, glyph.plain) {
            (_, '-') if is_minus(self.cursor()) => Gap::Dash(Kind::Minus),
            (_, '-') => Gap::Dash(Kind::Dash),
            (Gap::None, _) if c == '\u{ad}' => Gap::SoftHyphen,
            (Gap::SoftHyphen | Gap::Dash(Kind::Dash), '\n') if self.last == Class::Letter => {
                Gap::Dash(Kind::LineEndHyphen)
            }
            (Gap::None | Gap::SoftHyphen, ' ' | '\n') => Gap::Space,
            (gap, _) => gap,
        };
    }

    #[inline]
    fn close_gap(&mut self, next: Class) {
        match std::mem::replace(&mut self.gap, Gap::None) {
            Gap::Space if next == self.last && matches!(next, Class::Letter | Class::Digit) => {
                self.out.bytes.push(b' ')
            }
            Gap::Dash(Kind::LineEndHyphen) if next != Class::Letter => self.note(Kind::Dash),
            Gap::Dash(kind) => self.note(kind),
            _ => {}
        }
    }

    fn symbol(&mut self, c: char, plain: char) -> char {
        let between_digits = |here: Cursor| here.after_digit() && here.ahead().1.before_digit();
        match plain {
            '.' if between_digits(self.cursor()) => return 'P',
            ',' if between_digits(self.cursor()) => return 'C',
            '\'' if is_double_quote(c) && self.cursor().after_digit() => self.note(Kind::Inches),
            _ => {}
        }
        plain
    }

    #[cold]
    fn spell_out(&mut self, c: char) {
        for (index, (plain, class)) in spell(c).enumerate() {
            if class.is_gap() {
                self.gap = Gap::Space;
                continue;
            }
            self.close_gap(class);
            if index == 0 {
                self.align();
            }
            if loses_a_distinction(c) {
                self.note(Kind::SmallLetter);
            }
            self.push(plain, if class == Class::Combining { self.last } else { class });
        }
    }

    /// Joins a run of combining marks to the character before them.
    #[cold]
    fn compose(&mut self, first: char) {
        let rest = &self.text[self.at..self.out.range.end];
        let marks = rest.split(|c| Glyph::of(c).class != Class::Combining).next().unwrap_or(rest);
        if self.gap != Gap::None || self.out.bytes.is_empty() {
            self.close_gap(Class::Symbol);
            self.align();
            self.last_start = self.out.bytes.len();
        }
        let base = str::from_utf8(&self.out.bytes[self.last_start..])
            .ok()
            .and_then(|base| base.chars().next());
        self.out.bytes.truncate(self.last_start);
        // The dot of a decomposed `İ` is the one that `i` already has.
        let dots = usize::from(base == Some('i') && first == '\u{307}');
        for c in base.into_iter().chain(marks.chars().skip(dots)).nfkc() {
            self.push(c, self.last);
        }
        self.at += marks.len();
    }

    #[inline]
    fn push(&mut self, c: char, class: Class) {
        (self.last, self.last_start) = (class, self.out.bytes.len());
        if c.is_ascii() {
            self.out.bytes.push(c as u8);
        } else {
            self.out.bytes.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }

    fn note(&mut self, kind: Kind) {
        self.out.details.push(Detail { at: self.out.bytes.len(), kind });
    }

    /// Records that the next folded byte comes from `self.at`.
    #[inline]
    fn align(&mut self) {
        let here = Shift { folded: self.out.bytes.len(), original: self.at };
        if self
            .out
            .shifts
            .last()
            .is_none_or(|last| here.folded + last.original != here.original + last.folded)
        {
            self.out.shifts.push(here);
        }
    }

    /// Folds ASCII up to the next dash, double quote mark or run of blanks.
    fn ascii_blocks(&mut self) {
        let (text, start) = (&self.text.as_bytes()[..self.out.range.end], self.at);
        let mut at = start;
        while let Some(window) = text[at - 1..].first_chunk::<{ BLOCK + 2 }>() {
            let block = Block::new(window);
            let (len, run) = (self.out.bytes.len(), block.kept.trailing_ones() as usize);
            self.out.bytes.extend_from_slice(&block.folded);
            if run == BLOCK {
                at += BLOCK;
                continue;
            }
            self.out.bytes.truncate(len + run);
            at += run;
            if block.dropped >> run & 1 == 0 {
                break;
            }
            at += 1;
            self.out.shifts.push(Shift { folded: len + run, original: at });
        }
        if at > start {
            let last = self.out.bytes.len() - 1;
            (self.at, self.last, self.last_start) =
                (at, Glyph::of(text[at - 1].into()).class, last);
        }
    }

    /// Folds words of Cyrillic, Greek, Arabic and the like, and the single spaces between them.
    fn two_byte_words(&mut self) {
        if self.last != Class::Letter {
            return;
        }
        self.align();
        let text = &self.text.as_bytes()[..self.out.range.end];
        while let Some(&[first, second, third]) = text[self.at..].first_chunk() {
            if let Some(letter) = two_byte_letter(first, second) {
                self.last_start = self.out.bytes.len();
                self.out.bytes.extend_from_slice(&letter);
                self.at += 2;
            } else if matches!(first, b' ' | b'\n') && two_byte_letter(second, third).is_some() {
                self.out.bytes.push(b' ');
                self.at += 1;
            } else {
                break;
            }
        }
    }
}

#[inline]
fn two_byte_letter(lead: u8, trail: u8) -> Option<[u8; 2]> {
    let c = char::from_u32(u32::from(lead & 0x1f) << 6 | u32::from(trail & 0x3f))
        .filter(|_| lead >> 5 == 0b110)?;
    let Glyph { plain, class, simple } = Glyph::of(c);
    let mut bytes = [0; 2];
    (simple && class == Class::Letter && plain.len_utf8() == 2).then(|| {
        plain.encode_utf8(&mut bytes);
        bytes
    })
}

/// Sixteen bytes folded at once, with a bit for each that needs no closer look.
struct Block {
    folded: [u8; BLOCK],
    kept: u32,
    /// Single spaces that part neither two words nor two numbers.
    dropped: u32,
}

impl Block {
    /// `window` has one byte of context on each side.
    #[inline]
    fn new(window: &[u8; BLOCK + 2]) -> Self {
        let load = |from: usize| {
            i8x16::from_array(std::array::from_fn(|index| window[from + index] as i8))
        };
        let splat = |byte: u8| i8x16::splat(byte as i8);
        let is = |bytes: i8x16, byte| bytes.simd_eq(splat(byte));
        let between = |bytes: i8x16, low: u8, high: u8| {
            (bytes + splat(0x80 - low)).simd_lt(splat(0x81 + (high - low)))
        };
        let letter = |bytes: i8x16| between(bytes | splat(0x20), b'a', b'z');
        let digit = |bytes| between(bytes, b'0', b'9');
        let solid = |bytes| between(bytes, b'!', b'~') & !is(bytes, b'-');

        let (before, here, after) = (load(0), load(1), load(2));
        let between_digits = digit(before) & digit(after);
        let (point, comma) = (is(here, b'.'), is(here, b','));
        let space = (is(here, b' ') | is(here, b'\n')) & solid(before) & solid(after);
        let parts = between_digits | letter(before) & letter(after);
        // What is not ASCII may be a digit.
        let unclear =
            is(here, b'"') | is(here, b'`') | (point | comma) & (before | after).simd_lt(splat(0));

        let folded = (here | letter(here) & splat(0x20)).max(splat(b' '));
        let folded =
            folded + (between_digits & (point & splat(b'P' - b'.') | comma & splat(b'C' - b',')));
        Self {
            folded: folded.to_array().map(|byte| byte as u8),
            kept: (solid(here) & !unclear | space & parts).to_bitmask(),
            dropped: (space & !parts).to_bitmask(),
        }
    }
}
