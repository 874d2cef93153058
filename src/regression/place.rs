//! What a contract has at a path, and when two values there are the same.

use crate::shape::{Body, Choices, Constraints, Enum, Fields, List, Shape, Style, Tagging};
use crate::text::spelt;
use serde_json::Value;

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub kind: Kind,
    constraints: &'static Constraints,
    /// It may be null or absent, or lies inside something that may.
    pub may_be_null: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// The contract does not say what there is.
    Open,
    Scalar(&'static Shape),
    List(&'static List),
    Map(&'static Shape),
    /// Those of a struct, a tuple or a variant.
    Fields(&'static Fields),
    Enum(&'static Enum),
    /// The tag of this enum.
    Tag(&'static Enum),
}

impl Place {
    const OPEN: Place = Place::new(Kind::Open);

    const fn new(kind: Kind) -> Self {
        Place { kind, constraints: &Constraints::NONE, may_be_null: false }
    }

    pub fn of(shape: &'static Shape) -> Self {
        Place::new(match shape.unwrapped() {
            Shape::Option(inner) => return Place::of(inner).or_null(true),
            Shape::Any | Shape::Foreign(_) => Kind::Open,
            Shape::List(list) => Kind::List(list),
            Shape::Map { value, .. } => Kind::Map(value),
            Shape::Tuple(fields) => Kind::Fields(fields),
            Shape::Named(link) => match link.get().body {
                Body::Struct(fields) => return Place::holding(fields),
                Body::Enum(of) => Kind::Enum(of),
                Body::Converted(_) => Kind::Open,
            },
            scalar => Kind::Scalar(scalar),
        })
    }

    /// The contents of a struct or a variant.
    pub fn holding(fields: &'static Fields) -> Self {
        match (fields.style, fields.list) {
            (Style::Newtype, [field]) => Place::of(field.shape),
            (Style::Unit, _) => Place::of(&Shape::Null),
            _ => Place::new(Kind::Fields(fields)),
        }
    }

    fn or_null(self, may_be_null: bool) -> Self {
        Place { may_be_null: self.may_be_null || may_be_null, ..self }
    }

    /// What may be at a path, and its name with the indices left out, as in `lines[].amount`.
    pub fn at(self, keys: &[String]) -> (Vec<Place>, String) {
        let (mut places, mut name) = (vec![self], String::new());
        for key in keys {
            match places.first().map(|place| place.kind) {
                Some(Kind::List(_)) => name.push_str("[]"),
                _ if name.is_empty() => name.push_str(key),
                _ => name.extend([".", key]),
            }
            let members =
                |it: Place| it.members(key).into_iter().map(move |one| one.or_null(it.may_be_null));
            places = places.into_iter().flat_map(members).collect();
        }
        (places, name)
    }

    /// What may be under a key: several things, where an enum's variants share it.
    pub fn members(self, key: &str) -> Vec<Place> {
        match self.kind {
            Kind::Open => vec![Place::OPEN],
            Kind::List(list) if key.parse::<usize>().is_ok() => vec![Place::of(list.item)],
            Kind::Map(value) => vec![Place::of(value).or_null(true)],
            Kind::Fields(fields) => {
                let carries = fields.carrier.is_some_and(|index| fields.list[index].name == key);
                Vec::from_iter(fields.find(&mut |field| field.name == key).map(|field| {
                    let constraints = if carries { self.constraints } else { field.constraints };
                    Place { constraints, ..Place::of(field.shape) }
                }))
            }
            Kind::Enum(of) => match of.tagging {
                Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } if tag == key => {
                    vec![Place::new(Kind::Tag(of))]
                }
                tagging => {
                    let members = of.variants.iter().flat_map(|variant| {
                        let contents = Place::holding(variant.fields);
                        match tagging {
                            _ if variant.untagged => contents.members(key),
                            _ if of.is_bare_name(variant) => Vec::new(),
                            Tagging::Internal { .. } => contents.members(key),
                            Tagging::External if key == variant.name => vec![contents],
                            Tagging::Adjacent { content, .. } if key == content => vec![contents],
                            _ => Vec::new(),
                        }
                    });
                    members.map(|member| member.or_null(true)).collect()
                }
            },
            Kind::Scalar(_) | Kind::List(_) | Kind::Tag(_) => Vec::new(),
        }
    }

    /// Where it may be one of several things, values are compared as plain JSON.
    pub fn sole(places: &[Place]) -> Place {
        if let [only] = places { *only } else { Place::OPEN }
    }

    fn inner(self, key: &str) -> Place {
        Place::sole(&self.members(key))
    }

    /// The values of an enum or a bool. Empty if they are given at run time.
    pub fn values(self) -> Option<Vec<&'static str>> {
        let names = |of: &Enum| of.tagged().map(|variant| variant.name).collect();
        match (self.kind, self.constraints.choices) {
            (Kind::Scalar(_), Some(Choices::Fixed(values))) => Some(values.to_vec()),
            (Kind::Scalar(_), Some(Choices::From(_))) => Some(Vec::new()),
            (Kind::Scalar(Shape::Bool), _) => Some(vec!["true", "false"]),
            (Kind::Enum(of), _) if of.is_plain() => Some(names(of)),
            (Kind::Tag(of), _) => Some(names(of)),
            _ => None,
        }
    }

    /// Numbers are compared by value, sets in any order, and a key left out is null.
    pub fn equal(self, expected: &Value, found: &Value) -> bool {
        match (expected, found, self.kind) {
            (Value::Object(wanted), Value::Object(members), _) => {
                self.includes(expected, found)
                    && members.iter().all(|(key, it)| it.is_null() || wanted.contains_key(key))
            }
            (Value::Array(wanted), Value::Array(items), Kind::List(list)) if list.is_set => {
                let equal = |one, item| self.inner("0").equal(one, item);
                wanted.len() == items.len()
                    && items.iter().all(|item| wanted.iter().any(|one| equal(one, item)))
            }
            (Value::Array(wanted), Value::Array(items), _) => {
                let mut pairs = wanted.iter().zip(items).enumerate();
                wanted.len() == items.len()
                    && pairs.all(|(at, (one, item))| self.inner(&at.to_string()).equal(one, item))
            }
            (_, Value::String(digits), Kind::Scalar(Shape::Decimal)) => {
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
