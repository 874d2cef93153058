//! A source cut down to one byte for each letter or digit. Texts that match have the same sketch,
//! so it shows where folding is worth the time; and it is made without a branch that depends on the
//! text.

use std::ops::Range;
use std::sync::LazyLock;

use unicode_normalization::char::decompose_canonical;

use super::occurrences::Occurrences;
use super::sieve::LazySieve;
use crate::source::glyph::{Class, Glyph, spell};

const BLOCK: usize = 32;

/// In [`PAIRS`], a character that adds no byte, and one that needs a closer look.
const NOTHING: u8 = 0;
const UNCLEAR: u8 = 0x80;

/// What a byte of the text adds to the sketch, given the byte after it.
static PAIRS: LazyLock<Box<[u8; 1 << 16]>> = LazyLock::new(|| {
    let mut pairs = Box::new([NOTHING; 1 << 16]);
    let entry = |c| {
        let mut bytes = Vec::new();
        add(c, &mut bytes);
        if bytes.len() > 1 { UNCLEAR } else { bytes.pop().unwrap_or(NOTHING) }
    };
    let row: [u8; 256] = std::array::from_fn(|first| match first as u8 {
        ascii @ ..0x80 => entry(ascii.into()),
        0xe0.. => UNCLEAR,
        _ => NOTHING,
    });
    pairs.as_chunks_mut().0.fill(row);
    for c in '\u{80}'..'\u{800}' {
        let mut pair = [0; 2];
        c.encode_utf8(&mut pair);
        pairs[usize::from(u16::from_le_bytes(pair))] = entry(c);
    }
    // The block of curly quotes and dashes holds no letter.
    pairs[usize::from(u16::from_le_bytes([0xe2, 0x80]))] = NOTHING;
    pairs
});

pub(super) struct Sketch {
    bytes: Vec<u8>,
    /// The length of the sketch before each block of the text.
    starts: Vec<usize>,
    sieve: LazySieve,
}

impl Sketch {
    pub fn new(text: &str) -> Self {
        let (pairs, source) = (&**PAIRS, text.as_bytes());
        let (mut bytes, mut len) = (vec![0; text.len() + BLOCK], 0);
        let (mut starts, mut unclear) = (Vec::with_capacity(text.len() / BLOCK + 1), Vec::new());
        for at in (0..text.len()).step_by(BLOCK) {
            starts.push(len);
            let (window, kept) = (source[at..].first_chunk(), bytes[len..].first_chunk_mut());
            if let Some(added) =
                window.zip(kept).and_then(|(window, kept)| add_block(window, pairs, kept))
            {
                len += added;
                continue;
            }
            for at in at..text.len().min(at + BLOCK) {
                let pair = [source[at], source.get(at + 1).copied().unwrap_or(0)];
                match pairs[usize::from(u16::from_le_bytes(pair))] {
                    NOTHING => {}
                    UNCLEAR => text[at..].chars().take(1).for_each(|c| add(c, &mut unclear)),
                    byte => unclear.push(byte),
                }
            }
            bytes.resize(bytes.len().max(len + unclear.len()), 0);
            bytes[len..][..unclear.len()].copy_from_slice(&unclear);
            len += unclear.len();
            unclear.clear();
        }
        bytes.truncate(len);
        Self { bytes, starts, sieve: LazySieve::default() }
    }

    /// The parts of the text that may match `quote`. `None` if the sketch cannot tell.
    pub fn candidates(&self, quote: &str) -> Option<impl Iterator<Item = Range<usize>>> {
        let needle = Self::new(quote).bytes;
        let len = Some(needle.len()).filter(|&len| len > 0)?;
        let blocks_to = |at| self.starts.partition_point(|&start| start <= at);
        // From the letter before to the letter after, for what the quote has that a sketch has not.
        let around = move |start: usize| {
            let first = start.checked_sub(1).map_or(0, |before| blocks_to(before) - 1);
            first * BLOCK..blocks_to(start + len) * BLOCK
        };
        Some(Occurrences::new(&self.bytes, needle.into(), &self.sieve).map(around))
    }
}

/// Gives the number of bytes kept, unless a character is unclear.
#[inline]
fn add_block(
    window: &[u8; BLOCK + 1],
    pairs: &[u8; 1 << 16],
    kept: &mut [u8; BLOCK],
) -> Option<usize> {
    let (mut len, mut seen) = (0, 0);
    for group in (0..BLOCK).step_by(8) {
        // Eight loads and then eight stores take half the time of the two by turns.
        let mut bytes = [0; 8];
        for (at, byte) in (group..).zip(&mut bytes) {
            *byte = pairs[usize::from(u16::from_le_bytes(*window[at..].first_chunk()?))];
        }
        for byte in bytes {
            kept[len % BLOCK] = byte;
            len += usize::from(byte != NOTHING);
            seen |= byte;
        }
    }
    (seen & UNCLEAR == 0).then_some(len)
}

/// Accents are left out, since they may or may not be characters of their own. So is `s`, since
/// `ß` would need two bytes and German would never take the quick way.
fn add(c: char, bytes: &mut Vec<u8>) {
    let hashed = |letter: char| (letter as u32 % 127) as u8 + 1;
    // The common ideographs have no other form.
    if matches!(c, '\u{4e00}'..='\u{9fff}') {
        return bytes.push(hashed(c));
    }
    let mut add_plain = |plain: char, class: Class| {
        if class.is_alphanumeric() {
            let mut base = None;
            decompose_canonical(plain, |part| base = base.or(Some(part)));
            let base = base.unwrap_or(plain);
            match base {
                's' => {}
                '\0'..='\x7f' => bytes.push(base as u8),
                _ => bytes.push(hashed(base)),
            }
        }
    };
    match Glyph::of(c) {
        Glyph { plain, class, simple: true } => add_plain(plain, class),
        _ => spell(c).for_each(|(plain, class)| add_plain(plain, class)),
    }
}
