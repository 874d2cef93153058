//! From a [`Shape`] to its outline.

use super::{
    Absence, Bound, Evidence, Kind, Name, NamedType, Node, Outline, Property, Sentence, Text,
};
use crate::schema::Root;
use crate::shape::{
    Body, Definition, Enum, Field, Fields, Integer, List, Number, Presence, Rule, Shape, Style,
    Tagging, Variant,
};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub(super) struct Builder {
    pub types: Vec<NamedType>,
    /// By type name and line. A type that is being built has no place until it is referred to.
    places: HashMap<(&'static str, u32), Option<usize>>,
    names: HashSet<Text>,
}

impl Outline {
    pub fn of(shape: &'static Shape) -> Self {
        Outline::of_root(Root::Reply(shape))
    }

    pub(in crate::schema) fn of_root(root: Root) -> Self {
        let mut builder = Builder::default();
        let (name, version, root) = match root {
            Root::Reply(shape @ Shape::Named(link)) => {
                (link.get().name, link.get().version, builder.node(shape))
            }
            Root::Reply(shape) => ("", 0, builder.node(shape)),
            Root::Arguments(tool) if tool.fields.style == Style::Unit => {
                (tool.name, 0, builder.record(Vec::new(), tool.fields))
            }
            Root::Arguments(tool) => (tool.name, 0, builder.contents(tool.fields)),
        };
        Outline { name: name.into(), version, root, types: builder.types }
    }
}

impl Builder {
    fn node(&mut self, shape: &'static Shape) -> Node {
        match *shape {
            Shape::Any => Kind::Any.into(),
            Shape::Null => Kind::Null.into(),
            Shape::Bool => Kind::Bool.into(),
            Shape::Integer(range) => integer(range),
            Shape::F32 => Kind::F32.into(),
            Shape::F64 => Kind::F64.into(),
            Shape::Decimal => Kind::Decimal.into(),
            Shape::Char => text([Bound::MinLen(1), Bound::MaxLen(1)]),
            Shape::Text(format) => text(format.map(Bound::Format)),
            Shape::Option(inner) => self.node(inner).nullable(),
            Shape::List(list) => list_of(self.node(list.item), list),
            Shape::Tuple(fields) => self.contents(fields),
            Shape::Map { key, value } => {
                let (key, value) = (self.node(key).into(), self.node(value).into());
                Kind::Map { key, value, foreign: false }.into()
            }
            Shape::Named(link) => self.named(link.get()),
            Shape::Foreign(foreign) => self.foreign(foreign),
        }
    }

    /// A reference to the type. A wrapper is written out instead, unless it holds itself.
    fn named(&mut self, definition: &'static Definition) -> Node {
        let id = (definition.type_name(), definition.line);
        if let Some(&known) = self.places.get(&id) {
            let place = known.unwrap_or_else(|| self.reserve(definition.name.into()));
            self.places.insert(id, Some(place));
            return Kind::Reference(place).into();
        }
        self.places.insert(id, None);
        let mut node = match definition.body {
            Body::Struct(fields) => self.contents(fields),
            Body::Enum(enumeration) => self.enumeration(enumeration),
            Body::Converted(source) => self.node(source),
        }
        .described(definition.doc);
        node.rules.extend(definition.rules.iter().map(sentence));
        let place = match self.places.remove(&id).flatten() {
            Some(place) => place,
            None if definition.is_wrapper() => return node,
            None => self.reserve(definition.name.into()),
        };
        self.places.insert(id, Some(place));
        self.types[place].node = node;
        Kind::Reference(place).into()
    }

    /// A place for a type, under a name that no other has and that is safe in a `$ref`.
    pub fn reserve(&mut self, wanted: Text) -> usize {
        let is_odd = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let mut name =
            if wanted.contains(is_odd) { wanted.replace(is_odd, "_").into() } else { wanted };
        while !self.names.insert(name.clone()) {
            name = format!("{name}_{}", self.types.len()).into();
        }
        self.types.push(NamedType { name, node: Node::default() });
        self.types.len() - 1
    }

    fn contents(&mut self, fields: &'static Fields) -> Node {
        let mut node = match fields.style {
            Style::Named => return self.record(Vec::new(), fields),
            Style::Unit => Kind::Null.into(),
            Style::Newtype => self.field(fields, 0, fields.list[0].shape),
            Style::Tuple => {
                let list = fields.list.iter().enumerate();
                let items = list.map(|(at, field)| self.field(fields, at, field.shape)).collect();
                Kind::Tuple { items, foreign: false }.into()
            }
        };
        node.rules.extend(sentences(fields, None));
        node
    }

    /// An object with these properties first, then those of the fields.
    fn record(&mut self, mut properties: Vec<Property>, fields: &'static Fields) -> Node {
        let mut node = Node::default();
        self.merge(fields, &mut properties, &mut node);
        Node { kind: Kind::Record(properties), ..node }
    }

    fn merge(&mut self, fields: &'static Fields, properties: &mut Vec<Property>, whole: &mut Node) {
        properties.reserve(fields.list.len());
        for (at, field) in fields.list.iter().enumerate() {
            if field.presence != Presence::Flattened && fields.style != Style::Newtype {
                properties.push(self.property(fields, at));
                continue;
            }
            whole.docs.extend(Some(field.doc.into()).filter(|doc: &Text| !doc.is_empty()));
            whole.rules.extend(sentences(fields, Some(at)));
            let first = properties.len();
            self.merge_type(field.shape, properties, whole);
            for merged in properties[first..].iter_mut().filter(|merged| merged.carrier) {
                merged.node.constrain(field.constraints);
                merged.carrier = false;
            }
        }
        whole.rules.extend(sentences(fields, None));
    }

    fn merge_type(&mut self, shape: &Shape, properties: &mut Vec<Property>, whole: &mut Node) {
        let Shape::Named(link) = shape else { return };
        let definition = link.get();
        whole.docs.extend(Some(definition.doc.into()).filter(|doc: &Text| !doc.is_empty()));
        whole.rules.extend(definition.rules.iter().map(sentence));
        match definition.body {
            Body::Struct(fields) => self.merge(fields, properties, whole),
            Body::Converted(source) => self.merge_type(source, properties, whole),
            Body::Enum(_) => {}
        }
    }

    fn property(&mut self, fields: &'static Fields, at: usize) -> Property {
        let field = &fields.list[at];
        let (absence, shape) = match (field.presence, field.shape) {
            (Presence::Optional, &Shape::Option(shape) | shape) => (Absence::Nothing, shape),
            (Presence::Defaulted, shape @ Shape::Option(_)) => (Absence::Omitted, shape),
            (Presence::Defaulted, shape) => (Absence::Default, shape),
            (Presence::Required | Presence::Flattened, shape) => (Absence::Refused, shape),
        };
        Property {
            name: field.name.into(),
            aliases: texts(field.aliases),
            absence,
            carrier: fields.carrier == Some(at),
            node: self.field(fields, at, shape),
        }
    }

    fn field(&mut self, fields: &'static Fields, at: usize, shape: &'static Shape) -> Node {
        let Field { doc, constraints, evidence, normalized, .. } = fields.list[at];
        let mut node = self.node(shape).described(doc);
        node.constrain(constraints);
        node.rules.extend(sentences(fields, Some(at)));
        if let Some(rule) = evidence {
            let name = |&other: &usize| Text::from(fields.list[other].name);
            node.evidence = Some(Box::new(Evidence {
                states: rule.states.iter().map(name).collect(),
                supports: rule.supports.iter().map(name).collect(),
                source: rule.source.as_ref().map(name),
                normalized,
                otherwise: rule.otherwise,
            }));
        }
        node
    }

    fn enumeration(&mut self, enumeration: &'static Enum) -> Node {
        let (bare, others): (Vec<&Variant>, _) =
            enumeration.variants.iter().partition(|variant| enumeration.is_bare_name(variant));
        let mut branches = Vec::new();
        if !bare.is_empty() {
            let names = bare.iter().map(|it| Name { doc: it.doc.into(), ..name(enumeration, it) });
            let rules = bare.iter().flat_map(|it| it.fields.rules).map(sentence).collect();
            branches.push(Node { rules, ..Kind::Names(names.collect()).into() });
        }
        for variant in others {
            branches.push(self.variant(enumeration, variant).described(variant.doc));
        }
        match <[Node; 1]>::try_from(branches) {
            Ok([only]) => only,
            Err(branches) => Kind::Union(branches).into(),
        }
    }

    fn variant(&mut self, enumeration: &Enum, variant: &'static Variant) -> Node {
        let fields = variant.fields;
        let tag =
            |key| Property::required(key, Kind::Names(vec![name(enumeration, variant)]).into());
        match enumeration.tagging {
            _ if variant.untagged => self.contents(fields),
            Tagging::External => {
                let content = Property::required(variant.name, self.contents(fields));
                Kind::Record(vec![Property { aliases: texts(variant.aliases), ..content }]).into()
            }
            Tagging::Internal { tag: key } => self.record(vec![tag(key)], fields),
            Tagging::Adjacent { tag: key, content } => {
                let mut content = Property::required(content, self.contents(fields));
                if fields.style == Style::Unit {
                    content.absence = Absence::Nothing;
                }
                Kind::Record(vec![tag(key), content]).into()
            }
        }
    }
}

fn integer(range: Integer) -> Node {
    // As on a 64-bit platform, so that a fingerprint is the same on all.
    let (min, max) = match (range.pointer_sized, range.min) {
        (true, ..0) => (i64::MIN.into(), i64::MAX as u128),
        (true, min) => (min, u64::MAX.into()),
        (false, min) => (min, range.max),
    };
    let ends = (Number::Int(min).into(), Number::unsigned(max).into());
    Node::from(Kind::Integer(Some(ends))).with_bounds(range.skips_zero.then_some(Bound::NotZero))
}

fn text(bounds: impl IntoIterator<Item = Bound>) -> Node {
    Node::from(Kind::Text).with_bounds(bounds)
}

fn list_of(item: Node, List { len, is_set, .. }: List) -> Node {
    let bounds = [len.map(Bound::MinLen), len.map(Bound::MaxLen), is_set.then_some(Bound::Unique)];
    Node::from(Kind::List(item.into())).with_bounds(bounds.into_iter().flatten())
}

fn name(enumeration: &Enum, variant: &Variant) -> Name {
    let others = enumeration.tagged().filter(|other| !other.catch_all).flat_map(Variant::names);
    Name {
        name: variant.name.into(),
        aliases: texts(variant.aliases),
        doc: Text::default(),
        catches_all_but: variant.catch_all.then(|| others.map(Text::from).collect()),
        abstain: variant.abstain,
    }
}

/// The rules written on one of the fields, or on none of them.
fn sentences(fields: &Fields, field: Option<usize>) -> impl Iterator<Item = Sentence> {
    fields.rules.iter().filter(move |rule| rule.field == field).map(sentence)
}

fn sentence(rule: &Rule) -> Sentence {
    Sentence { text: rule.sentence.into(), otherwise: rule.otherwise }
}

fn texts(texts: &[&'static str]) -> Vec<Text> {
    texts.iter().copied().map(Text::from).collect()
}
