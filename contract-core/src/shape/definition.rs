//! What the derive records of a struct or an enum.

use super::{Action, Constraints, EvidenceRule, Link, Literal, NameIndex, Rule, Shape};

/// A derived type.
#[derive(Debug)]
pub struct Definition {
    /// `#[contract(name)]`, else serde's name for the type, without generic arguments.
    pub name: &'static str,
    /// The Rust path. With `line` and `parameters` it identifies the type in const code.
    pub path: &'static str,
    pub line: u32,
    /// The shapes of the type's generic arguments.
    pub parameters: &'static [&'static Shape],
    /// `core::any::type_name`, which tells instances of a generic type apart at run time.
    pub type_name: fn() -> &'static str,
    pub doc: &'static str,
    pub version: u32,
    pub body: Body,
    /// The rules written on an enum or a converted type. A struct's are with its [`Fields`].
    pub rules: &'static [Rule],
}

#[derive(Debug)]
pub enum Body {
    Struct(&'static Fields),
    Enum(&'static Enum),
    /// `#[serde(from)]` or `#[serde(try_from)]`: read as this other shape.
    Converted(&'static Shape),
}

/// The contents of a struct, a variant or a tuple. Skipped fields are left out.
#[derive(Debug)]
pub struct Fields {
    pub style: Style,
    pub list: &'static [Field],
    /// The rules written on the struct or variant, and on its fields.
    pub rules: &'static [Rule],
    /// The field to which constraints on the whole pass: `value` of `Cited`, or a newtype's one field.
    pub carrier: Option<usize>,
    pub index: NameIndex,
    /// From this field on, all may be left out.
    pub optional_from: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Named,
    Tuple,
    /// One field that stands for the whole, `#[serde(transparent)]` included.
    Newtype,
    Unit,
}

#[derive(Debug)]
pub struct Field {
    /// The name on the wire; the position, in a tuple.
    pub name: &'static str,
    pub key: Literal,
    pub aliases: &'static [&'static str],
    pub doc: &'static str,
    pub shape: &'static Shape,
    pub presence: Presence,
    pub constraints: &'static Constraints,
    pub evidence: Option<&'static EvidenceRule>,
    pub normalized: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    /// The key must be there, though an `Option` may be null.
    Required,
    /// An `Option`, which may be absent or null.
    Optional,
    /// Takes its default when absent, and also when null unless it is an `Option`.
    Defaulted,
    /// Has no key: the keys of its struct stand among this one's.
    Flattened,
}

impl Presence {
    pub const fn optional_if(is_optional: bool) -> Self {
        if is_optional { Presence::Optional } else { Presence::Required }
    }
}

#[derive(Debug)]
pub struct Enum {
    pub tagging: Tagging,
    /// Skipped variants are left out.
    pub variants: &'static [Variant],
    pub index: NameIndex,
}

#[derive(Debug, Clone, Copy)]
pub enum Tagging {
    External,
    Internal { tag: &'static str },
    Adjacent { tag: &'static str, content: &'static str },
}

#[derive(Debug)]
pub struct Variant {
    pub name: &'static str,
    pub literal: Literal,
    pub aliases: &'static [&'static str],
    pub doc: &'static str,
    pub fields: &'static Fields,
    /// Told by its shape alone, once no tagged variant fits. True of all in an untagged enum.
    pub untagged: bool,
    /// `#[serde(other)]`.
    pub catch_all: bool,
    /// Where the reply goes if this variant is an honest "I don't know".
    pub abstain: Option<Action>,
    /// As a tool, it has no side effects.
    pub read_only: bool,
    /// As a tool, it runs only once a person has approved the call.
    pub approval: bool,
}

impl Definition {
    pub fn type_name(&self) -> &'static str {
        (self.type_name)()
    }

    /// Whether constraints on it pass to a value within, so that its schema differs with each use.
    pub const fn is_wrapper(&self) -> bool {
        match self.body {
            Body::Struct(fields) => {
                fields.carrier.is_some() || matches!(fields.style, Style::Newtype | Style::Unit)
            }
            Body::Enum(_) => false,
            Body::Converted(_) => true,
        }
    }

    /// The contents of the struct, or of the variant with this index.
    pub const fn contents_at(&self, index: usize) -> Option<&'static Fields> {
        match self.body {
            Body::Struct(fields) if index == 0 => Some(fields),
            Body::Enum(Enum { variants, .. }) if index < variants.len() => {
                Some(variants[index].fields)
            }
            _ => None,
        }
    }

    pub fn contents(&self) -> impl Iterator<Item = &'static Fields> {
        (0..).map_while(|index| self.contents_at(index))
    }

    pub fn fields(&self) -> impl Iterator<Item = &'static Field> {
        self.contents().flat_map(|fields| fields.list)
    }

    /// The rules of the type, its variants and its fields.
    pub fn all_rules(&self) -> impl Iterator<Item = &'static Rule> {
        self.rules.iter().chain(self.contents().flat_map(|fields| fields.rules))
    }
}

/// Past the first 64, names are found by trying each.
macro_rules! index_names {
    ($named:ident, $literal:ident) => {{
        let (mut heads, mut count) = ([0; 64], 0);
        while count < $named.len() && count < heads.len() {
            heads[count] = $named[count].$literal.head($named[count].name);
            count += 1;
        }
        NameIndex::new(heads.split_at(count).0)
    }};
}

impl Fields {
    pub const UNIT: Fields = Fields {
        style: Style::Unit,
        list: &[],
        rules: &[],
        carrier: None,
        index: NameIndex::EMPTY,
        optional_from: 0,
    };

    pub const fn new(style: Style, list: &'static [Field]) -> Self {
        let mut needed = list;
        while let [rest @ .., Field { presence: Presence::Optional | Presence::Defaulted, .. }] =
            needed
        {
            needed = rest;
        }
        let index = index_names!(list, key);
        Fields { style, list, rules: &[], carrier: None, index, optional_from: needed.len() }
    }

    /// The first field with a key of its own that passes the test, those of flattened structs included.
    pub fn find(&self, test: &mut dyn FnMut(&'static Field) -> bool) -> Option<&'static Field> {
        self.list.iter().find_map(|field| match field.presence {
            Presence::Flattened => field.shape.record()?.find(test),
            _ => test(field).then_some(field),
        })
    }
}

impl Field {
    /// A required field with nothing else said of it.
    pub const fn new(name: &'static str, shape: &'static Shape) -> Self {
        Field {
            name,
            key: Literal::key(name),
            aliases: &[],
            doc: "",
            shape,
            presence: Presence::Required,
            constraints: &Constraints::NONE,
            evidence: None,
            normalized: false,
        }
    }

    /// With no key of its own.
    pub const fn flattened(self) -> Self {
        Field { key: Literal::NEVER, presence: Presence::Flattened, ..self }
    }

    pub fn answers_to(&self, key: &str) -> bool {
        self.presence != Presence::Flattened && (self.name == key || self.aliases.contains(&key))
    }
}

impl Enum {
    pub const fn new(tagging: Tagging, variants: &'static [Variant]) -> Self {
        Enum { tagging, variants, index: index_names!(variants, literal) }
    }

    /// Whether every value is a bare name.
    pub const fn is_plain(&self) -> bool {
        let mut rest = self.variants;
        while let [variant, tail @ ..] = rest {
            if !self.is_bare_name(variant) {
                return false;
            }
            rest = tail;
        }
        matches!(self.tagging, Tagging::External)
    }

    /// Whether this variant's value is its name alone.
    pub const fn is_bare_name(&self, variant: &Variant) -> bool {
        !variant.untagged
            && matches!((self.tagging, variant.fields.style), (Tagging::External, Style::Unit))
    }

    pub fn tagged(&self) -> impl Iterator<Item = &'static Variant> + Clone + use<> {
        self.variants.iter().filter(|variant| !variant.untagged)
    }
}

impl Variant {
    /// A tagged variant with nothing else said of it.
    pub const fn new(name: &'static str, fields: &'static Fields) -> Self {
        Variant {
            name,
            literal: Literal::string(name),
            aliases: &[],
            doc: "",
            fields,
            untagged: false,
            catch_all: false,
            abstain: None,
            read_only: false,
            approval: false,
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.aliases.iter().copied())
    }
}

impl Shape {
    pub const fn named(definition: &'static Definition) -> Self {
        Shape::Named(Link::new(definition))
    }
}
