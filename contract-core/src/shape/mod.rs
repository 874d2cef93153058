//! The constant description of a contract, which the reader, the rules and the schemas all read.

mod concern;
mod const_text;
mod constraints;
mod definition;
mod keys;
mod link;
mod literal;
mod number;
mod rule;
mod suits;

pub(crate) use concern::Concern;
pub(crate) use const_text::ConstText;
pub use constraints::{Choices, CompiledPattern, Constraints, Format, Len, Limit, Pattern};
pub use definition::{Body, Definition, Enum, Field, Fields, Presence, Style, Tagging, Variant};
pub use link::Link;
pub(crate) use literal::low_bytes;
pub use literal::{Literal, NameIndex};
pub use number::{Exact, Number};
pub use rule::{Action, EvidenceRule, Need, Rule};
pub use suits::{Ask, Flaw, Nothing, require, returns_nothing};

use schemars::{JsonSchema, Schema, SchemaGenerator};

/// The key under which a root that is not a struct with named fields travels.
pub const RESULT_KEY: &str = "result";

/// The keys of each entry of a map that travels as a list.
pub const ENTRY_KEYS: [&str; 2] = ["key", "value"];

/// What a type looks like as JSON.
#[derive(Debug, Clone, Copy)]
pub enum Shape {
    /// Any JSON at all.
    Any,
    Null,
    Bool,
    Integer(Integer),
    F32,
    F64,
    /// An exact decimal, read from a number or a string.
    Decimal,
    Char,
    Text(Option<Format>),
    Option(&'static Shape),
    List(List),
    /// Read from a list, or from an object with the keys `"0"`, `"1"` and so on.
    Tuple(&'static Fields),
    /// Read from an object, or from a list of objects with the [`ENTRY_KEYS`].
    Map {
        key: &'static Shape,
        value: &'static Shape,
    },
    /// A derived type.
    Named(Link),
    /// A field under `#[contract(serde)]`.
    Foreign(Foreign),
}

/// The values of an integer type.
#[derive(Debug, Clone, Copy)]
pub struct Integer {
    pub min: i128,
    pub max: u128,
    /// Zero lies between the bounds and is refused all the same.
    pub skips_zero: bool,
    /// The bounds differ between platforms.
    pub pointer_sized: bool,
}

impl Integer {
    pub const ANY: Integer =
        Integer { min: i128::MIN, max: u128::MAX, skips_zero: false, pointer_sized: false };
}

#[derive(Debug, Clone, Copy)]
pub struct List {
    pub item: &'static Shape,
    /// The length of an array.
    pub len: Option<usize>,
    pub is_set: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Foreign {
    /// The type as the user wrote it.
    pub name: &'static str,
    pub schema: fn(&mut SchemaGenerator) -> Schema,
}

impl Foreign {
    pub const fn of<T: JsonSchema>(name: &'static str) -> Shape {
        Shape::Foreign(Foreign { name, schema: SchemaGenerator::subschema_for::<T> })
    }
}

impl Shape {
    pub const fn is_list(&self) -> bool {
        match self {
            Shape::Option(inner) => inner.is_list(),
            shape => matches!(shape, Shape::List(_)),
        }
    }

    /// The shape on the wire: newtypes and conversions add nothing there.
    #[inline]
    pub fn unwrapped(&self) -> &Shape {
        let Shape::Named(link) = self else { return self };
        match &link.get().body {
            Body::Struct(Fields { style: Style::Newtype, list: [field], .. }) => {
                field.shape.unwrapped()
            }
            Body::Converted(source) => source.unwrapped(),
            _ => self,
        }
    }

    /// The fields of a struct with named fields: the one root that travels without [`RESULT_KEY`].
    #[inline]
    pub fn record(&self) -> Option<&'static Fields> {
        let Shape::Named(link) = self.unwrapped() else { return None };
        match link.get().body {
            Body::Struct(fields @ Fields { style: Style::Named, .. }) => Some(fields),
            _ => None,
        }
    }

    /// The name and version of a contract. One that is not derived goes by the types that it holds.
    pub fn title(&self) -> (String, u32) {
        let within = |kind: &str, inner: &Shape| {
            let (name, version) = inner.title();
            (format!("{kind}<{name}>"), version)
        };
        match self {
            Shape::Named(link) => (link.get().name.into(), link.get().version),
            Shape::Option(inner) => within("Option", inner),
            Shape::List(list) => within("List", list.item),
            Shape::Map { value, .. } => within("Map", value),
            _ => ("Value".into(), 1),
        }
    }

    /// Every derived type in this one's tree, once each, in the order met.
    pub fn definitions(&self) -> Vec<&'static Definition> {
        let mut found = Vec::new();
        self.collect_definitions(&mut found);
        found
    }

    fn collect_definitions(&self, found: &mut Vec<&'static Definition>) {
        match self {
            Shape::Option(inner) | Shape::List(List { item: inner, .. }) => {
                inner.collect_definitions(found)
            }
            Shape::Tuple(fields) => {
                fields.list.iter().for_each(|field| field.shape.collect_definitions(found))
            }
            Shape::Map { key, value } => {
                [key, value].iter().for_each(|side| side.collect_definitions(found))
            }
            Shape::Named(link) => {
                let definition = link.get();
                if found.iter().any(|known| {
                    known.type_name() == definition.type_name() && known.line == definition.line
                }) {
                    return;
                }
                found.push(definition);
                if let Body::Converted(source) = definition.body {
                    source.collect_definitions(found);
                }
                definition.fields().for_each(|field| field.shape.collect_definitions(found));
            }
            _ => {}
        }
    }
}
