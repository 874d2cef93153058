//! Questions about a text that rules ask.

use std::fmt;

pub use unicode_script::Script;
use unicode_script::UnicodeScript;

use super::glyph::{Class, Glyph};
use super::quote::{Haystack, Quote};

/// Whether `text` holds nothing to match: only blanks, invisible marks and punctuation.
///
/// A symbol with a meaning of its own, such as `€`, `%` or `✓`, is something.
pub fn is_blank(text: &str) -> bool {
    text.chars().map(Glyph::of).all(|glyph| match glyph.class {
        Class::Symbol => is_punctuation(glyph.plain),
        class => !class.is_alphanumeric(),
    })
}

fn is_punctuation(plain: char) -> bool {
    "¡¿·،؛؟।・\u{fffd}".contains(plain)
        || matches!(plain, '†'..='‧' | '、'..='〟' | '─'..='▟')
        || plain.is_ascii_punctuation() && !matches!(plain, '$' | '%')
}

/// The number of words. Where a script has no spaces, a word is two ideographs or kana, or four
/// letters.
pub fn word_count(text: &str) -> usize {
    let in_chunk = |chunk: &str| {
        let (mut words, mut quarters, mut in_word) = (0, 0_usize, false);
        for glyph in chunk.chars().map(Glyph::of) {
            match (glyph.class, glyph.plain.script()) {
                (Class::Letter | Class::Digit, _) | (Class::Unspaced, Script::Hangul) => {
                    words += usize::from(!in_word);
                    in_word = true;
                }
                (Class::Unspaced, script) => {
                    quarters +=
                        if matches!(script, Script::Han | Script::Hiragana | Script::Katakana) {
                            2
                        } else {
                            1
                        };
                    in_word = false;
                }
                _ => {}
            }
        }
        words + quarters.div_ceil(4)
    };
    text.split_whitespace().map(in_chunk).sum()
}

/// Passes unless `text` holds one of `phrases`.
///
/// Phrases are found as quotes are: up to case and typography, and only as whole words.
///
/// ```
/// # use contract_core::source::avoids;
/// assert!(avoids("We GUARAN-\nTEE a refund.", ["we guarantee"]).is_err());
/// assert!(avoids("A classic case.", ["class"]).is_ok());
/// ```
pub fn avoids(
    text: &str,
    phrases: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<(), ForbiddenPhrase> {
    let haystack = Haystack::new(text, 0..text.len());
    let mut phrases = phrases.into_iter();
    match phrases.find(|phrase| haystack.first(text, &Quote::new(phrase.as_ref())).is_some()) {
        Some(phrase) => Err(ForbiddenPhrase(phrase.as_ref().into())),
        None => Ok(()),
    }
}

/// The error of [`avoids`]. It names the phrase as the rule gave it, and holds nothing of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ForbiddenPhrase(Box<str>);

impl fmt::Display for ForbiddenPhrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it contains {:?}", self.0)
    }
}

impl std::error::Error for ForbiddenPhrase {}

/// The share of the letters of `text` that are in `script`, from 0 to 1. With no letters it is 0.
///
/// Digits, punctuation and signs that scripts share do not count. Japanese is the sum of `Han`,
/// `Hiragana` and `Katakana`.
///
/// ```
/// # use contract_core::source::{Script, script_share};
/// assert_eq!(script_share("Привет, 42 ok!", Script::Cyrillic), 0.75);
/// ```
pub fn script_share(text: &str, script: Script) -> f64 {
    let letters = text.chars().filter(|c| c.is_alphabetic()).map(|c| c.script());
    let (matching, all) = letters
        .filter(|found| !matches!(found, Script::Common | Script::Inherited))
        .fold((0_usize, 0_usize), |(matching, all), found| {
            (matching + usize::from(found == script), all + 1)
        });
    matching as f64 / all.max(1) as f64
}
