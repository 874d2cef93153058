//! The string formats of JSON Schema, and the parts of RFC 3339 that date types are built from.

use crate::shape::Format;
use crate::source::Date;
use email_address::{EmailAddress, Options};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// Whether a text is in this format.
pub fn admits(format: Format, text: &str) -> bool {
    match format {
        Format::Date => date(text).is_some(),
        Format::Time => matches!(time(text), Some(Time { offset: Some(_), .. })),
        Format::LocalTime => matches!(time(text), Some(Time { offset: None, .. })),
        Format::DateTime => matches!(date_time(text), Some((_, Time { offset: Some(_), .. }))),
        Format::LocalDateTime => matches!(date_time(text), Some((_, Time { offset: None, .. }))),
        Format::Duration => is_duration(text),
        Format::Email => is_email(text),
        Format::Hostname => is_hostname(text),
        Format::Ipv4 => text.parse::<Ipv4Addr>().is_ok(),
        Format::Ipv6 => text.parse::<Ipv6Addr>().is_ok(),
        Format::Ip => text.parse::<IpAddr>().is_ok(),
        Format::Uri => is_uri(text),
        Format::Uuid => is_uuid(text),
    }
}

#[cfg_attr(not(feature = "chrono"), allow(dead_code))]
pub(crate) struct Time {
    pub hour: u32,
    pub minute: u32,
    pub second: u32,
    pub nanosecond: u32,
    /// Seconds east of UTC.
    pub offset: Option<i32>,
}

#[inline]
fn number(digits: &[u8]) -> Option<u32> {
    digits.iter().try_fold(0, |value, &digit| Some(value * 10 + char::from(digit).to_digit(10)?))
}

#[inline]
pub(crate) fn date(text: &str) -> Option<Date> {
    let &[y1, y2, y3, y4, b'-', m1, m2, b'-', d1, d2] = text.as_bytes() else { return None };
    Date::new(number(&[y1, y2, y3, y4])?, number(&[m1, m2])?, number(&[d1, d2])?)
}

pub(crate) fn time(text: &str) -> Option<Time> {
    let &[h1, h2, b':', m1, m2, b':', s1, s2, ref rest @ ..] = text.as_bytes() else { return None };
    let (mut rest, mut nanosecond) = (rest, 0);
    if let [b'.', after @ ..] = rest {
        let len = after.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let kept = after.get(..len.clamp(1, 9))?;
        nanosecond = number(kept)? * 10_u32.pow(9 - kept.len() as u32);
        rest = &after[len..];
    }
    let clock = |hour: [u8; 2], minute: [u8; 2]| {
        number(&hour).filter(|&h| h < 24).zip(number(&minute).filter(|&m| m < 60))
    };
    let offset = match *rest {
        [] => None,
        [b'Z' | b'z'] => Some(0),
        [sign @ (b'+' | b'-'), h1, h2, b':', m1, m2] => {
            let (hours, minutes) = clock([h1, h2], [m1, m2])?;
            Some((hours * 3600 + minutes * 60) as i32 * if sign == b'-' { -1 } else { 1 })
        }
        _ => return None,
    };
    let ((hour, minute), second) = (clock([h1, h2], [m1, m2])?, number(&[s1, s2])?);
    // A leap second comes only in the last minute of a day in UTC.
    let is_last_minute =
        || ((hour * 60 + minute) as i32 - offset.unwrap_or(0) / 60).rem_euclid(1440) == 1439;
    (second < 60 || (second == 60 && is_last_minute())).then_some(Time {
        hour,
        minute,
        second,
        nanosecond,
        offset,
    })
}

pub(crate) fn date_time(text: &str) -> Option<(Date, Time)> {
    let (day, rest) = text.split_at_checked(10)?;
    date(day).zip(time(rest.strip_prefix(['T', 't'])?))
}

fn is_duration(text: &str) -> bool {
    // Whole amounts, each with a unit that comes later than the last.
    let in_order = |part: &str, units: &str| {
        let mut units = units.chars();
        part.split_inclusive(|c: char| !c.is_ascii_digit()).all(|amount| {
            amount.len() > 1
                && amount.starts_with(|c: char| c.is_ascii_digit())
                && units.any(|unit| amount.ends_with(unit))
        })
    };
    match text.strip_prefix('P').map(|rest| (rest, rest.split_once('T'))) {
        None | Some(("", _) | (_, Some((_, "")))) => false,
        Some((_, Some((days, hours)))) => in_order(days, "YMD") && in_order(hours, "HMS"),
        Some((days, None)) => in_order(days, "YMD") || in_order(days, "W"),
    }
}

fn is_email(text: &str) -> bool {
    let options = Options::default().without_display_text();
    text.is_ascii()
        && EmailAddress::parse_with_options(text, options)
            .is_ok_and(|address| address.domain().starts_with('[') || is_hostname(address.domain()))
}

fn is_hostname(text: &str) -> bool {
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && !label.starts_with('-')
            && !label.ends_with('-')
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    text.len() <= 253 && text.split('.').all(is_label)
}

/// A scheme, then only what RFC 3986 lets a URI hold.
fn is_uri(text: &str) -> bool {
    let Some((scheme, rest)) = text.split_once(':') else { return false };
    let is_escape = |after: &str| {
        after.as_bytes().get(..2).is_some_and(|hex| hex.iter().all(u8::is_ascii_hexdigit))
    };
    scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte))
        && rest
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-._~:/?#[]@!$&'()*+,;=%".contains(&byte))
        && rest.split('%').skip(1).all(is_escape)
        && rest.matches('#').count() <= 1
}

fn is_uuid(text: &str) -> bool {
    let fits = |(at, byte): (usize, u8)| {
        if matches!(at, 8 | 13 | 18 | 23) { byte == b'-' } else { byte.is_ascii_hexdigit() }
    };
    text.len() == 36 && text.bytes().enumerate().all(fits)
}
