//! Whether any answer could meet an expectation. One that none could must not count against a model.

use super::place::{Kind, Place};
use crate::__private::is_in_format;
use crate::shape::{Shape, Style};
use crate::text::spelt;
use serde_json::{Map, Value};

/// The error says why not.
type Possible = Result<(), String>;

/// Whether the test can hold in any of the places that a path may be.
pub(super) fn in_any(places: &[Place], path: &str, test: impl Fn(Place) -> Possible) -> Possible {
    let results = places.iter().map(|&place| test(place));
    results.reduce(Possible::or).unwrap_or_else(|| Err(format!("the contract has no `{path}`")))
}

impl Place {
    pub fn may_equal(self, path: &str, value: &Value) -> Possible {
        if self.untagged().any(|variant| variant.may_equal(path, value).is_ok()) {
            return Ok(());
        }
        let is_listed = |values: Vec<&str>| values.is_empty() || values.contains(&&*spelt(value));
        let is_possible = match (self.kind, value) {
            (Kind::Open, _) => true,
            (_, Value::Null) if self.may_be_null => true,
            (Kind::Scalar(shape), _) => is_of(shape, value) && self.values().is_none_or(is_listed),
            (Kind::Tag(_), Value::String(_)) => self.values().is_some_and(is_listed),
            (Kind::Enum(of), Value::String(name)) => {
                of.variants.iter().any(|variant| of.is_bare_name(variant) && variant.name == name)
            }
            (_, Value::Object(members)) if self.is_object() => {
                return self
                    .may_have(path, members)
                    .and_then(|()| self.may_lack_rest(path, members));
            }
            (_, Value::Array(items)) if self.may_be_list_of(items.len()) => {
                return items.iter().enumerate().try_for_each(|(at, item)| {
                    self.member_may_equal(&at.to_string(), &format!("{path}[{at}]"), item)
                });
            }
            _ => false,
        };
        self.require(is_possible, path, &value.to_string())
    }

    pub fn may_contain(self, path: &str, part: &Value) -> Possible {
        if self.untagged().any(|variant| variant.may_contain(path, part).is_ok()) {
            return Ok(());
        }
        let is_text = match (self.kind, part) {
            (Kind::List(list), _) => {
                let (item, path) = (Place::of(list.item), format!("{path}[]"));
                return match part.as_object().filter(|_| item.is_object()) {
                    Some(members) => item.may_have(&path, members),
                    None => item.may_equal(&path, part),
                };
            }
            (_, Value::Object(members)) if self.is_object() => return self.may_have(path, members),
            (Kind::Open, _) => return Ok(()),
            (Kind::Fields(fields), _) if fields.style == Style::Tuple => return Ok(()),
            (Kind::Scalar(Shape::Text(_) | Shape::Char) | Kind::Tag(_), _) => true,
            (Kind::Enum(of), _) => of.variants.iter().any(|variant| of.is_bare_name(variant)),
            _ => false,
        };
        let is_possible = is_text && (part.is_string() || part.is_number());
        self.require(is_possible, path, &format!("contains {part}"))
    }

    pub fn may_be_empty(self, path: &str) -> Possible {
        let empties = [Value::from(""), Value::Array(Vec::new()), Map::new().into()];
        self.require(empties.iter().any(|it| self.may_equal(path, it).is_ok()), path, "empty")
    }

    /// The contents of an enum's untagged variants, each of which may stand for the whole.
    fn untagged(self) -> impl Iterator<Item = Place> {
        let variants = if let Kind::Enum(of) = self.kind { of.variants } else { &[] };
        variants.iter().filter(|it| it.untagged).map(|it| Place::holding(it.fields))
    }

    fn is_object(self) -> bool {
        match self.kind {
            Kind::Fields(fields) => fields.style == Style::Named,
            Kind::Enum(of) => !of.is_plain(),
            kind => matches!(kind, Kind::Map(_)),
        }
    }

    fn may_be_list_of(self, len: usize) -> bool {
        match self.kind {
            Kind::List(list) => list.len.is_none_or(|fixed| fixed == len),
            Kind::Fields(fields) => fields.style == Style::Tuple && fields.list.len() == len,
            _ => false,
        }
    }

    fn may_have(self, path: &str, members: &Map<String, Value>) -> Possible {
        members
            .iter()
            .try_for_each(|(key, it)| self.member_may_equal(key, &format!("{path}.{key}"), it))
    }

    fn member_may_equal(self, key: &str, path: &str, value: &Value) -> Possible {
        in_any(&self.members(key), path, |member| member.may_equal(path, value))
    }

    /// A key that `equals` leaves out is expected to be null.
    fn may_lack_rest(self, path: &str, members: &Map<String, Value>) -> Possible {
        let Kind::Fields(fields) = self.kind else { return Ok(()) };
        let needed = fields.find(&mut |field| {
            !members.contains_key(field.name)
                && Place::of(field.shape).may_equal(path, &Value::Null).is_err()
        });
        needed.map_or(Ok(()), |field| {
            Err(format!("`{path}` always has `{}`; for some members, use `contains`", field.name))
        })
    }

    fn require(self, is_possible: bool, path: &str, what: &str) -> Possible {
        if is_possible {
            return Ok(());
        }
        Err(format!("`{path}` is {}, and never {what}", self.in_words()))
    }

    fn in_words(self) -> String {
        let words = match (self.kind, self.values().filter(|values| !values.is_empty())) {
            (Kind::Scalar(Shape::Bool), _) => "true or false",
            (_, Some(values)) => return format!("one of {}", values.join(", ")),
            (Kind::Fields(fields), _) if fields.style == Style::Named => {
                let names = Vec::from_iter(fields.list.iter().map(|field| field.name));
                return format!("an object with {}", names.join(", "));
            }
            (Kind::Fields(fields), _) => return format!("a list of {}", fields.list.len()),
            (Kind::Scalar(Shape::Text(Some(format))), _) => format.in_words(),
            (Kind::Scalar(Shape::Text(None)), _) => "a string",
            (Kind::Scalar(Shape::Char), _) => "one character",
            (Kind::Scalar(Shape::Null), _) => "null",
            (Kind::Scalar(Shape::Integer(_)), _) => "an integer",
            (Kind::Scalar(_), _) => "a number",
            (Kind::List(_), _) => "a list",
            (Kind::Map(_), _) => "a map",
            (Kind::Open | Kind::Enum(_) | Kind::Tag(_), _) => "one of several shapes",
        };
        words.into()
    }
}

fn is_of(shape: &Shape, value: &Value) -> bool {
    match (shape, value) {
        (Shape::Integer(range), Value::Number(number)) => number.as_f64().is_some_and(|number| {
            number.fract() == 0.0 && (range.min as f64..=range.max as f64).contains(&number)
        }),
        (Shape::Decimal, Value::String(digits)) => digits.parse::<f64>().is_ok(),
        (Shape::Char, Value::String(text)) => text.chars().count() == 1,
        (Shape::Text(format), Value::String(text)) => {
            format.is_none_or(|it| is_in_format(it, text))
        }
        (Shape::F32 | Shape::F64 | Shape::Decimal, Value::Number(_))
        | (Shape::Bool, Value::Bool(_))
        | (Shape::Null, Value::Null) => true,
        _ => false,
    }
}
