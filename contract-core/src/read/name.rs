//! Telling which key or variant is next, by a guess and one compare.

use super::cursor::Reader;
use super::scan;
use crate::shape::{Literal, NameIndex, low_bytes};
use wide::u8x16;

impl Reader<'_> {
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
    fn has_literal(&self, pos: usize, literal: &Literal, name: &str) -> bool {
        match scan::block_at(self.text.as_bytes(), pos) {
            Some(block) if u128::from_le_bytes(*block) & literal.mask != literal.bytes => false,
            Some(_) if literal.len <= 16 => true,
            _ => spells(self.text.as_bytes().get(pos..).unwrap_or_default(), literal, name),
        }
    }
}

#[inline(never)]
fn spells(text: &[u8], literal: &Literal, name: &str) -> bool {
    let Some([b'"', inner @ ..]) = text.get(..literal.len) else { return false };
    matches!(inner.strip_prefix(name.as_bytes()), Some(b"\"" | b"\":"))
}
