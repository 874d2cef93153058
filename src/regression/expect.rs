//! What a case expects of its answer.

use super::Decision;
use super::place::Place;
use super::possible::in_any;
use crate::Path;
use crate::shape::Shape;
use crate::text::{inert, spelt};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::fmt;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "expectations, such as `action` and `equals`")]
pub(super) struct Expect {
    pub action: Option<Decision>,
    equals: Map<String, Value>,
    contains: Map<String, Value>,
    is_null: Vec<String>,
    is_empty: Vec<String>,
}

/// One thing that is expected at one path.
pub(super) struct Property<'e> {
    path: &'e str,
    keys: Vec<String>,
    test: Test<'e>,
}

#[derive(Clone, Copy)]
enum Test<'e> {
    Equals(&'e Value),
    Contains(&'e Value),
    IsEmpty,
}

/// An expectation that an answer did not meet. It quotes both.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Miss {
    /// Where in the answer, or `None` if it is the action that differs.
    pub path: Option<String>,
    /// What was expected, in words.
    pub expected: String,
    /// What is there, as JSON, or `nothing`.
    pub found: String,
}

/// How an answer did on one property.
pub(super) struct Mark {
    /// The path without its indices.
    pub field: String,
    pub miss: Option<Miss>,
    /// For an enum or a bool: its values, the one expected, and the one found.
    pub choice: Option<(Vec<&'static str>, String, String)>,
}

const NOTHING: &str = "nothing";

impl Expect {
    pub fn properties(&self) -> impl Iterator<Item = Property<'_>> {
        let equals = self.equals.iter().map(|(path, value)| (path, Test::Equals(value)));
        let contains = self.contains.iter().map(|(path, part)| (path, Test::Contains(part)));
        let nulls = self.is_null.iter().map(|path| (path, Test::Equals(&Value::Null)));
        let empties = self.is_empty.iter().map(|path| (path, Test::IsEmpty));
        let all = equals.chain(contains).chain(nulls).chain(empties);
        all.map(|(path, test)| Property { path, keys: Path::keys_of(path), test })
    }

    pub fn fits(&self, shape: &'static Shape) -> Result<(), String> {
        self.properties().try_for_each(|Property { path, keys, test }| {
            in_any(&Place::of(shape).at(&keys).0, path, |place| match test {
                Test::Equals(value) => place.may_equal(path, value),
                Test::Contains(part) => place.may_contain(path, part),
                Test::IsEmpty => place.may_be_empty(path),
            })
        })
    }
}

impl Property<'_> {
    /// With no answer, every property is missed.
    pub fn mark(&self, shape: &'static Shape, answer: Option<&Value>) -> Mark {
        let (places, field) = Place::of(shape).at(&self.keys);
        let place = Place::sole(&places);
        let found = answer.and_then(|answer| self.keys.iter().try_fold(answer, member));
        let holds = found.is_some_and(|found| match self.test {
            Test::Equals(expected) => place.equal(expected, found),
            Test::Contains(part) => place.contains(part, found),
            Test::IsEmpty => is_empty(found),
        });
        let miss = (!holds).then(|| Miss {
            path: Some(self.path.into()),
            expected: self.test.to_string(),
            found: found.map_or(NOTHING.into(), Value::to_string),
        });
        let choice = match (self.test, place.values()) {
            (Test::Equals(expected), Some(values)) => {
                Some((values, spelt(expected), found.map_or(format!("({NOTHING})"), spelt)))
            }
            _ => None,
        };
        Mark { field, miss, choice }
    }
}

/// All that is inside a null is null.
fn member<'v>(value: &'v Value, key: &String) -> Option<&'v Value> {
    match value {
        Value::Null => Some(value),
        Value::Array(items) => items.get(key.parse::<usize>().ok()?),
        _ => value.get(key),
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        _ => false,
    }
}

impl fmt::Display for Test<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Test::Equals(value) => value.fmt(f),
            Test::Contains(part) => write!(f, "something with {part}"),
            Test::IsEmpty => f.write_str("something empty"),
        }
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Miss { path, expected, found } = self;
        let path = path.as_deref().unwrap_or("the action");
        f.write_str(&inert(&format!("{path}: expected {expected}, found {found}")))
    }
}
