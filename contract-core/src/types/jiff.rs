//! Dates and times of the `jiff` crate, as RFC 3339 writes them.

use super::text::formatted;
use crate::rules::formats;
use crate::shape::Format;
use crate::source::Date;
use crate::walk::Node;
use jiff::{Span, Timestamp, civil};
use std::str::FromStr;

formatted!(civil::Date, Date, date, |date| {
    Node::Date(Date { year: date.year().into(), month: date.month() as u8, day: date.day() as u8 })
});
formatted!(civil::Time, LocalTime, |text| strictly(Format::LocalTime, text));
formatted!(civil::DateTime, LocalDateTime, |text| strictly(Format::LocalDateTime, text));
formatted!(Timestamp, DateTime, |text| strictly(Format::DateTime, text));
formatted!(Span, Duration, |text| strictly(Format::Duration, text));

fn date(text: &str) -> Option<civil::Date> {
    let Date { year, month, day } = formats::date(text)?;
    civil::Date::new(year as i16, month as i8, day as i8).ok()
}

/// jiff alone would take a date and time for a date, and drop the rest.
fn strictly<T: FromStr>(format: Format, text: &str) -> Option<T> {
    formats::admits(format, text).then(|| text.parse().ok())?
}
