//! The constraints on a value, each brought down to the node that it is about.

use super::{Kind, Node, Text};
use crate::shape::{Choices, Constraints, Format, Limit, Number};
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;
use std::fmt;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Bound {
    Min {
        value: Amount,
        inclusive: bool,
    },
    Max {
        value: Amount,
        inclusive: bool,
    },
    MultipleOf(Amount),
    NotZero,
    /// Characters of a string, or items of a list or map.
    MinLen(usize),
    MaxLen(usize),
    Pattern(Text),
    Format(Format),
    OneOf(Vec<Text>),
    /// The name of a list in the `Grounds`.
    InList(Text),
    Unique,
    /// A keyword of a foreign type's schema, and its value as JSON with the keys sorted.
    Other {
        keyword: String,
        json: String,
    },
}

/// A number in plain decimal digits, which JSON's own numbers cannot always hold.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Amount(String);

impl Amount {
    /// As a JSON number, if that loses nothing.
    pub fn to_json(&self) -> Option<serde_json::Number> {
        match self.0.parse() {
            Ok(whole) => serde_json::Number::from_i128(whole),
            Err(_) => Some(self.approximate())
                .filter(|float| float.to_string() == self.0)
                .and_then(serde_json::Number::from_f64),
        }
    }

    pub fn approximate(&self) -> f64 {
        self.0.parse().unwrap_or(f64::NAN)
    }

    /// `None` for two that differ only beyond the precision of an `f64`, unless both are whole.
    fn compare(&self, other: &Amount) -> Option<Ordering> {
        match (self.0.parse::<i128>(), other.0.parse::<i128>()) {
            (Ok(own), Ok(other)) => Some(own.cmp(&other)),
            _ if self == other => Some(Ordering::Equal),
            _ => self.approximate().partial_cmp(&other.approximate()).filter(|order| order.is_ne()),
        }
    }
}

impl From<Number> for Amount {
    fn from(number: Number) -> Self {
        Amount(number.to_string())
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Bound {
    /// Whether every value that meets this bound is known to meet the other.
    pub fn implies(&self, other: &Bound) -> bool {
        let within = |order: Option<Ordering>, inclusive: bool, other_inclusive: bool| match order {
            Some(Ordering::Equal) => other_inclusive || !inclusive,
            order => order == Some(Ordering::Greater),
        };
        match (self, other) {
            (Bound::Min { value, inclusive }, Bound::Min { value: other, inclusive: theirs }) => {
                within(value.compare(other), *inclusive, *theirs)
            }
            (Bound::Max { value, inclusive }, Bound::Max { value: other, inclusive: theirs }) => {
                within(other.compare(value), *inclusive, *theirs)
            }
            (Bound::MinLen(own), Bound::MinLen(other)) => own >= other,
            (Bound::MaxLen(own), Bound::MaxLen(other)) => own <= other,
            _ => self == other,
        }
    }
}

impl Node {
    /// Adds a bound, and keeps only the tighter of two.
    pub(in crate::schema) fn bound(&mut self, bound: Bound) {
        if bound != Bound::MinLen(0) && !self.bounds.iter().any(|own| own.implies(&bound)) {
            self.bounds.retain(|own| !bound.implies(own));
            self.bounds.push(bound);
        }
    }

    pub(super) fn with_bounds(mut self, bounds: impl IntoIterator<Item = Bound>) -> Node {
        bounds.into_iter().for_each(|bound| self.bound(bound));
        self
    }

    pub(super) fn constrain(&mut self, constraints: &Constraints) {
        if constraints.is_empty() {
            return;
        }
        match (&mut self.kind, constraints.each) {
            (Kind::Nullable(inner), _) => return inner.constrain(constraints),
            (Kind::Record(properties), _) => {
                if let Some(carrier) = properties.iter_mut().find(|property| property.carrier) {
                    return carrier.node.constrain(constraints);
                }
            }
            (Kind::List(item) | Kind::Map { value: item, .. }, Some(each)) => item.constrain(each),
            _ => {}
        }
        let Constraints { min, max, multiple_of, len, pattern, format, choices, .. } = *constraints;
        let finite = |limit: &Limit| limit.value.is_finite();
        let bounds = [
            min.filter(finite)
                .map(|Limit { value, inclusive }| Bound::Min { value: value.into(), inclusive }),
            max.filter(finite)
                .map(|Limit { value, inclusive }| Bound::Max { value: value.into(), inclusive }),
            multiple_of.map(|step| Bound::MultipleOf(step.into())),
            choices.map(|choices| match choices {
                Choices::Fixed(names) => Bound::OneOf(names.iter().map(|&n| n.into()).collect()),
                Choices::From(list) => Bound::InList(list.into()),
            }),
            pattern.map(|pattern| Bound::Pattern(pattern.source.into())),
            format.map(Bound::Format),
            len.map(|len| Bound::MinLen(len.min)),
            len.and_then(|len| len.max).map(Bound::MaxLen),
            constraints.unique.then_some(Bound::Unique),
        ];
        bounds.into_iter().flatten().for_each(|bound| self.bound(bound));
    }
}
