//! Numbers of up to 19 digits, read a word at a time.

use super::cursor::Reader;
use super::scan::block_at;
use std::hint::select_unpredictable;

/// A number with no exponent and at most 19 digits.
pub(crate) struct Short {
    pub negative: bool,
    pub digits: u64,
    pub decimals: usize,
    pub end: usize,
}

pub(super) static POWERS_OF_TEN: [u64; 20] = {
    let (mut powers, mut exponent) = ([1; 20], 1);
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

impl Short {
    /// For up to 15 digits. Both sides are then exact as floats, so one division rounds rightly.
    #[inline(always)]
    pub(super) fn divided(&self) -> f64 {
        self.signed(self.digits as i64 as f64 / POWERS_OF_TEN[self.decimals] as i64 as f64)
    }

    #[inline(always)]
    pub(super) fn to_f64(&self) -> f64 {
        self.signed(quotient(self.digits, POWERS_OF_TEN[self.decimals]))
    }

    #[inline(always)]
    fn signed(&self, size: f64) -> f64 {
        f64::from_bits(size.to_bits() | u64::from(self.negative) << 63)
    }
}

/// Rounded once: the integer quotient has 63 bits or more, and its last says if anything was left.
#[inline(always)]
fn quotient(dividend: u64, divisor: u64) -> f64 {
    let (up, down) = (dividend.leading_zeros().min(63), divisor.leading_zeros());
    let (dividend, divisor) = (u128::from(dividend << up) << 63, u128::from(divisor << down));
    let whole = (dividend / divisor) as u64;
    let scale = f64::from_bits(u64::from(1023 + down - up - 63) << 52);
    (whole | u64::from(u128::from(whole) * divisor != dividend)) as f64 * scale
}

/// Eight bytes of text in one word, with each digit as its value.
///
/// Nothing here branches on how many digits there are, since that cannot be predicted.
#[derive(Clone, Copy)]
struct Word(u64);

impl Word {
    const EACH: u64 = u64::from_le_bytes([1; 8]);

    #[inline(always)]
    fn new(bytes: &[u8; 8]) -> Self {
        Word(u64::from_le_bytes(*bytes) ^ (Self::EACH * u64::from(b'0')))
    }

    /// How many digits it starts with.
    #[inline(always)]
    fn digits(self) -> usize {
        let others = (self.0.wrapping_add(Self::EACH * 0x76) | self.0) & (Self::EACH * 0x80);
        others.trailing_zeros() as usize / 8
    }

    #[inline(always)]
    fn value(self, digits: usize) -> u64 {
        let ones = self.0.unbounded_shl(64 - 8 * digits as u32);
        let tens = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
        let thousands = (tens.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
        thousands.wrapping_mul(10_000 << 32 | 1) >> 32
    }
}

impl Reader<'_> {
    /// The number at `pos`, if it is a short one.
    #[inline(always)]
    pub(crate) fn short(&self, pos: usize, with_fraction: bool) -> Option<Short> {
        self.in_one_word(pos, with_fraction).or_else(|| self.in_words(pos, with_fraction))
    }

    /// Most numbers have no sign and under eight digits.
    #[inline(always)]
    pub(super) fn in_one_word(&self, pos: usize, with_fraction: bool) -> Option<Short> {
        let text: &[u8; 9] = block_at(self.text.as_bytes(), pos)?;
        let mut word = Word::new(text.first_chunk()?);
        let whole = word.digits();
        if !(1..=select_unpredictable(text[0] == b'0', 1, 7)).contains(&whole) {
            return None;
        }
        let (mut count, mut len) = (whole, whole);
        if text[whole] == b'.' {
            let after_point = u64::MAX << (8 * whole);
            word.0 = word.0 & !after_point | Word::new(text.last_chunk()?).0 & after_point;
            count = Some(word.digits()).filter(|&count| with_fraction && count > whole)?;
            len = count + 1;
        }
        (text.get(len)? | 0x20 != b'e').then(|| Short {
            negative: false,
            digits: word.value(count),
            decimals: count - whole,
            end: pos + len,
        })
    }

    /// The digits from `pos` appended to `value`, which may wrap, and where they end.
    #[inline(always)]
    fn digits(&self, mut pos: usize, mut value: u64) -> (u64, usize) {
        while let Some(word) = block_at(self.text.as_bytes(), pos).map(Word::new) {
            let count = word.digits();
            value = value.wrapping_mul(POWERS_OF_TEN[count]).wrapping_add(word.value(count));
            if count < 8 {
                return (value, pos + count);
            }
            pos += 8;
        }
        while let digit @ 0..=9 = self.byte_at(pos).wrapping_sub(b'0') {
            (value, pos) = (value.wrapping_mul(10).wrapping_add(digit.into()), pos + 1);
        }
        (value, pos)
    }

    #[inline(always)]
    pub(super) fn in_words(&self, pos: usize, with_fraction: bool) -> Option<Short> {
        let negative = self.byte_at(pos) == b'-';
        let start = pos + usize::from(negative);
        let (mut digits, point) = self.digits(start, 0);
        let whole = point - start;
        let (mut end, mut decimals) = (point, 0);
        if self.byte_at(point) == b'.' {
            if !with_fraction {
                return None;
            }
            (digits, end) = self.digits(point + 1, digits);
            decimals = Some(end - point - 1).filter(|&decimals| decimals > 0)?;
        }
        let has_leading_zero = self.byte_at(start) == b'0';
        let plain = (whole > 0)
            & (whole + decimals <= 19)
            & (whole <= 1 + 18 * usize::from(!has_leading_zero));
        (plain && self.byte_at(end) | 0x20 != b'e').then_some(Short {
            negative,
            digits,
            decimals,
            end,
        })
    }
}
