//! What a character is once its typography is taken away.

use std::sync::OnceLock;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// A letter of a script that puts spaces around its words.
    Letter,
    /// A letter of a script in which a word may begin or end anywhere.
    Unspaced,
    Digit,
    /// Belongs to the character before it, as an accent does.
    Combining,
    Space,
    Dash,
    Invisible,
    Symbol,
}

impl Class {
    /// Whether folded text leaves it out.
    pub fn is_gap(self) -> bool {
        matches!(self, Self::Space | Self::Dash | Self::Invisible)
    }

    pub fn is_alphanumeric(self) -> bool {
        matches!(self, Self::Letter | Self::Unspaced | Self::Digit)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Glyph {
    /// The first character of the plain form. Any line break is `\n`, and any quote mark `'`.
    pub plain: char,
    pub class: Class,
    /// Whether `plain` says it all. If not, see [`spell`].
    pub simple: bool,
}

const PAGE: usize = 128;

impl Glyph {
    #[inline]
    pub fn of(c: char) -> Self {
        static PAGES: [OnceLock<Box<[Glyph; PAGE]>>; 0x10000 / PAGE] =
            [const { OnceLock::new() }; _];
        let (page, index) = (c as usize / PAGE, c as usize % PAGE);
        match PAGES.get(page) {
            Some(cell) => cell.get_or_init(|| Self::page(page))[index],
            None => Self::look_up(c),
        }
    }

    #[cold]
    fn page(page: usize) -> Box<[Self; PAGE]> {
        let at = |index| char::from_u32((page * PAGE + index) as u32).unwrap_or_default();
        Box::new(std::array::from_fn(|index| Self::look_up(at(index))))
    }

    fn look_up(c: char) -> Self {
        let mut spelling = spell(c);
        let (plain, class) = spelling.next().unwrap_or((c, Class::Invisible));
        let simple = spelling.next().is_none() && !loses_a_distinction(c);
        // `™` and `№` are spelled with letters, but are no part of the word beside them.
        let class =
            if class == Class::Letter && !c.is_alphabetic() { Class::Symbol } else { class };
        Self { plain, class, simple }
    }
}

/// The plain form of `c`: lower case, normal width, ligatures taken apart.
pub(super) fn spell(c: char) -> impl Iterator<Item = (char, Class)> {
    // Flattening `10²` or `1½` would change the number.
    let raised = c.is_numeric() && !matches!(c, '０'..='９' | 'Ⅰ'..='ⅿ');
    // An accent on its own, such as `¨`, would become a space or a tatweel, and a combining mark.
    let lone_accent = matches!(c.nfkd().next(), Some(' ' | '\u{640}'));
    let kept = raised || lone_accent || punctuation(c).is_some();
    let compatible = (!kept).then(|| c.nfkc()).into_iter().flatten();
    let lower = kept.then_some(c).into_iter().chain(compatible);
    lower.flat_map(|c| if c == 'İ' { 'i' } else { c }.to_lowercase()).flat_map(|c| {
        let (plain, times) = match c {
            'ß' => ('s', 2),
            'ı' => ('i', 1),
            'ς' => ('σ', 1),
            _ => (c, 1),
        };
        std::iter::repeat_n(classify(plain), times)
    })
}

/// Letters that share their capital with another spelling: `Maße` and `Masse` are both `MASSE`.
pub(super) fn loses_a_distinction(c: char) -> bool {
    matches!(c, 'ß' | 'ẞ' | 'ı')
}

pub(super) fn is_double_quote(c: char) -> bool {
    matches!(c, '"' | '“'..='‟' | '″' | '＂' | '«' | '»' | '「'..='』' | '〝'..='〟')
}

fn classify(c: char) -> (char, Class) {
    if let Some(known) = punctuation(c) {
        known
    } else if let Some(digit) = digit(c) {
        (digit, Class::Digit)
    } else if is_combining_mark(c) || matches!(c, '\u{1160}'..='\u{11ff}') {
        (c, Class::Combining)
    } else if !c.is_alphabetic() {
        (c, Class::Symbol)
    } else if is_unspaced(c) {
        (c, Class::Unspaced)
    } else {
        (c, Class::Letter)
    }
}

fn punctuation(c: char) -> Option<(char, Class)> {
    Some(match c {
        '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => ('\n', Class::Space),
        _ if c.is_whitespace() => (' ', Class::Space),
        '-' | '‐'..='―' | '−' | '﹘' | '﹣' | '－' | '⸺' | '⸻' | '֊' | '־' => {
            ('-', Class::Dash)
        }
        '\'' | '`' | '´' | 'ʼ' | '‘'..='‛' | '′' | '‹' | '›' | '＇' => {
            ('\'', Class::Symbol)
        }
        _ if is_double_quote(c) => ('\'', Class::Symbol),
        '٫' => ('.', Class::Symbol),
        '٬' => (',', Class::Symbol),
        // The soft hyphen, the Arabic tatweel, joiners, direction marks and variation selectors.
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{640}' | '\u{180e}' | '\u{feff}' => {
            (c, Class::Invisible)
        }
        '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' => {
            (c, Class::Invisible)
        }
        '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e01ef}' => (c, Class::Invisible),
        _ if c.is_control() => (c, Class::Invisible),
        _ => return None,
    })
}

fn digit(c: char) -> Option<char> {
    let zero = match c as u32 {
        0x30..=0x39 | 0x660..=0x669 | 0x6f0..=0x6f9 => c as u32 & !0xf,
        0xe50..=0xe59 | 0xed0..=0xed9 | 0xf20..=0xf29 | 0x1040..=0x1049 | 0x17e0..=0x17e9 => {
            c as u32 & !0xf
        }
        // The scripts of India share one layout.
        code @ 0x966..=0xdef if (0x66..=0x6f).contains(&(code & 0x7f)) => code & !0x7f | 0x66,
        _ => return None,
    };
    char::from_digit(c as u32 - zero, 10)
}

/// Korean has spaces, but joins particles to the names that one would quote.
fn is_unspaced(c: char) -> bool {
    use Script::*;
    c == 'ー'
        || matches!(
            c.script(),
            Han | Hiragana | Katakana | Hangul | Thai | Lao | Khmer | Myanmar | Tibetan
        )
}
