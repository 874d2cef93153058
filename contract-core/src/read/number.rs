//! Numbers: short ones directly, the rest exactly.

use super::cursor::{Reader, Syntax};
use crate::shape::{Number, Shape};
use crate::verdict::{Expected, Fault, Repair, Written};
use crate::walk::At;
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

/// A number with no exponent and at most 18 digits.
struct Short {
    negative: bool,
    digits: u64,
    decimals: usize,
    end: usize,
}

static POWERS_OF_TEN: [f64; 19] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18,
];

impl<'a> Reader<'a> {
    #[inline(always)]
    fn short(&self, with_fraction: bool) -> Option<Short> {
        let mut digits = 0_u64;
        let mut run = |mut pos: usize| loop {
            let digit = self.byte_at(pos).wrapping_sub(b'0');
            if digit > 9 {
                break pos;
            }
            digits = digits.wrapping_mul(10).wrapping_add(digit.into());
            pos += 1;
        };
        let negative = self.byte() == b'-';
        let start = self.pos + usize::from(negative);
        let point = run(start);
        let whole = point - start;
        let (mut end, mut decimals) = (point, 0);
        if self.byte_at(point) == b'.' {
            end = run(point + 1);
            decimals = end - point - 1;
            if !with_fraction || decimals == 0 {
                return None;
            }
        }
        let plain =
            whole > 0 && whole + decimals <= 18 && (whole == 1 || self.byte_at(start) != b'0');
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
        if let Some(Short { negative, digits, end, .. }) = self.short(false)
            && let Ok(value) = T::try_from(if negative { -(digits as i64) } else { digits as i64 })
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

    // Where the digits and the power of ten are both exact in the type, one division rounds rightly.
    #[inline(always)]
    pub(crate) fn f64(&mut self, at: &At<'_>) -> Option<f64> {
        if let Some(Short { negative, digits: digits @ ..=0x20_0000_0000_0000, decimals, end }) =
            self.short(true)
        {
            self.pos = end;
            let size = digits as i64 as f64 / POWERS_OF_TEN[decimals];
            return Some(if negative { -size } else { size });
        }
        self.long_float(&Shape::F64, f64::is_finite, at)
    }

    #[inline(always)]
    pub(crate) fn f32(&mut self, at: &At<'_>) -> Option<f32> {
        if let Some(Short {
            negative,
            digits: digits @ ..=0x100_0000,
            decimals: decimals @ ..=10,
            end,
        }) = self.short(true)
        {
            self.pos = end;
            let size = digits as i32 as f32 / POWERS_OF_TEN[decimals] as f32;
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
