//! Turns text into its [`Folded`] form.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::folded::{Detail, Folded, Kind, Shift};
use crate::source::cursor::Cursor;
use crate::source::figure::is_minus;
use crate::source::glyph::{Class, Glyph, is_double_quote, loses_a_distinction, spell};

/// Folds `range` of `text`. The rest of the text is context.
pub(super) fn fold(text: &str, range: Range<usize>) -> Folded {
    let mut shifts = Vec::with_capacity(16);
    shifts.push(Shift { folded: 0, original: range.start });
    let bytes = Vec::with_capacity(range.len());
    let out = Folded { bytes, shifts, details: Vec::new(), range: range.clone() };
    let mut folder =
        Folder { text, at: range.start, out, last: Class::Symbol, last_start: 0, gap: Gap::None };
    while let Some(c) = text[folder.at..range.end].chars().next() {
        folder.character(c);
        if c.is_ascii_alphabetic() {
            folder.ascii_words();
        }
    }
    folder.close_gap(Class::Symbol);
    folder.align();
    folder.out
}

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
        for c in base.into_iter().chain(marks.chars().skip(dots).nfkd()).nfc() {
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

    /// The short way through ASCII letters and the single spaces between them.
    fn ascii_words(&mut self) {
        let rest = &self.text.as_bytes()[self.at..self.out.range.end];
        let is_plain = |pair: &[u8]| pair[usize::from(pair[0] == b' ')].is_ascii_alphabetic();
        let words = &rest[..rest.windows(2).take_while(|pair| is_plain(pair)).count()];
        self.out.bytes.extend(words.iter().map(u8::to_ascii_lowercase));
        self.at += words.len();
        self.last_start = self.out.bytes.len() - 1;
    }
}
