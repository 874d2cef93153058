//! Whether an attribute suits a field's type. The derive sees only names, so it asks in const code.

use super::{
    Body, ConstText, Constraints, Field, Fields, Format, List, Number, Presence, Shape, Style,
};

/// What an attribute needs its field to be.
#[derive(Clone, Copy)]
pub enum Ask {
    Number,
    /// A number whose type has this value.
    Bound(Number),
    Length,
    Text,
    /// A `String`, whose letter case can be mended.
    String,
    List,
    Collection,
}

impl Shape {
    /// `depth` counts the `each(..)` around the constraint. What cannot be seen into is let pass.
    pub const fn suits(&self, ask: Ask, depth: usize) -> bool {
        match (self, ask) {
            (Shape::Any | Shape::Foreign(_), _) => true,
            (Shape::Option(inner), _) => inner.suits(ask, depth),
            (Shape::Named(link), _) => match link.direct() {
                None => true,
                Some(definition) => match definition.body {
                    Body::Struct(Fields { list, carrier: Some(index), .. }) => {
                        list[*index].shape.suits(ask, depth)
                    }
                    _ => false,
                },
            },
            (Shape::List(List { item: inner, .. }) | Shape::Map { value: inner, .. }, _)
                if depth > 0 =>
            {
                inner.suits(ask, depth - 1)
            }
            _ if depth > 0 => false,
            (Shape::Integer(range), Ask::Bound(bound)) => match bound {
                Number::Int(value) => {
                    value >= range.min && (value < 0 || value as u128 <= range.max)
                }
                Number::Large(value) => value <= range.max,
                _ => false,
            },
            (Shape::F32 | Shape::F64 | Shape::Decimal, Ask::Bound(bound)) => bound.is_finite(),
            (Shape::Integer(_) | Shape::F32 | Shape::F64 | Shape::Decimal, Ask::Number) => true,
            (Shape::Text(Some(Format::Date)), _) => false,
            (Shape::Text(None), Ask::String)
            | (Shape::Text(_) | Shape::Char, Ask::Length | Ask::Text) => true,
            (Shape::List(_), Ask::List)
            | (Shape::List(_) | Shape::Map { .. }, Ask::Length | Ask::Collection) => true,
            _ => false,
        }
    }

    /// Whether each value in it can be looked for in a source.
    pub const fn is_findable(&self) -> bool {
        use Format::{Date, Email, Hostname, Ip, Ipv4, Ipv6, Uri, Uuid};
        match self.innermost(true) {
            None
            | Some(Shape::Integer(_) | Shape::F32 | Shape::F64 | Shape::Decimal | Shape::Char) => {
                true
            }
            Some(Shape::Text(format)) => matches!(
                format,
                None | Some(Date | Email | Hostname | Ip | Ipv4 | Ipv6 | Uri | Uuid)
            ),
            Some(_) => false,
        }
    }

    /// Whether it is text, or a list of texts.
    pub const fn is_quote(&self) -> bool {
        matches!(self.innermost(true), None | Some(Shape::Text(None)))
    }

    /// Whether it can be the id of a source, or the key of a map.
    pub const fn is_name(&self) -> bool {
        match self.innermost(false) {
            None | Some(Shape::Integer(_) | Shape::Text(_) | Shape::Char) => true,
            Some(Shape::Named(link)) => {
                match link.direct().expect("`innermost` gives no deferred link").body {
                    Body::Enum(of) => of.is_plain(),
                    Body::Converted(source) => source.is_name(),
                    Body::Struct(_) => false,
                }
            }
            Some(_) => false,
        }
    }

    /// Whether each map in this type, short of other derived types, has keys that JSON can hold.
    pub const fn has_plain_keys(&self) -> bool {
        match self {
            Shape::Option(inner) | Shape::List(List { item: inner, .. }) => inner.has_plain_keys(),
            Shape::Map { key, value } => {
                !matches!(key, Shape::Option(_)) && key.is_name() && value.has_plain_keys()
            }
            _ => true,
        }
    }

    /// Whether its keys can stand among those of another object.
    pub const fn is_record(&self) -> bool {
        match self {
            Shape::Named(link) => match link.direct() {
                None => true,
                Some(definition) => match definition.body {
                    Body::Struct(Fields { style: Style::Newtype, list: [field], .. }) => {
                        field.shape.is_record()
                    }
                    Body::Struct(fields) => matches!(fields.style, Style::Named),
                    Body::Converted(source) => source.is_record(),
                    Body::Enum(_) => false,
                },
            },
            _ => false,
        }
    }

    /// Through options, newtypes and maybe lists. `None` at a link that const code cannot follow.
    const fn innermost(&self, through_lists: bool) -> Option<&Shape> {
        match self {
            Shape::Option(inner) => inner.innermost(through_lists),
            Shape::List(list) if through_lists => list.item.innermost(through_lists),
            Shape::Named(link) => match link.direct() {
                None => None,
                Some(definition) => match definition.body {
                    Body::Struct(Fields { style: Style::Newtype, list: [field], .. }) => {
                        field.shape.innermost(through_lists)
                    }
                    _ => Some(self),
                },
            },
            _ => Some(self),
        }
    }
}

impl Constraints {
    /// Those within so many `each(..)`.
    pub const fn at_depth(&self, depth: usize) -> &Constraints {
        match self.each {
            Some(each) if depth > 0 => each.at_depth(depth - 1),
            _ => self,
        }
    }

    pub const fn bounds_suit(&self, shape: &Shape, depth: usize) -> bool {
        !matches!(self.min, Some(min) if !shape.suits(Ask::Bound(min.value), depth))
            && !matches!(self.max, Some(max) if !shape.suits(Ask::Bound(max.value), depth))
            && !matches!(self.multiple_of, Some(step) if !shape.suits(Ask::Bound(step), depth))
    }

    /// Whether any value lies between the ends of the range, and any length between those of `len`.
    pub const fn leave_room(&self) -> bool {
        let (Some(min), Some(max)) = (self.min, self.max) else {
            return !matches!(self.len, Some(len) if !len.admits(len.min));
        };
        let both = min.inclusive && max.inclusive;
        match (min.value, max.value) {
            (Number::Int(min), Number::Int(max)) => min < max || (both && min == max),
            (min, max) => {
                min.approximate() < max.approximate()
                    || (both && min.approximate() == max.approximate())
            }
        }
    }

    pub const fn step_is_positive(&self) -> bool {
        !matches!(self.multiple_of, Some(step) if step.approximate() <= 0.0)
    }
}

impl Fields {
    /// Panics, at compile time, if flattening brings a key in twice, or one that is the enum's tag.
    pub const fn assert_distinct_keys(&self, owner: &str, tag: Option<&str>) {
        let Some(key) = self.key_shared_with(self, tag) else { return };
        let mut message = ConstText::EMPTY;
        message.push("two keys of `");
        message.push(owner);
        message.push("` are both written `");
        message.push(key);
        message.push("`, once the struct that it holds is merged into it: rename one");
        panic!("{}", message.as_str());
    }

    /// A key of the flattened or tagged `inner` that is `tag`, or stands twice among these fields.
    const fn key_shared_with(&self, inner: &Fields, tag: Option<&str>) -> Option<&'static str> {
        let mut rest = inner.list;
        while let [field, tail @ ..] = rest {
            if let Some(nested) = field.merged_fields(inner) {
                if let Some(key) = self.key_shared_with(nested, tag) {
                    return Some(key);
                }
            } else {
                let mut index = 0;
                while index <= field.aliases.len() {
                    let key = if index == 0 { field.name } else { field.aliases[index - 1] };
                    if self.count_key(key) > 1 || matches!(tag, Some(tag) if same(tag, key)) {
                        return Some(key);
                    }
                    index += 1;
                }
            }
            rest = tail;
        }
        None
    }

    const fn count_key(&self, key: &str) -> usize {
        let (mut count, mut rest) = (0, self.list);
        while let [field, tail @ ..] = rest {
            if let Some(nested) = field.merged_fields(self) {
                count += nested.count_key(key);
            } else {
                count += same(field.name, key) as usize;
                let mut aliases = field.aliases;
                while let [alias, others @ ..] = aliases {
                    count += same(alias, key) as usize;
                    aliases = others;
                }
            }
            rest = tail;
        }
        count
    }
}

impl Field {
    /// The fields that stand in this one's place, if it has no key of its own among `siblings`.
    const fn merged_fields(&self, siblings: &Fields) -> Option<&'static Fields> {
        if !matches!(self.presence, Presence::Flattened)
            && !matches!(siblings.style, Style::Newtype)
        {
            return None;
        }
        let mut shape = self.shape;
        while let Shape::Named(link) = shape {
            let Some(definition) = link.direct() else { break };
            match definition.body {
                Body::Struct(fields) => return Some(fields),
                Body::Converted(source) => shape = source,
                Body::Enum(_) => break,
            }
        }
        Some(&Fields::UNIT)
    }
}

const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([first, a_rest @ ..], [second, b_rest @ ..]) = (a, b) {
        if *first != *second {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}
