//! Dates and times of the `chrono` crate, as RFC 3339 writes them.

use super::text::formatted;
use crate::rules::formats::{self, Time};
use crate::source::Date;
use crate::walk::Node;
use chrono::{DateTime, Datelike, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Utc};

formatted!(NaiveDate, Date, |text| date(formats::date(text)?), |date| {
    Node::Date(Date { year: date.year(), month: date.month() as u8, day: date.day() as u8 })
});
formatted!(NaiveTime, LocalTime, |text| time(
    &formats::time(text).filter(|time| time.offset.is_none())?
));
formatted!(
    NaiveDateTime,
    LocalDateTime,
    |text| local(text).filter(|(_, offset)| offset.is_none()).map(|(local, _)| local),
    |value| rfc_3339(value)
);
formatted!(DateTime<FixedOffset>, DateTime, instant, |value| rfc_3339(value));
formatted!(DateTime<Utc>, DateTime, |text| Some(instant(text)?.to_utc()), |value| rfc_3339(value));

#[inline]
fn date(Date { year, month, day }: Date) -> Option<NaiveDate> {
    NaiveDate::from_ymd_opt(year, month.into(), day.into())
}

fn time(&Time { hour, minute, second, nanosecond, .. }: &Time) -> Option<NaiveTime> {
    // chrono keeps a leap second as a second's worth of nanoseconds more.
    NaiveTime::from_hms_nano_opt(
        hour,
        minute,
        second.min(59),
        nanosecond + second / 60 * 1_000_000_000,
    )
}

fn local(text: &str) -> Option<(NaiveDateTime, Option<i32>)> {
    let (day, clock) = formats::date_time(text)?;
    Some((date(day)?.and_time(time(&clock)?), clock.offset))
}

fn instant(text: &str) -> Option<DateTime<FixedOffset>> {
    let (local, offset) = local(text)?;
    local.and_local_timezone(FixedOffset::east_opt(offset?)?).single()
}

/// chrono's `Display` has a space for the `T`, and its `Debug` has not.
fn rfc_3339(value: &dyn std::fmt::Debug) -> Node<'static> {
    Node::Text(format!("{value:?}").into())
}
