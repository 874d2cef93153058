//! A count out of a total, with its uncertainty.

use serde::ser::{Serialize, SerializeStruct, Serializer};
use std::fmt;
use std::ops::RangeInclusive;

/// So many out of so many. It displays as `75.0% (9 of 12; 46.8% to 91.1%)`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Share {
    /// How many.
    pub count: u64,
    /// Out of how many.
    pub total: u64,
}

impl Share {
    /// From 0 to 1. `None` if the total is 0.
    pub fn value(self) -> Option<f64> {
        (self.total > 0).then(|| self.count as f64 / self.total as f64)
    }

    /// Wilson's 95% interval, which stays sound for small totals and at 0 and 1.
    pub fn interval(self) -> RangeInclusive<f64> {
        const Z: f64 = 1.959_963_984_540_054;
        let Some(share) = self.value() else { return 0.0..=1.0 };
        let (count, total) = (self.count as f64, self.total as f64);
        let centre = count + Z * Z / 2.0;
        let reach = Z * (count * (1.0 - share) + Z * Z / 4.0).sqrt();
        let bound = |count: f64| count / (total + Z * Z);
        bound(centre - reach).clamp(0.0, share)..=bound(centre + reach).clamp(share, 1.0)
    }

    pub(super) fn add(&mut self, counts: bool) {
        self.count += u64::from(counts);
        self.total += 1;
    }
}

impl FromIterator<bool> for Share {
    fn from_iter<I: IntoIterator<Item = bool>>(trials: I) -> Self {
        let mut share = Share::default();
        trials.into_iter().for_each(|counts| share.add(counts));
        share
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(value) = self.value() else { return f.pad("none to measure") };
        let (low, high) = self.interval().into_inner();
        let [value, low, high] = [value, low, high].map(|share| share * 100.0);
        f.pad(&format!("{value:.1}% ({} of {}; {low:.1}% to {high:.1}%)", self.count, self.total))
    }
}

impl Serialize for Share {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut share = serializer.serialize_struct("Share", 4)?;
        share.serialize_field("count", &self.count)?;
        share.serialize_field("total", &self.total)?;
        share.serialize_field("value", &self.value())?;
        share.serialize_field("interval", &self.interval().into_inner())?;
        share.end()
    }
}
