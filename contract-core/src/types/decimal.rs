//! `rust_decimal::Decimal`, from a number or a string, never through a float.

use crate::contract::Contract;
use crate::read::{Numeral, Reader};
use crate::shape::{Exact, Shape};
use crate::verdict::{Expected, Fault, Written};
use crate::walk::{At, Node};
use rust_decimal::Decimal;

impl Contract for Decimal {
    const SHAPE: &'static Shape = &Shape::Decimal;

    fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
        let start = reader.pos;
        let quote = usize::from(reader.byte_at(start) == b'"');
        if let Some(short) = reader.short(start + quote, true)
            && (quote == 0 || reader.byte_at(short.end) == b'"')
        {
            reader.pos = short.end + quote;
            let (low, middle) = (short.digits as u32, (short.digits >> 32) as u32);
            return Some(Decimal::from_parts(
                low,
                middle,
                0,
                short.negative,
                short.decimals as u32,
            ));
        }
        let value = if let Some(numeral) = reader.numeral() {
            exactly(numeral)
        } else {
            let text = reader.text(Self::SHAPE, at)?;
            match Numeral::parse(&text) {
                Ok(numeral) if numeral.text.len() == text.len() => exactly(numeral),
                _ => {
                    let fault = || Fault::Type {
                        written: Written::text(&text),
                        wanted: Expected::Shape(Self::SHAPE).wanted_at(at),
                    };
                    return reader.misfit(start, at, &fault);
                }
            }
        };
        value.or_else(|| reader.out_of_range(start, Self::SHAPE, at))
    }

    #[inline]
    fn node(&self) -> Node<'_> {
        Node::Number(Exact(*self).number())
    }
}

/// With as many decimals as were written, where they fit, so that `12.50` prints as it came.
fn exactly(numeral: Numeral<'_>) -> Option<Decimal> {
    let (digits, power) = numeral.significand();
    let with_scale = |scale: i64| {
        let size = digits?.checked_mul(10_u128.checked_pow((power + scale).try_into().ok()?)?)?;
        let size = i128::try_from(size).ok()?;
        Decimal::try_from_i128_with_scale(
            if numeral.negative { -size } else { size },
            scale.try_into().ok()?,
        )
        .ok()
    };
    with_scale(numeral.decimals().max(0)).or_else(|| with_scale((-power).max(0)))
}
