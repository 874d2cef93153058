//! A number of any length, in JSON's grammar.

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
