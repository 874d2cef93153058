//! A contract as it stands on the wire, with nothing left of Rust or of serde's attributes.
//!
//! Schemas, instructions and the fingerprint are all made from it, so they cannot disagree. Its
//! serialised form is what the fingerprint hashes: a field added later must be left out of that
//! form while it has its default.

mod bound;
mod build;
mod foreign;

pub use bound::{Amount, Bound};

use crate::shape::Action;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

pub type Text = Cow<'static, str>;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    /// Empty for a root that is not a derived type.
    pub name: Text,
    pub version: u32,
    pub root: Node,
    /// What each [`Kind::Reference`] points to.
    pub types: Vec<NamedType>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct NamedType {
    /// Unique in its outline, and made of ASCII letters, digits and `_`.
    pub name: Text,
    pub node: Node,
}

/// A value, and all that is asked of it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Node {
    pub kind: Kind,
    /// The field's description, then that of each wrapper inside it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub docs: Vec<Text>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bounds: Vec<Bound>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Sentence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Any,
    Null,
    Bool,
    /// With the range of its type, if it is known.
    Integer(Option<(Amount, Amount)>),
    F32,
    F64,
    Decimal,
    Text,
    /// One of these strings.
    Names(Vec<Name>),
    Nullable(Box<Node>),
    List(Box<Node>),
    /// A foreign type reads a tuple only as a list, and a map only as an object.
    Tuple {
        items: Vec<Node>,
        foreign: bool,
    },
    Map {
        key: Box<Node>,
        value: Box<Node>,
        foreign: bool,
    },
    Record(Vec<Property>),
    /// The first that fits.
    Union(Vec<Node>),
    /// A place in [`Outline::types`].
    Reference(usize),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Property {
    pub name: Text,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Text>,
    pub absence: Absence,
    /// Constraints on the whole record pass to it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub carrier: bool,
    pub node: Node,
}

/// What it means to leave a key out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Absence {
    Refused,
    /// No value. Null says the same, though the property's node does not show it.
    Nothing,
    /// The default. Null says the same, though the property's node does not show it.
    Default,
    /// The default, for which null does not stand.
    Omitted,
}

/// A variant's name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Name {
    pub name: Text,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<Text>,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub doc: Text,
    /// For a catch-all: any string is read as this name, apart from these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub catches_all_but: Option<Vec<Text>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub abstain: Option<Action>,
}

/// An invariant in words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    pub text: Text,
    pub otherwise: Action,
}

/// That a value must be found in a source. Other properties are given by name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub states: Vec<Text>,
    pub supports: Vec<Text>,
    pub source: Option<Text>,
    /// The value is changed once it has been found, and only then held to its bounds.
    pub normalized: bool,
    pub otherwise: Action,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl Node {
    /// Shows this node and then all within it, without following references.
    pub(super) fn visit(&mut self, see: &mut dyn FnMut(&mut Node)) {
        see(self);
        let mut inner = |node: &mut Node| node.visit(see);
        match &mut self.kind {
            Kind::Nullable(node) | Kind::List(node) => inner(node),
            Kind::Tuple { items: all, .. } | Kind::Union(all) => all.iter_mut().for_each(inner),
            Kind::Map { key, value, .. } => [&mut **key, value].into_iter().for_each(inner),
            Kind::Record(properties) => properties.iter_mut().for_each(|key| inner(&mut key.node)),
            _ => {}
        }
    }

    fn nullable(self) -> Node {
        match self.kind {
            Kind::Nullable(_) | Kind::Null => self,
            _ => Kind::Nullable(Box::new(self)).into(),
        }
    }

    /// Puts a description ahead of those that it has.
    fn described(mut self, doc: impl Into<Text>) -> Node {
        let doc = doc.into();
        if !doc.is_empty() && !self.docs.contains(&doc) {
            self.docs.insert(0, doc);
        }
        self
    }
}

impl From<Kind> for Node {
    fn from(kind: Kind) -> Self {
        Node { kind, ..Node::default() }
    }
}

impl Property {
    pub(super) fn required(name: impl Into<Text>, node: Node) -> Self {
        let name = name.into();
        Property { name, aliases: Vec::new(), absence: Absence::Refused, carrier: false, node }
    }
}
