//! Numbers: short ones directly, the rest exactly.

use super::cursor::{Reader, Syntax};
use super::scan::block_at;
use crate::shape::{Number, Shape};
use crate::verdict::{Expected, Fault, Repair, Written};
use crate::walk::At;
use std::hint::select_unpredictable;
use std::str::FromStr;

/// A number in JSON's grammar, taken apart.
#[derive(Clone, Copy)]
pub(crate) struct Numeral<'a> {
    pub text: &'a str,
    pub negative: bool,
    whole: &'a [u8],
    fraction: &'a [u8],
    exponent: Option<i64>,
}

impl<'a> Numeral<'a> {
    /// The number that the text starts with, or where it stops being one.
    pub fn parse(text: &'a str) -> Result<Self, usize> {
        let bytes = text.as_bytes();
        let digits = |from: usize| {
            let rest = bytes.get(from..).unwrap_or_default();
            let len = rest.iter().position(|byte| !byte.is_ascii_digit()).unwrap_or(rest.len());
            if len == 0 { Err(from) } else { Ok(&rest[..len]) }
        };
        let negative = text.starts_with('-');
        let whole = digits(usize::from(negative))?;
        if let [b'0', _, ..] = whole {
            return Err(usize::from(negative));
        }
        let mut end = usize::from(negative) + whole.len();
        let mut fraction = &[][..];
        if bytes.get(end) == Some(&b'.') {
            fraction = digits(end + 1)?;
            end += 1 + fraction.len();
        }
        let mut exponent = None;
        if let Some(b'e' | b'E') = bytes.get(end) {
            let sign = bytes.get(end + 1).filter(|sign| matches!(sign, b'+' | b'-'));
            let from = end + 1 + usize::from(sign.is_some());
            let size = digits(from)?;
            end = from + size.len();
            // Far past any type's range, and far from overflowing when lengths are added to it.
            let size = size
                .iter()
                .fold(0, |size: i64, digit| (size * 10 + i64::from(digit - b'0')).min(1 << 48));
            exponent = Some(if sign == Some(&b'-') { -size } else { size });
        }
        Ok(Numeral { text: &text[..end], negative, whole, fraction, exponent })
    }

    /// How many digits the text has after its point, once the exponent has moved it.
    pub fn decimals(&self) -> i64 {
        self.fraction.len() as i64 - self.exponent.unwrap_or(0)
    }

    /// The digits up to the last that is not zero, if they fit, and the power of ten that follows.
    pub fn significand(&self) -> (Option<u128>, i64) {
        let digits = || self.whole.iter().chain(self.fraction);
        let zeros = digits().rev().take_while(|&&digit| digit == b'0').count();
        let significant = self.whole.len() + self.fraction.len() - zeros;
        let value = digits().take(significant).try_fold(0_u128, |value, digit| {
            value.checked_mul(10)?.checked_add((digit - b'0').into())
        });
        (value, if significant == 0 { 0 } else { zeros as i64 - self.decimals() })
    }

    pub fn is_plain_integer(&self) -> bool {
        self.fraction.is_empty() && self.exponent.is_none()
    }
}

/// A number with no exponent and at most 19 digits.
pub(crate) struct Short {
    pub negative: bool,
    pub digits: u64,
    pub decimals: usize,
    pub end: usize,
}

static POWERS_OF_TEN: [u64; 20] = {
    let (mut powers, mut exponent) = ([1; 20], 1);
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

impl Short {
    #[inline(always)]
    fn to_f64(&self) -> f64 {
        let divisor = POWERS_OF_TEN[self.decimals];
        // Where both are exact as floats, one division rounds rightly.
        let size = if self.digits >> 53 == 0 && self.decimals < 19 {
            self.digits as i64 as f64 / divisor as i64 as f64
        } else {
            quotient(self.digits, divisor)
        };
        f64::from_bits(size.to_bits() | u64::from(self.negative) << 63)
    }
}

/// Rounded once: the integer quotient has 63 bits or more, and its last says if anything was left.
#[inline(never)]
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

impl<'a> Reader<'a> {
    /// The number at `pos`, if it is a short one.
    #[inline(always)]
    pub(crate) fn short(&self, pos: usize, with_fraction: bool) -> Option<Short> {
        self.in_one_word(pos, with_fraction).or_else(|| self.in_words(pos, with_fraction))
    }

    /// Most numbers have no sign and under eight digits.
    #[inline(always)]
    fn in_one_word(&self, pos: usize, with_fraction: bool) -> Option<Short> {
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
    fn in_words(&self, pos: usize, with_fraction: bool) -> Option<Short> {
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

    /// The next value, if it is a number. Otherwise nothing is read, or reading has stopped.
    pub(crate) fn numeral(&mut self) -> Option<Numeral<'a>> {
        if !matches!(self.peek(), b'-' | b'0'..=b'9') {
            return None;
        }
        match Numeral::parse(self.text.get(self.pos..)?) {
            Ok(numeral) => {
                self.pos += numeral.text.len();
                Some(numeral)
            }
            Err(valid) => {
                self.pos += valid;
                self.syntax(Syntax::Number)
            }
        }
    }

    #[inline(always)]
    pub(crate) fn integer<T>(&mut self, shape: &'static Shape, at: &At<'_>) -> Option<T>
    where
        T: TryFrom<i64> + TryFrom<i128> + TryFrom<u128>,
    {
        if let Some(Short { digits, end, .. }) = self.in_one_word(self.pos, false)
            && let Ok(value) = T::try_from(digits as i64)
        {
            self.pos = end;
            return Some(value);
        }
        self.other_integer(shape, at)
    }

    #[inline(never)]
    fn other_integer<T>(&mut self, shape: &'static Shape, at: &At<'_>) -> Option<T>
    where
        T: TryFrom<i64> + TryFrom<i128> + TryFrom<u128>,
    {
        if let Some(Short { negative, digits, end, .. }) = self.in_words(self.pos, false)
            && let Ok(size) = i64::try_from(digits)
            && let Ok(value) = T::try_from(if negative { -size } else { size })
        {
            self.pos = end;
            return Some(value);
        }
        match self.exact_integer(shape, at)? {
            Number::Int(value) => value.try_into().ok(),
            Number::Large(value) => value.try_into().ok(),
            _ => None,
        }
    }

    /// An integer in any exact spelling, within the range of `shape`.
    #[cold]
    fn exact_integer(&mut self, shape: &'static Shape, at: &At<'_>) -> Option<Number> {
        self.peek();
        let start = self.pos;
        let expected = Expected::Shape(shape);
        let key = if start == self.key_at { Some(self.key_name()?) } else { None };
        let numeral = match &key {
            Some(key) => Numeral::parse(key).ok().filter(|numeral| numeral.text == key),
            None => self.numeral(),
        };
        let Some(numeral) = numeral else {
            match &key {
                Some(key) => {
                    let fault =
                        || Fault::Type { written: Written::text(key), wanted: expected.wanted() };
                    self.misfit::<()>(start, at, &fault);
                }
                None => self.wrong_type(at, expected),
            }
            return None;
        };
        let (digits, power) = numeral.significand();
        if power < 0 {
            let fault = || Fault::Type {
                written: Written::token(numeral.text),
                wanted: expected.wanted_at(at),
            };
            return self.misfit(start, at, &fault);
        }
        if !numeral.is_plain_integer() {
            self.note(Repair::IntegerSpelling);
        }
        let Shape::Integer(range) = shape else { return None };
        let size = digits
            .zip(u32::try_from(power).ok())
            .and_then(|(digits, power)| digits.checked_mul(10_u128.checked_pow(power)?));
        let value = size.and_then(|size| match numeral.negative && size > 0 {
            true => 0_i128
                .checked_sub_unsigned(size)
                .filter(|&value| value >= range.min)
                .map(Number::Int),
            false => (size <= range.max).then_some(Number::unsigned(size)),
        });
        value.or_else(|| self.out_of_range(start, shape, at))
    }

    /// Reports that the number from `start` to here does not fit its type.
    #[cold]
    pub(crate) fn out_of_range<T>(
        &mut self,
        start: usize,
        shape: &'static Shape,
        at: &At<'_>,
    ) -> Option<T> {
        let text = self.since(start).trim_ascii_start();
        let written = || match Numeral::parse(text) {
            Ok(numeral) => Written::token(numeral.text),
            Err(_) => Written::text(text.trim_matches('"')),
        };
        // Among untagged variants, one that read the number is closer than one that could not.
        self.misfit(self.pos, at, &|| Fault::Range {
            written: written(),
            wanted: Expected::Shape(shape).wanted_at(at),
        })
    }

    #[inline(always)]
    pub(crate) fn f64(&mut self, at: &At<'_>) -> Option<f64> {
        let Some(short) = self.in_one_word(self.pos, true) else { return self.other_f64(at) };
        self.pos = short.end;
        Some(short.to_f64())
    }

    #[inline(never)]
    fn other_f64(&mut self, at: &At<'_>) -> Option<f64> {
        if let Some(short) = self.in_words(self.pos, true) {
            self.pos = short.end;
            return Some(short.to_f64());
        }
        self.long_float(&Shape::F64, f64::is_finite, at)
    }

    #[inline(always)]
    pub(crate) fn f32(&mut self, at: &At<'_>) -> Option<f32> {
        // Going through `f64` would round twice.
        if let Some(Short {
            negative,
            digits: digits @ ..=0x100_0000,
            decimals: decimals @ ..=10,
            end,
        }) = self.short(self.pos, true)
        {
            self.pos = end;
            let size = digits as i32 as f32 / POWERS_OF_TEN[decimals] as i64 as f32;
            return Some(if negative { -size } else { size });
        }
        self.long_float(&Shape::F32, f32::is_finite, at)
    }

    #[inline(never)]
    fn long_float<F: FromStr + Copy>(
        &mut self,
        shape: &'static Shape,
        fits: fn(F) -> bool,
        at: &At<'_>,
    ) -> Option<F> {
        let Some(numeral) = self.numeral() else {
            self.wrong_type(at, Expected::Shape(shape));
            return None;
        };
        let value = numeral.text.parse().ok().filter(|&value| fits(value));
        value.or_else(|| self.out_of_range(self.pos - numeral.text.len(), shape, at))
    }
}
