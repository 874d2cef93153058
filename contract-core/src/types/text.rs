//! Strings, and what is written as one.

use crate::contract::Contract;
use crate::read::Reader;
use crate::rules::Checker;
use crate::shape::{Constraints, Shape};
use crate::verdict::{Expected, Fault, Written};
use crate::walk::{At, Node};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::Arc;

macro_rules! strings {
    ($($ty:ty),+) => {$(
        impl Contract for $ty {
            const SHAPE: &'static Shape = &Shape::Text(None);

            fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
                match reader.plain_string() {
                    // By way of a box, whose allocation is inlined.
                    Ok(text) if !reader.recasing => Some(Box::<str>::from(text).into()),
                    started => reader.other_text(started, at).map(Self::from),
                }
            }

            #[inline]
            fn node(&self) -> Node<'_> {
                Node::Text((**self).into())
            }

            #[inline(always)]
            fn meets(&self, constraints: &'static Constraints, checker: &mut Checker<'_>, at: &At<'_>) {
                checker.text_meets(self, constraints, at);
            }
        }
    )+};
}

strings!(String, Box<str>, Arc<str>);

impl Contract for char {
    const SHAPE: &'static Shape = &Shape::Char;

    fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
        let start = reader.pos;
        let text = reader.text(Self::SHAPE, at)?;
        let wanted = Expected::Shape(Self::SHAPE).wanted();
        let fault =
            || Fault::Length { written: Written::counted(&text, text.chars().count()), wanted };
        text.parse().ok().or_else(|| reader.misfit(start, at, &fault))
    }

    fn node(&self) -> Node<'_> {
        Node::Text(self.to_string().into())
    }
}

/// A type written as a string in some format: how it is parsed, and the node that it is.
macro_rules! formatted {
    ($ty:ty, $format:ident, $parse:expr, |$value:ident| $node:expr) => {
        impl $crate::contract::Contract for $ty {
            const SHAPE: &'static $crate::shape::Shape =
                &$crate::shape::Shape::Text(Some($crate::shape::Format::$format));

            fn read(
                reader: &mut $crate::read::Reader<'_>,
                at: &$crate::walk::At<'_>,
            ) -> Option<Self> {
                reader.formatted(Self::SHAPE, $crate::shape::Format::$format, at, $parse)
            }

            fn node(&self) -> $crate::walk::Node<'_> {
                let $value = self;
                $node
            }
        }
    };
    ($ty:ty, $format:ident, $parse:expr) => {
        formatted!($ty, $format, $parse, |value| $crate::walk::Node::Text(
            value.to_string().into()
        ));
    };
}

#[cfg(any(feature = "chrono", feature = "jiff"))]
pub(super) use formatted;

formatted!(IpAddr, Ip, |text| text.parse().ok());
formatted!(Ipv4Addr, Ipv4, |text| text.parse().ok());
formatted!(Ipv6Addr, Ipv6, |text| text.parse().ok());

#[cfg(feature = "uuid")]
formatted!(uuid::Uuid, Uuid, |text| text.parse().ok().filter(|_| text.len() == 36));

// The parser adds a slash to a bare host. Without it the URL is the same, and as a source has it.
#[cfg(feature = "url")]
formatted!(
    url::Url,
    Uri,
    |text| text.parse().ok().filter(|_| !text.contains(is_dropped_from_url)),
    |url| {
        let is_bare = url.has_host()
            && url.is_special()
            && url.path() == "/"
            && url.query().or(url.fragment()).is_none();
        Node::Text(
            url.as_str().strip_suffix('/').filter(|_| is_bare).unwrap_or(url.as_str()).into(),
        )
    }
);

/// What the parser would drop, escape or turn into a slash, so that the URL is not the one written.
#[cfg(feature = "url")]
fn is_dropped_from_url(c: char) -> bool {
    c.is_whitespace() || c.is_control() || c == '\\'
}
