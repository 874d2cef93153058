//! A bound or a value, kept without loss: a cast to `f64` would corrupt 2^53 + 1 and `0.1f32`.

use std::cmp::Ordering;
use std::fmt;

#[derive(Debug, Clone, Copy)]
pub enum Number {
    Int(i128),
    /// Only for what is above `i128::MAX`.
    Large(u128),
    F32(f32),
    F64(f64),
    /// `mantissa` divided by ten to the `scale`: a literal with a point, or a `Decimal`.
    Decimal {
        mantissa: i128,
        scale: u32,
    },
}

impl Number {
    pub const fn unsigned(value: u128) -> Self {
        if value > i128::MAX as u128 { Number::Large(value) } else { Number::Int(value as i128) }
    }

    /// The nearest `f64`, or near enough to order bounds by where a decimal has over 15 digits.
    #[inline]
    pub const fn approximate(&self) -> f64 {
        match *self {
            Number::Int(value) => value as f64,
            Number::Large(value) => value as f64,
            Number::F32(value) => value as f64,
            Number::F64(value) => value,
            Number::Decimal { mantissa, scale } => mantissa as f64 / 10_u128.pow(scale) as f64,
        }
    }

    pub const fn is_finite(self) -> bool {
        self.approximate().is_finite()
    }

    /// How this value stands to a bound, judged in the value's own type. `None` for NaN.
    ///
    /// By reference, since the optimiser does not see through a copy of a constant bound.
    #[inline(always)]
    pub fn compare(&self, bound: &Number) -> Option<Ordering> {
        match (self, bound) {
            (Number::Int(value), Number::Int(bound)) => Some(value.cmp(bound)),
            (Number::F32(value), _) => value.partial_cmp(&(bound.nearest() as f32)),
            (Number::F64(value), _) => value.partial_cmp(&bound.nearest()),
            (Number::Decimal { mantissa, .. }, Number::Int(0)) => Some(mantissa.cmp(&0)),
            _ => self.compare_exactly(*bound),
        }
    }

    fn compare_exactly(self, bound: Number) -> Option<Ordering> {
        Some(self.parts()?.compare(bound.parts()?))
    }

    /// Decided in decimal, so that 0.3 is a multiple of 0.1.
    pub fn is_multiple_of(self, step: Number) -> bool {
        let (Some(value), Some(step)) = (self.digits(), step.digits()) else { return false };
        if value.magnitude == 0 || step.magnitude == 0 {
            return value.magnitude == 0;
        }
        // Neither has trailing zeros, so a finer last digit in the value cannot be divided away.
        let Ok(shift) = u32::try_from(value.exponent - step.exponent) else { return false };
        let mut divisor = step.magnitude;
        for factor in [2, 5] {
            for _ in 0..shift.min(128) {
                if !divisor.is_multiple_of(factor) {
                    break;
                }
                divisor /= factor;
            }
        }
        value.magnitude.is_multiple_of(divisor)
    }

    #[inline(always)]
    fn nearest(&self) -> f64 {
        match *self {
            Number::Decimal { mantissa, scale }
                if mantissa.unsigned_abs() >> 53 > 0 || scale > 22 =>
            {
                self.to_string().parse().unwrap_or(f64::NAN)
            }
            _ => self.approximate(),
        }
    }

    fn parts(self) -> Option<Digits> {
        let (negative, magnitude, exponent) = match self {
            Number::Int(value) => (value < 0, value.unsigned_abs(), 0),
            Number::Large(value) => (false, value, 0),
            Number::Decimal { mantissa, scale } => {
                (mantissa < 0, mantissa.unsigned_abs(), -(scale as i32))
            }
            Number::F32(value) => scientific(&format!("{value:e}"))?,
            Number::F64(value) => scientific(&format!("{value:e}"))?,
        };
        Some(Digits { negative: negative && magnitude > 0, magnitude, exponent })
    }

    /// With no trailing zeros.
    fn digits(self) -> Option<Digits> {
        let mut digits = self.parts()?;
        while digits.magnitude > 0 && digits.magnitude.is_multiple_of(10) {
            digits.magnitude /= 10;
            digits.exponent += 1;
        }
        Some(digits)
    }
}

/// Sign, digits and exponent of text such as `-1.25e3`.
fn scientific(text: &str) -> Option<(bool, u128, i32)> {
    let (digits, exponent) = text.trim_start_matches('-').split_once('e')?;
    let decimals = digits.len().saturating_sub(2) as i32;
    Some((
        text.starts_with('-'),
        digits.replace('.', "").parse().ok()?,
        exponent.parse::<i32>().ok()? - decimals,
    ))
}

/// A finite number in decimal.
#[derive(Clone, Copy)]
struct Digits {
    negative: bool,
    magnitude: u128,
    exponent: i32,
}

impl Digits {
    fn compare(self, other: Digits) -> Ordering {
        let finest = self.exponent.min(other.exponent);
        // Only the coarser is scaled, so if that overflows it is the larger.
        let scaled = |digits: Digits| match digits.magnitude {
            0 => (false, 0),
            magnitude => 10_u128
                .checked_pow((digits.exponent - finest) as u32)
                .and_then(|power| power.checked_mul(magnitude))
                .map_or((true, 0), |scaled| (false, scaled)),
        };
        let by_size = scaled(self).cmp(&scaled(other));
        other.negative.cmp(&self.negative).then(if self.negative {
            by_size.reverse()
        } else {
            by_size
        })
    }
}

/// Plain digits with no exponent, and the same for equal values: `1.50` is `1.5`, and `-0.0` is `0`.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Number::Int(value) => value.fmt(f),
            Number::Large(value) => value.fmt(f),
            Number::F32(value) => (value + 0.0).fmt(f),
            Number::F64(value) => (value + 0.0).fmt(f),
            Number::Decimal { mantissa, scale } => {
                let digits = format!("{:0>1$}", mantissa.unsigned_abs(), scale as usize + 1);
                let (whole, fraction) = digits.split_at(digits.len() - scale as usize);
                let fraction = fraction.trim_end_matches('0');
                let (sign, point) = (
                    if mantissa < 0 { "-" } else { "" },
                    if fraction.is_empty() { "" } else { "." },
                );
                write!(f, "{sign}{whole}{point}{fraction}")
            }
        }
    }
}

/// Turns a const of any numeric type into a [`Number`], which a trait cannot do in const code.
pub struct Exact<T>(pub T);

macro_rules! exact {
    ($($ty:ty),+ => |$value:ident| $number:expr) => {$(
        impl Exact<$ty> {
            #[inline(always)]
            pub const fn number(self) -> Number {
                let $value = self.0;
                $number
            }
        }
    )+};
}

exact!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize => |value| Number::Int(value as i128));
exact!(i128 => |value| Number::Int(value));
exact!(u128 => |value| Number::unsigned(value));
exact!(f32 => |value| Number::F32(value));
exact!(f64 => |value| Number::F64(value));
exact!(
    std::num::NonZeroI8, std::num::NonZeroI16, std::num::NonZeroI32, std::num::NonZeroI64, std::num::NonZeroI128,
    std::num::NonZeroIsize, std::num::NonZeroU8, std::num::NonZeroU16, std::num::NonZeroU32, std::num::NonZeroU64,
    std::num::NonZeroU128, std::num::NonZeroUsize => |value| Exact(value.get()).number()
);
#[cfg(feature = "rust_decimal")]
exact!(rust_decimal::Decimal => |value| Number::Decimal { mantissa: value.mantissa(), scale: value.scale() });
