//! A node of an outline with its references followed, so that it matters not how it was put together.

use crate::schema::outline::{Bound, Evidence, Kind, Name, Node, Outline, Sentence, Text};
use std::borrow::Cow;

#[derive(Clone)]
pub(super) struct View<'a> {
    /// Never a reference, and never nullable.
    pub kind: &'a Kind,
    pub nullable: bool,
    pub docs: Vec<&'a Text>,
    pub bounds: Vec<&'a Bound>,
    pub rules: Vec<&'a Sentence>,
    pub evidence: Vec<&'a Evidence>,
}

impl<'a> View<'a> {
    pub fn of(mut node: &'a Node, outline: &'a Outline) -> Self {
        let mut view = View::bare(&Kind::Null);
        // One that is nothing but itself, as `struct A(Option<Box<A>>)`, stays null.
        let mut followed = Vec::new();
        loop {
            view.docs.extend(&node.docs);
            view.bounds.extend(&node.bounds);
            view.rules.extend(&node.rules);
            view.evidence.extend(node.evidence.as_deref());
            node = match &node.kind {
                Kind::Nullable(inner) => {
                    view.nullable = true;
                    inner
                }
                Kind::Reference(place) if followed.contains(place) => return view,
                &Kind::Reference(place) => {
                    followed.push(place);
                    &outline.types[place].node
                }
                kind => return View { kind, ..view },
            };
        }
    }

    pub fn bare(kind: &'a Kind) -> Self {
        let (docs, bounds, rules, evidence) = Default::default();
        View { kind, nullable: false, docs, bounds, rules, evidence }
    }

    /// The strings allowed, whether by an enum or by a fixed list.
    pub fn names(&self) -> Option<Cow<'a, [Name]>> {
        if let Kind::Names(names) = self.kind {
            return Some(names.into());
        }
        let name = |name: &Text| Name { name: name.clone(), ..Name::default() };
        self.bounds.iter().find_map(|bound| match bound {
            Bound::OneOf(values) => Some(values.iter().map(name).collect()),
            _ => None,
        })
    }

    /// The tightest of its bounds, apart from a fixed list, and with those of its type if asked.
    pub fn limits(&self, of_type: bool) -> Vec<Bound> {
        let own = self.bounds.iter().filter(|bound| !matches!(bound, Bound::OneOf(_)));
        let mut limits: Vec<_> = own.map(|&bound| bound.clone()).collect();
        if let (Kind::Integer(Some((min, max))), true) = (self.kind, of_type) {
            let min = Bound::Min { value: min.clone(), inclusive: true };
            for end in [min, Bound::Max { value: max.clone(), inclusive: true }] {
                if !limits.iter().any(|bound| bound.implies(&end)) {
                    limits.retain(|bound| !end.implies(bound));
                    limits.push(end);
                }
            }
        }
        limits
    }

    /// The alternatives of a union. Anything else is its own only one.
    pub fn branches(&self, outline: &'a Outline) -> Vec<View<'a>> {
        match self.kind {
            Kind::Union(nodes) => nodes.iter().map(|node| View::of(node, outline)).collect(),
            kind => vec![View { bounds: self.bounds.clone(), ..View::bare(kind) }],
        }
    }

    /// What tells this branch of a union from the others, if it is tagged.
    pub fn tag(&self) -> Option<Tag<'a>> {
        let Kind::Record(properties) = self.kind else { return None };
        match (&properties.first()?.node.kind, &properties[..]) {
            (Kind::Names(names), _) if names.len() == 1 => {
                Some(Tag { name: &names[0].name, aliases: &names[0].aliases, is_key: false })
            }
            (_, [only]) => Some(Tag { name: &only.name, aliases: &only.aliases, is_key: true }),
            _ => None,
        }
    }

    pub fn in_words(&self) -> String {
        let words = match self.kind {
            Kind::Any => "any JSON",
            Kind::Null => "null",
            Kind::Bool => "true or false",
            Kind::Integer(_) => "an integer",
            Kind::F32 => "a 32-bit number",
            Kind::F64 => "a number",
            Kind::Decimal => "a decimal",
            Kind::Text | Kind::Names(_) => match self.names() {
                Some(names) => {
                    let names: Vec<_> = names.iter().map(|it| format!("{:?}", it.name)).collect();
                    return format!("one of {}", names.join(", "));
                }
                None => "a string",
            },
            Kind::List(_) => "a list",
            Kind::Tuple { items, .. } => return format!("a tuple of {}", items.len()),
            Kind::Map { .. } => "a map",
            Kind::Record(_) => "an object",
            Kind::Union(_) | Kind::Nullable(_) | Kind::Reference(_) => "one of several shapes",
        };
        words.into()
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tag<'a> {
    pub name: &'a Text,
    pub aliases: &'a [Text],
    /// It is the one key of its object, and not the value of one.
    pub is_key: bool,
}
