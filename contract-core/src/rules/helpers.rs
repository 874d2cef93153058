//! What rules need, and is easy to write badly.

use std::fmt;

/// Whether `value` is within `tolerance` of `target`, both ends included.
///
/// It allows for binary rounding, so `close_to(0.1 + 0.2, 0.3, 0.0)` holds. What is not finite is
/// close to nothing.
#[inline]
pub fn close_to(value: f64, target: f64, tolerance: f64) -> Result<(), NotClose> {
    let rounding = 4.0 * f64::EPSILON * value.abs().max(target.abs());
    let distance = (value - target).abs();
    if distance.is_finite() && distance <= tolerance + rounding {
        Ok(())
    } else {
        Err(NotClose { value, target, tolerance })
    }
}

/// The error of [`close_to`], such as "118 is not within 0.005 of 120". `Debug` holds no number.
#[derive(Clone, Copy, PartialEq)]
pub struct NotClose {
    value: f64,
    target: f64,
    tolerance: f64,
}

impl fmt::Display for NotClose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Fifteen digits hide the noise of a sum, such as 118.00000000000001.
        let tidy = |number: f64| format!("{number:.14e}").parse().unwrap_or(number) + 0.0;
        write!(f, "{} is not within {} of {}", tidy(self.value), self.tolerance, tidy(self.target))
    }
}

impl fmt::Debug for NotClose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("NotClose").finish_non_exhaustive()
    }
}

/// The sum, or `None` if it overflows. `Iterator::sum` would panic or wrap on a reply's numbers.
///
/// Write a rule as `checked_sum(self.lines.iter().map(|line| line.cents)) == Some(self.total)`.
pub fn checked_sum<T: Summand>(values: impl IntoIterator<Item = T>) -> Option<T::Total> {
    values.into_iter().try_fold(T::Total::default(), |total, value| value.add_to(total))
}

/// A number that [`checked_sum`] can add, or a reference to one.
pub trait Summand: Copy {
    /// The type of the sum, whose default is zero.
    type Total: Default;

    /// `None` if the sum overflows, or is not finite.
    fn add_to(self, total: Self::Total) -> Option<Self::Total>;
}

impl<T: Summand> Summand for &T {
    type Total = T::Total;

    fn add_to(self, total: T::Total) -> Option<T::Total> {
        T::add_to(*self, total)
    }
}

macro_rules! summand {
    ($($ty:ty),+ => |$value:ident, $total:ident| $sum:expr) => {$(
        impl Summand for $ty {
            type Total = $ty;

            #[inline]
            fn add_to(self, $total: $ty) -> Option<$ty> {
                let $value = self;
                $sum
            }
        }
    )+};
}

summand!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize => |value, total| total.checked_add(value));
summand!(f32, f64 => |value, total| Some(total + value).filter(|sum| sum.is_finite()));
#[cfg(feature = "rust_decimal")]
summand!(rust_decimal::Decimal => |value, total| total.checked_add(value));
