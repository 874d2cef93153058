//! Numbers, into each type: short ones directly, the rest exactly.

use super::cursor::{Reader, Syntax};
use super::numeral::Numeral;
use super::short::{POWERS_OF_TEN, Short};
use crate::shape::{Number, Shape};
use crate::verdict::{Expected, Fault, Repair, Written};
use crate::walk::At;
use std::str::FromStr;

impl<'a> Reader<'a> {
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
        Some(short.divided())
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
