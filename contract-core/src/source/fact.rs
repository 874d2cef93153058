//! What is looked for in a source, and what comes of it.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::quote::{Quote, QuoteKey};

/// A value that a source should state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact<'a> {
    /// Found up to typography.
    Text(Cow<'a, str>),
    /// Found in any usual spelling.
    Number(Number),
    /// Found in any usual spelling.
    Date(Date),
}

impl Fact<'_> {
    /// The same fact, borrowing nothing.
    pub fn into_owned(self) -> Fact<'static> {
        match self {
            Self::Text(text) => Fact::Text(Cow::Owned(text.into_owned())),
            Self::Number(number) => Fact::Number(number),
            Self::Date(date) => Fact::Date(date),
        }
    }

    /// Equal for facts that differ only in typography.
    pub fn key(&self) -> FactKey {
        FactKey(match self {
            Self::Text(text) => Key::Text(Quote::new(text).into_key()),
            Self::Number(number) => Key::Number(*number),
            Self::Date(date) => Key::Date(*date),
        })
    }
}

/// See [`Fact::key`].
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FactKey(Key);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Text(QuoteKey),
    Number(Number),
    Date(Date),
}

/// An exact decimal: `12.5` and `12.50` are equal. Its order is arbitrary, not that of size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number {
    /// The digits without the zeros at their end. A `u128` would pad every stored number.
    halves: [u64; 2],
    exponent: i16,
    negative: bool,
}

impl Number {
    /// Reads what `Display` prints for an integer, a float or a decimal.
    ///
    /// `None` for anything else, such as `NaN`, and for more significant digits than a `u128`
    /// holds.
    pub fn parse(text: &str) -> Option<Self> {
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = whole.bytes().chain(fraction.bytes());
        if whole.is_empty() || !digits.clone().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let number = Self::from_digits(digits, fraction.len())?;
        Some(if unsigned.len() < text.len() { number.negated() } else { number })
    }

    /// From ASCII digits, of which the last `decimals` stand after the mark.
    pub(super) fn from_digits(digits: impl Iterator<Item = u8>, decimals: usize) -> Option<Self> {
        let (mut value, mut zeros) = (0_u128, 0_i16);
        for digit in digits {
            if digit != b'0' {
                let scale = 10_u128.checked_pow(zeros.unsigned_abs() as u32 + 1)?;
                value = value.checked_mul(scale)?.checked_add((digit - b'0').into())?;
                zeros = 0;
            } else if value != 0 {
                zeros = zeros.checked_add(1)?;
            }
        }
        let exponent = if value == 0 { 0 } else { zeros - i16::try_from(decimals).ok()? };
        Some(Self { halves: [(value >> 64) as u64, value as u64], exponent, negative: false })
    }

    pub(super) fn negated(self) -> Self {
        Self { negative: !self.negative && self.digits() != 0, ..self }
    }

    /// The significant digits.
    pub(super) fn digits(self) -> u128 {
        u128::from(self.halves[0]) << 64 | u128::from(self.halves[1])
    }

    /// The power of ten that the digits are multiplied by.
    pub(super) fn exponent(self) -> i16 {
        self.exponent
    }
}

/// A day of the Gregorian calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    /// In full, such as 2026.
    pub year: i32,
    /// From 1 to 12.
    pub month: u8,
    /// From 1 to 31.
    pub day: u8,
}

impl Date {
    /// `None` if the calendar has no such day.
    #[inline]
    pub(crate) fn new(year: u32, month: u32, day: u32) -> Option<Date> {
        let is_leap =
            || year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let days = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31].get(month as usize)?;
        let exists = (1..=*days).contains(&day) || ((month, day) == (2, 29) && is_leap());
        exists.then_some(Date { year: year as i32, month: month as u8, day: day as u8 })
    }
}

/// How a document orders the parts of a date such as `03/04/26`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DateOrder {
    /// `03/04/26` is 3 April 2026.
    DayFirst,
    /// `03/04/26` is 4 March 2026.
    MonthFirst,
    /// `03/04/26` is 26 April 2003.
    YearFirst,
}

/// What the caller knows about a source. What is left open is inferred from the source itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    /// Settles `03/04/2026`.
    pub date_order: Option<DateOrder>,
    /// Settles `1.250`: `'.'` or `','`. Any other character settles nothing.
    pub decimal_mark: Option<char>,
}

/// Where a source states a fact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Bytes of the original text.
    pub span: Range<usize>,
    /// Why a person should look, if the text there can be read in two ways.
    pub doubt: Option<Doubt>,
}

impl Place {
    pub(super) fn certain(span: Range<usize>) -> Self {
        Self { span, doubt: None }
    }
}

/// Why a place may or may not state a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doubt {
    /// `1.250` taken as 1250, or `1,250` as 1.25, with nothing to settle the decimal mark.
    DecimalMark,
    /// `€1.250`, with nothing to settle the decimal mark.
    BesideCurrency,
    /// `03/04/2026`, with nothing to settle the order.
    DateOrder,
    /// `(12.00)` taken as 12, or `- 12.00` as -12.
    Sign,
    /// `2 125.00`, which is one number or two.
    Spacing,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DecimalMark => {
                "the value needs the comma as the decimal mark, and nothing settles that"
            }
            Self::BesideCurrency => {
                "the point in this amount may be a decimal mark or separate thousands"
            }
            Self::DateOrder => "nothing settles the order of day and month",
            Self::Sign => "the dash or brackets beside the number may or may not make it negative",
            Self::Spacing => "the space between the digits may separate thousands or two numbers",
        })
    }
}
