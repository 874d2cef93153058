//! Looking around a place in the original text.

use super::glyph::{Class, Glyph};

/// A place between two characters. It sees plain forms, and looks through invisible characters.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

/// Both ends of a text look like the end of a line.
const END: Glyph = Glyph { plain: '\n', class: Class::Space, simple: true };

/// No word that we look for is longer, and stopping there keeps every look around short.
const LONGEST_WORD: usize = 16;

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    /// The next character, and the place after it.
    #[inline]
    pub fn ahead(self) -> (Glyph, Self) {
        let (glyph, len) =
            visible(self.text.as_bytes().get(self.at)).unwrap_or_else(|| self.scan(true));
        (glyph, Self { at: self.at + len, ..self })
    }

    /// The last character, and the place before it.
    #[inline]
    pub fn behind(self) -> (Glyph, Self) {
        let (glyph, len) =
            visible(self.text.as_bytes()[..self.at].last()).unwrap_or_else(|| self.scan(false));
        (glyph, Self { at: self.at - len, ..self })
    }

    #[inline(never)]
    fn scan(self, forward: bool) -> (Glyph, usize) {
        let mut chars = if forward { &self.text[self.at..] } else { &self.text[..self.at] }.chars();
        let mut len = 0;
        while let Some(c) = if forward { chars.next() } else { chars.next_back() } {
            len += c.len_utf8();
            let glyph = Glyph::of(c);
            if glyph.class != Class::Invisible {
                return (glyph, len);
            }
        }
        (END, 0)
    }

    pub fn next(self) -> Glyph {
        self.ahead().0
    }

    pub fn last(self) -> Glyph {
        self.behind().0
    }

    /// The next character as it is printed.
    pub fn printed(self) -> char {
        self.text[self.at..self.ahead().1.at].chars().next_back().unwrap_or(END.plain)
    }

    pub fn before_digit(self) -> bool {
        self.next().class == Class::Digit
    }

    pub fn after_digit(self) -> bool {
        self.last().class == Class::Digit
    }

    /// Steps over the next character if it is one of `any`.
    pub fn over(self, any: &[char]) -> Option<Self> {
        let (glyph, after) = self.ahead();
        any.contains(&glyph.plain).then_some(after)
    }

    /// Steps back over the last character if it is one of `any`.
    pub fn back_over(self, any: &[char]) -> Option<Self> {
        let (glyph, before) = self.behind();
        any.contains(&glyph.plain).then_some(before)
    }

    /// Steps over as many as `most` characters of `any`.
    pub fn skip(self, any: &[char], most: usize) -> Self {
        self.walk(Self::ahead, most, |glyph| any.contains(&glyph.plain))
    }

    pub fn skip_back(self, any: &[char], most: usize) -> Self {
        self.walk(Self::behind, most, |glyph| any.contains(&glyph.plain))
    }

    /// The letters that follow, as printed, and the place after them.
    pub fn word_ahead(self) -> (&'a str, Self) {
        let end = self.walk(Self::ahead, LONGEST_WORD, is_in_word);
        (self.up_to(end), end)
    }

    pub fn word_behind(self) -> (&'a str, Self) {
        let start = self.walk(Self::behind, LONGEST_WORD, is_in_word);
        (start.up_to(self), start)
    }

    pub fn up_to(self, end: Self) -> &'a str {
        &self.text[self.at..end.at]
    }

    /// Takes at most `most` steps, over characters that pass `test`.
    #[inline]
    pub fn walk(
        mut self,
        step: impl Fn(Self) -> (Glyph, Self),
        most: usize,
        test: impl Fn(Glyph) -> bool,
    ) -> Self {
        for _ in 0..most {
            match step(self) {
                (glyph, moved) if test(glyph) && moved.at != self.at => self = moved,
                _ => break,
            }
        }
        self
    }
}

/// The short way for a visible ASCII character: its glyph and its length.
#[inline]
fn visible(byte: Option<&u8>) -> Option<(Glyph, usize)> {
    byte.filter(|byte| matches!(byte, b' '..=b'~' | b'\n')).map(|&byte| (Glyph::of(byte.into()), 1))
}

fn is_in_word(glyph: Glyph) -> bool {
    matches!(glyph.class, Class::Letter | Class::Combining)
}

/// Whether `word`, in any case, is among `words`, which are in lower case.
pub(super) fn is_one_of(word: &str, words: &[&str]) -> bool {
    if word.is_ascii() {
        words.iter().any(|known| known.eq_ignore_ascii_case(word))
    } else {
        words.contains(&word.to_lowercase().as_str())
    }
}
