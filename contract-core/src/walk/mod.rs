//! Looking through a value as the JSON that it stands for, whatever its Rust type.

mod at;
mod canonical;
mod count;
mod unquoted;

pub use at::At;
pub(crate) use at::Step;
pub use canonical::{Canonical, canonical};
pub use count::Counter;
#[cfg(feature = "monitor")]
pub(crate) use count::{NOWHERE, Site, Tally};
pub(crate) use unquoted::Unquoted;

use crate::contract::Contract;
use crate::rules::Checker;
use crate::shape::{Enum, Fields, Number, Shape, Style, Tagging, Variant};
use crate::source::Date;
use std::borrow::Cow;

/// One value, without what it holds.
#[derive(Clone)]
pub enum Node<'a> {
    Null,
    Bool(bool),
    Number(Number),
    Text(Cow<'a, str>),
    Date(Date),
    List(usize),
    /// A list whose order means nothing.
    Set(usize),
    Map(usize),
    Object,
    /// Only from [`Contract::node`]: a visitor sees an enum as it is tagged.
    Variant(&'static Variant),
    /// A converted or foreign value, whose JSON is gone. For the first, the shape that it was read as.
    Opaque(Option<&'static Shape>),
}

impl Node<'_> {
    /// Whether this says that there is nothing, or that the model does not know.
    pub(crate) fn is_silent(&self) -> bool {
        matches!(
            self,
            Node::Null
                | Node::List(0)
                | Node::Set(0)
                | Node::Map(0)
                | Node::Variant(Variant { abstain: Some(_), .. })
        )
    }

    /// A scalar as the key of a map, or the id of a source.
    pub(crate) fn as_text(&self) -> Option<Cow<'_, str>> {
        match self {
            Node::Text(text) => Some(Cow::Borrowed(text)),
            Node::Variant(variant) => Some(variant.name.into()),
            Node::Number(number) => Some(number.to_string().into()),
            Node::Date(Date { year, month, day }) => {
                Some(format!("{year:04}-{month:02}-{day:02}").into())
            }
            _ => None,
        }
    }
}

pub trait Visitor<'g> {
    /// Each value, a container before its contents.
    fn node(&mut self, at: &At<'_>, node: Node<'_>);

    /// The end of the last container not yet closed.
    fn close(&mut self) {}

    /// Which variant an enum has, before its nodes.
    fn variant(&mut self, _at: &At<'_>, _of: &'static Enum, _index: usize) {}

    /// Set when the visit is made to run the checks.
    fn checker(&mut self) -> Option<&mut Checker<'g>> {
        None
    }
}

/// The part of [`Contract`] that works through `dyn`, so that code which uses it is compiled once.
pub trait Visit {
    fn as_node(&self) -> Node<'_>;
    fn accept(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>);
}

impl<T: Contract> Visit for T {
    fn as_node(&self) -> Node<'_> {
        self.node()
    }

    fn accept(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
        self.visit(visitor, at);
    }
}

/// Stands in for a field under `#[contract(serde)]`.
pub struct Opaque;

impl Opaque {
    pub fn erased<T>(_: &T) -> &dyn Visit {
        &Opaque
    }
}

impl Visit for Opaque {
    fn as_node(&self) -> Node<'_> {
        Node::Opaque(None)
    }

    fn accept(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
        visitor.node(at, self.as_node());
    }
}

/// The contents of a struct, variant or tuple, and its generated constraints and rules.
pub struct Contents<'a> {
    pub fields: &'static Fields,
    pub values: &'a [&'a dyn Visit],
    pub check: Check<'a>,
}

type Check<'a> = &'a dyn Fn(&mut Checker<'_>, &mut At<'_>);

pub const NO_CHECK: Check<'static> = &|_, _| {};

impl Contents<'_> {
    pub fn visit(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
        if self.fields.style == Style::Unit {
            visitor.node(at, Node::Null);
        }
        self.visit_fields(visitor, at);
    }

    /// For a converted type, which has rules and no fields.
    pub fn visit_converted(&self, node: Node<'_>, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
        visitor.node(at, node);
        self.visit_fields(visitor, at);
    }

    pub fn visit_variant(
        &self,
        of: &'static Enum,
        index: usize,
        visitor: &mut dyn Visitor<'_>,
        at: &At<'_>,
    ) {
        visitor.variant(at, of, index);
        let variant = &of.variants[index];
        let name = Node::Text(variant.name.into());
        let (tag, contents) = match of.tagging {
            _ if variant.untagged => return self.visit(visitor, at),
            Tagging::External if self.fields.style == Style::Unit => {
                visitor.node(at, name);
                return self.visit_fields(visitor, at);
            }
            Tagging::External => (None, Step::Name(variant.name)),
            Tagging::Internal { tag } => (Some(tag), Step::Tag { key: tag, end: 0 }),
            Tagging::Adjacent { tag, content } => (Some(tag), Step::Name(content)),
        };
        visitor.node(at, Node::Object);
        if let Some(tag) = tag {
            visitor.node(&at.child(Step::Name(tag)), name);
        }
        self.visit_fields(visitor, &at.child(contents));
        visitor.close();
    }

    fn visit_fields(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
        let container = match self.fields.style {
            Style::Named => Some(Node::Object),
            Style::Tuple => Some(Node::List(self.values.len())),
            Style::Newtype | Style::Unit => None,
        };
        let opened = container.map(|node| visitor.node(at, node)).is_some();
        let mut at = at.fields(self.fields);
        for (index, value) in self.values.iter().enumerate() {
            value.accept(visitor, at.select(index));
        }
        if opened {
            visitor.close();
        }
        if let Some(checker) = visitor.checker() {
            checker.recheck_contents(self, &mut at);
        }
    }
}

/// `list` is the node of the list or set that holds the items.
pub(crate) fn visit_items(
    list: Node<'_>,
    items: &[&dyn Visit],
    visitor: &mut dyn Visitor<'_>,
    at: &At<'_>,
) {
    let first_evidence = visitor.checker().map(|checker| checker.evidence.len());
    visitor.node(at, list);
    let mut item_at = at.child(Step::Item);
    for (index, item) in items.iter().enumerate() {
        item.accept(visitor, item_at.select(index));
    }
    visitor.close();
    if let (Some(checker), Some(first)) = (visitor.checker(), first_evidence) {
        checker.separate_repeats(first, &|index| items.get(index).copied(), at);
    }
}

pub(crate) fn visit_entries(
    entries: &[(&dyn Visit, &dyn Visit)],
    visitor: &mut dyn Visitor<'_>,
    at: &At<'_>,
) {
    visitor.node(at, Node::Map(entries.len()));
    for (key, value) in entries {
        let node = key.as_node();
        let text = node.as_text();
        let at = at.child(Step::Key(text.as_deref().unwrap_or_default()));
        // A key is no value of the JSON, but it may have checks of its own.
        if text.is_none() || visitor.checker().is_some() {
            key.accept(visitor, &at);
        }
        value.accept(visitor, &at);
    }
    visitor.close();
}
