//! From the JSON Schema of a `#[contract(serde)]` type to its outline.

use super::build::Builder;
use super::{Absence, Amount, Bound, Kind, Name, Node, Property, Text};
use crate::schema::Dialect;
use crate::shape::{Foreign, Format, Number};
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value};
use std::collections::HashMap;

type Object = Map<String, Value>;

/// Keywords that ask nothing of a value, or that the outline says in its own way.
const IGNORED: &[&str] = &[
    "title",
    "default",
    "examples",
    "deprecated",
    "readOnly",
    "writeOnly",
    "format",
    "required",
    "properties",
    "additionalProperties",
    "unevaluatedProperties",
    "items",
];

struct Import<'a> {
    builder: &'a mut Builder,
    /// The types that hold themselves: all others are written out.
    definitions: Object,
    places: HashMap<String, usize>,
}

impl Builder {
    pub(super) fn foreign(&mut self, foreign: Foreign) -> Node {
        let settings = SchemaSettings::draft2020_12().with(|set| set.inline_subschemas = true);
        let mut generator = settings.into_generator();
        let schema = (foreign.schema)(&mut generator).to_value();
        let definitions = generator.take_definitions(true);
        Import { builder: self, definitions, places: HashMap::new() }.node(schema)
    }
}

impl Import<'_> {
    fn node(&mut self, schema: Value) -> Node {
        let mut schema = match schema {
            Value::Object(schema) => schema,
            Value::Bool(false) => return Kind::Union(Vec::new()).into(),
            _ => return Kind::Any.into(),
        };
        let doc = take_text(&mut schema, "description").unwrap_or_default();
        let node = match alternatives(&mut schema) {
            Some(branches) => self.union(branches, &schema),
            None => {
                let kind = self.kind(&mut schema);
                Node::from(kind).with_bounds(schema.into_iter().filter_map(bound))
            }
        };
        node.described(doc)
    }

    /// Each branch takes on the keywords that stood beside it.
    fn union(&mut self, branches: Vec<Value>, shared: &Object) -> Node {
        let joined = |branch| join(shared.clone(), branch).into();
        let (nulls, nodes): (Vec<_>, Vec<_>) = (branches.into_iter())
            .map(|branch| self.node(joined(branch)))
            .filter(|node| node.kind != Kind::Union(Vec::new()))
            .partition(|node| node.kind == Kind::Null);
        let node = match <[Node; 1]>::try_from(nodes) {
            Ok([only]) => only,
            Err(nodes) if nodes.is_empty() && !nulls.is_empty() => Kind::Null.into(),
            Err(nodes) => Kind::Union(nodes).into(),
        };
        if nulls.is_empty() { node } else { node.nullable() }
    }

    fn kind(&mut self, schema: &mut Object) -> Kind {
        if let Some(reference) = take_text(schema, "$ref") {
            return self.reference(reference.rsplit('/').next().unwrap_or_default());
        }
        if let Some(only) = schema.shift_remove("const") {
            schema.insert("enum".into(), vec![only].into());
        }
        let values = schema.get("enum").and_then(Value::as_array);
        let all_text = values.is_some_and(|values| values.iter().all(Value::is_string));
        match take_text(schema, "type").as_deref().or(all_text.then_some("string")) {
            Some("null") => {
                schema.clear();
                Kind::Null
            }
            Some("boolean") => Kind::Bool,
            Some("integer") => {
                Kind::Integer(take_text(schema, "format").as_deref().and_then(range))
            }
            Some("number") => Kind::F64,
            Some("string") => match take_list(schema, "enum") {
                Some(values) => Kind::Names(values.iter().filter_map(name).collect()),
                None => Kind::Text,
            },
            Some("array") => match take_list(schema, "prefixItems") {
                Some(items) => {
                    schema.retain(|keyword, _| keyword != "minItems" && keyword != "maxItems");
                    let items = items.into_iter().map(|item| self.node(item)).collect();
                    Kind::Tuple { items, foreign: true }
                }
                None => Kind::List(self.node(take(schema, "items")).into()),
            },
            Some("object") => self.object(schema),
            _ => Kind::Any,
        }
    }

    fn object(&mut self, schema: &mut Object) -> Kind {
        let required = take_list(schema, "required").unwrap_or_default();
        let mut value = take(schema, "additionalProperties");
        if let Value::Object(properties) = take(schema, "properties") {
            let property = |(name, schema): (String, Value)| {
                let is_required = required.iter().any(|key| *key == name);
                let absence = if is_required { Absence::Refused } else { Absence::Omitted };
                Property { absence, ..Property::required(name, self.node(schema)) }
            };
            return Kind::Record(properties.into_iter().map(property).collect());
        }
        let mut key = self.node(join(take_object(schema, "propertyNames"), text_schema()).into());
        match take_object(schema, "patternProperties").into_iter().next() {
            Some((pattern, schema)) => {
                key.bound(Bound::Pattern(pattern.into()));
                value = schema;
            }
            None if value == false => return Kind::Record(Vec::new()),
            None => {}
        }
        Kind::Map { key: key.into(), value: self.node(value).into(), foreign: true }
    }

    fn reference(&mut self, name: &str) -> Kind {
        if let Some(definition) = self.definitions.shift_remove(name) {
            let place = self.builder.reserve(name.to_owned().into());
            self.places.insert(name.to_owned(), place);
            self.builder.types[place].node = self.node(definition);
        }
        self.places.get(name).map_or(Kind::Any, |&place| Kind::Reference(place))
    }
}

/// Takes out the branches of a union, however it is spelled. An `allOf` is a union of one.
fn alternatives(schema: &mut Object) -> Option<Vec<Value>> {
    if let Some(branches) = take_list(schema, "anyOf").or_else(|| take_list(schema, "oneOf")) {
        return Some(branches);
    }
    if let Some(parts) = take_list(schema, "allOf") {
        return Some(vec![parts.into_iter().fold(Object::new(), join).into()]);
    }
    let types = schema.get("type")?.as_array()?;
    Some(types.iter().map(|only| serde_json::json!({ "type": only })).collect())
}

/// A schema that asks what both do. Of two plain keywords, the second's stands.
fn join(mut first: Object, second: Value) -> Object {
    let Value::Object(second) = second else { return first };
    for (keyword, value) in second {
        match (keyword.as_str(), first.get_mut(&keyword), value) {
            ("properties", Some(Value::Object(own)), Value::Object(more)) => own.extend(more),
            ("required", Some(Value::Array(own)), Value::Array(more)) => own.extend(more),
            ("anyOf" | "oneOf", Some(Value::Array(branches)), more) => {
                for branch in branches {
                    let more = Object::from_iter([(keyword.clone(), more.clone())]);
                    *branch = join(more, branch.take()).into();
                }
            }
            (_, _, value) => drop(first.insert(keyword, value)),
        }
    }
    first
}

fn bound((keyword, mut value): (String, Value)) -> Option<Bound> {
    let len = || usize::try_from(value.as_u64()?).ok();
    let known = match keyword.as_str() {
        "minimum" | "exclusiveMinimum" => {
            amount(&value).map(|value| Bound::Min { value, inclusive: keyword == "minimum" })
        }
        "maximum" | "exclusiveMaximum" => {
            amount(&value).map(|value| Bound::Max { value, inclusive: keyword == "maximum" })
        }
        "multipleOf" => amount(&value).map(Bound::MultipleOf),
        "minLength" | "minItems" | "minProperties" => len().map(Bound::MinLen),
        "maxLength" | "maxItems" | "maxProperties" => len().map(Bound::MaxLen),
        "pattern" => value.as_str().map(|pattern| Bound::Pattern(pattern.to_owned().into())),
        "format" => value.as_str().and_then(format).map(Bound::Format),
        "uniqueItems" => return (value == true).then_some(Bound::Unique),
        _ => None,
    };
    if known.is_some() || IGNORED.contains(&keyword.as_str()) || keyword.starts_with(['$', 'x']) {
        return known;
    }
    value.sort_all_objects();
    Some(Bound::Other { keyword, json: value.to_string() })
}

fn format(keyword: &str) -> Option<Format> {
    let mut formats = Dialect::Standard.abilities().formats.iter().copied();
    formats.find(|format| format.keyword() == Some(keyword))
}

/// The range of an integer type, from schemars' name for it, such as `uint32`.
fn range(format: &str) -> Option<(Amount, Amount)> {
    let (sign, bits) = format.split_once("int")?;
    let unused = 128 - bits.parse().ok().filter(|bits: &u32| (1..=128).contains(bits))?;
    let (min, max) = match sign {
        "u" => (Number::Int(0), Number::unsigned(u128::MAX >> unused)),
        _ => (Number::Int(i128::MIN >> unused), Number::Int(i128::MAX >> unused)),
    };
    Some((min.into(), max.into()))
}

fn amount(value: &Value) -> Option<Amount> {
    let number = value.as_number()?;
    Some(number.as_i128().map(Number::Int).or(number.as_f64().map(Number::F64))?.into())
}

fn name(value: &Value) -> Option<Name> {
    Some(Name { name: Text::Owned(value.as_str()?.to_owned()), ..Name::default() })
}

fn text_schema() -> Value {
    serde_json::json!({ "type": "string" })
}

fn take(schema: &mut Object, keyword: &str) -> Value {
    schema.shift_remove(keyword).unwrap_or_default()
}

fn take_text(schema: &mut Object, keyword: &str) -> Option<String> {
    serde_json::from_value(take(schema, keyword)).ok()
}

fn take_list(schema: &mut Object, keyword: &str) -> Option<Vec<Value>> {
    take(schema, keyword).as_array_mut().map(std::mem::take)
}

fn take_object(schema: &mut Object, keyword: &str) -> Object {
    take(schema, keyword).as_object_mut().map(std::mem::take).unwrap_or_default()
}
