//! What `#[contract(..)]` and `#[enum_closed(..)]` ask of a field's value.

use super::Number;
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;

/// They pass through an `Option`, and to the `carrier` of a struct.
#[derive(Debug, Clone, Copy)]
pub struct Constraints {
    pub min: Option<Limit>,
    pub max: Option<Limit>,
    pub multiple_of: Option<Number>,
    pub len: Option<Len>,
    pub pattern: Option<Pattern>,
    pub format: Option<Format>,
    pub choices: Option<Choices>,
    pub unique: bool,
    /// On each item of a list, or each value of a map.
    pub each: Option<&'static Constraints>,
}

impl Constraints {
    pub const NONE: Constraints = Constraints {
        min: None,
        max: None,
        multiple_of: None,
        len: None,
        pattern: None,
        format: None,
        choices: None,
        unique: false,
        each: None,
    };

    pub const fn is_empty(&self) -> bool {
        matches!(
            self,
            Constraints {
                min: None,
                max: None,
                multiple_of: None,
                len: None,
                pattern: None,
                format: None,
                choices: None,
                unique: false,
                each: None,
            }
        )
    }

    /// The list of allowed strings, for the value itself or for its items.
    pub const fn innermost_choices(&self) -> Option<Choices> {
        match (self.choices, self.each) {
            (None, Some(each)) => each.innermost_choices(),
            (choices, _) => choices,
        }
    }
}

/// One end of a range.
#[derive(Debug, Clone, Copy)]
pub struct Limit {
    pub value: Number,
    pub inclusive: bool,
}

/// Characters of a string, or items of a list or map. Both ends are inclusive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Len {
    pub min: usize,
    pub max: Option<usize>,
}

impl Len {
    /// For `min..end`. With an `end` of 0 it admits nothing.
    pub const fn below(min: usize, end: usize) -> Self {
        match end.checked_sub(1) {
            Some(max) => Len { min, max: Some(max) },
            None => Len { min: 1, max: Some(0) },
        }
    }

    #[inline(always)]
    pub const fn admits(self, count: usize) -> bool {
        count >= self.min && !matches!(self.max, Some(max) if count > max)
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Pattern {
    /// As the user wrote it, and as schemas show it.
    pub source: &'static str,
    /// A pointer, so that a program with no pattern links no regex engine.
    pub is_match: fn(&str) -> Option<bool>,
}

/// Where a pattern is kept once it has been compiled.
#[derive(Debug, Default)]
pub struct CompiledPattern(OnceLock<Option<Regex>>);

impl CompiledPattern {
    pub const fn new() -> Self {
        CompiledPattern(OnceLock::new())
    }

    /// `None` if it compiles to more than the size limit: the derive has checked its syntax.
    pub fn is_match(&self, pattern: &str, text: &str) -> Option<bool> {
        Some(self.0.get_or_init(|| Regex::new(pattern).ok()).as_ref()?.is_match(text))
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Choices {
    Fixed(&'static [&'static str]),
    /// The name of a list in the `Grounds`.
    From(&'static str),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Date,
    Time,
    DateTime,
    Duration,
    Email,
    Hostname,
    Ipv4,
    Ipv6,
    Uri,
    Uuid,
    /// Either kind of address.
    Ip,
    /// A time with no offset.
    LocalTime,
    /// A date and time with no offset.
    LocalDateTime,
}

impl Format {
    /// The value of JSON Schema's `format`, where it has one for this.
    pub const fn keyword(self) -> Option<&'static str> {
        Some(match self {
            Format::Date => "date",
            Format::Time => "time",
            Format::DateTime => "date-time",
            Format::Duration => "duration",
            Format::Email => "email",
            Format::Hostname => "hostname",
            Format::Ipv4 => "ipv4",
            Format::Ipv6 => "ipv6",
            Format::Uri => "uri",
            Format::Uuid => "uuid",
            Format::Ip | Format::LocalTime | Format::LocalDateTime => return None,
        })
    }

    /// What it is, for a model to read.
    pub const fn in_words(self) -> &'static str {
        match self {
            Format::Date => "a date as YYYY-MM-DD",
            Format::Time => "a time as HH:MM:SS, then Z or an offset such as +01:00",
            Format::DateTime => {
                "a date and time as YYYY-MM-DDTHH:MM:SS, then Z or an offset such as +01:00"
            }
            Format::Duration => "an ISO 8601 duration such as P1DT2H30M",
            Format::Email => "an email address",
            Format::Hostname => "a host name",
            Format::Ipv4 => "an IPv4 address",
            Format::Ipv6 => "an IPv6 address",
            Format::Uri => "an absolute URI, with its scheme",
            Format::Uuid => "a UUID, with its hyphens",
            Format::Ip => "an IPv4 or IPv6 address",
            Format::LocalTime => "a time as HH:MM:SS, with no offset",
            Format::LocalDateTime => "a date and time as YYYY-MM-DDTHH:MM:SS, with no offset",
        }
    }
}
