//! What a contract has at a path, and when two values there are the same.

use crate::shape::{Body, Choices, Constraints, Enum, Fields, Shape, Tagging};
use crate::text::spelt;
use serde_json::Value;

#[derive(Clone, Copy)]
pub(super) struct Place {
    shape: &'static Shape,
    constraints: &'static Constraints,
    /// Set where the place is the tag of this enum.
    tag_of: Option<&'static Enum>,
}

impl Place {
    /// Where the contract does not say what there is.
    const OPEN: Place = Place::root(&Shape::Any);

    pub const fn root(shape: &'static Shape) -> Self {
        Place { shape, constraints: &Constraints::NONE, tag_of: None }
    }

    /// The place, and its name with the indices left out, as in `lines[].amount`.
    pub fn at(mut self, keys: &[String]) -> Option<(Place, String)> {
        let mut name = String::new();
        for key in keys {
            match self.bare() {
                Shape::List(_) => name.push_str("[]"),
                _ if name.is_empty() => name.push_str(key),
                _ => name.extend([".", key]),
            }
            self = self.member(key)?;
        }
        Some((self, name))
    }

    fn bare(self) -> &'static Shape {
        let mut shape = self.shape.unwrapped();
        while let Shape::Option(inner) = shape {
            shape = inner.unwrapped();
        }
        shape
    }

    fn member(self, key: &str) -> Option<Place> {
        let among = |fields: &'static Fields| {
            let field = fields.find(&mut |field| field.name == key)?;
            let carries = fields.carrier.is_some_and(|index| fields.list[index].name == key);
            let constraints = if carries { self.constraints } else { field.constraints };
            Some(Place { constraints, ..Place::root(field.shape) })
        };
        match self.bare() {
            Shape::Any | Shape::Foreign(_) => Some(Place::OPEN),
            Shape::List(list) => key.parse::<usize>().ok().map(|_| Place::root(list.item)),
            Shape::Map { value, .. } => Some(Place::root(value)),
            Shape::Tuple(fields) => among(fields),
            Shape::Named(link) => match link.get().body {
                Body::Struct(fields) => among(fields),
                Body::Enum(of) => match of.tagging {
                    _ if of.is_plain() => None,
                    Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } if tag == key => {
                        Some(Place { tag_of: Some(of), ..Place::OPEN })
                    }
                    _ => Some(Place::OPEN),
                },
                Body::Converted(_) => Some(Place::OPEN),
            },
            _ => None,
        }
    }

    fn inner(self, key: &str) -> Place {
        self.member(key).unwrap_or(Place::OPEN)
    }

    /// The values of an enum or a bool. Empty if they are given at run time.
    pub fn values(self) -> Option<Vec<&'static str>> {
        let names = |of: &Enum| of.tagged().map(|variant| variant.name).collect();
        match (self.bare(), self.constraints.choices) {
            (_, Some(Choices::Fixed(values))) => Some(values.to_vec()),
            (_, Some(Choices::From(_))) => Some(Vec::new()),
            (Shape::Bool, _) => Some(vec!["true", "false"]),
            (Shape::Named(link), _) => match link.get().body {
                Body::Enum(of) if of.is_plain() => Some(names(of)),
                _ => None,
            },
            _ => self.tag_of.map(names),
        }
    }

    /// Numbers are compared by value, sets in any order, and a key left out is null.
    pub fn equal(self, expected: &Value, found: &Value) -> bool {
        match (expected, found, self.bare()) {
            (Value::Object(wanted), Value::Object(members), _) => {
                self.includes(expected, found)
                    && members.iter().all(|(key, it)| it.is_null() || wanted.contains_key(key))
            }
            (Value::Array(wanted), Value::Array(items), Shape::List(list)) if list.is_set => {
                let equal = |one, item| self.inner("0").equal(one, item);
                wanted.len() == items.len()
                    && items.iter().all(|item| wanted.iter().any(|one| equal(one, item)))
            }
            (Value::Array(wanted), Value::Array(items), _) => {
                let mut pairs = wanted.iter().zip(items).enumerate();
                wanted.len() == items.len()
                    && pairs.all(|(at, (one, item))| self.inner(&at.to_string()).equal(one, item))
            }
            (_, Value::String(digits), Shape::Decimal) => {
                trimmed(&spelt(expected)) == trimmed(digits)
            }
            (Value::Number(one), Value::Number(other), _) if one.is_f64() || other.is_f64() => {
                one.as_f64() == other.as_f64()
            }
            _ => expected == found,
        }
    }

    /// A text has this part in any letter case, a list this item, or an object these members.
    pub fn contains(self, expected: &Value, found: &Value) -> bool {
        match found {
            Value::String(text) => text.to_lowercase().contains(&spelt(expected).to_lowercase()),
            Value::Array(items) => {
                items.iter().any(|item| self.inner("0").includes(expected, item))
            }
            _ => found.is_object() && self.includes(expected, found),
        }
    }

    fn includes(self, expected: &Value, found: &Value) -> bool {
        match expected.as_object().filter(|_| found.is_object()) {
            Some(wanted) => wanted.iter().all(|(key, one)| self.inner(key).equal(one, &found[key])),
            None => self.equal(expected, found),
        }
    }
}

fn trimmed(decimal: &str) -> &str {
    if decimal.contains('.') {
        decimal.trim_end_matches('0').trim_end_matches('.')
    } else {
        decimal
    }
}
