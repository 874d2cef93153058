//! Whether an attribute suits a field's type. The derive sees only names, so it asks in const code.

use super::{Body, Constraints, Definition, Field, Fields, Format, List, Number, Shape, Style};

/// In a `const`, a compile error with this message unless the condition holds.
#[track_caller]
pub const fn require(condition: bool, message: &str) {
    assert!(condition, "{}", message);
}

/// What a `normalize` function gives.
#[diagnostic::on_unimplemented(
    message = "a `normalize` function must return nothing, and this one returns `{Self}`",
    label = "write it as `fn(&mut T)`, and change the value in place"
)]
pub trait Nothing {}

#[diagnostic::do_not_recommend]
impl Nothing for () {}

#[inline]
pub fn returns_nothing(_: impl Nothing) {}

/// What a constraint needs its value to be.
#[derive(Clone, Copy)]
pub enum Ask {
    Number,
    Length,
    Text,
    List,
    Collection,
}

/// What a generic type can be given that it cannot work with.
#[derive(Clone, Copy)]
pub enum Flaw {
    /// A map's key that JSON cannot write.
    Key,
    /// A value under `#[evidence]` or `states` that cannot be found in text.
    Citation,
}

impl Shape {
    /// The shape that constraints within so many `each(..)` apply to. `Any`, which lets all pass,
    /// where it cannot be seen or there is none.
    pub const fn at_depth(&self, depth: usize) -> &Shape {
        match self {
            Shape::Option(inner) => inner.at_depth(depth),
            Shape::Named(link) if link.hides_carrier() => &Shape::Any,
            Shape::Named(link) => match link.direct() {
                Some(Definition {
                    body: Body::Struct(Fields { list, carrier: Some(index), .. }),
                    ..
                }) => list[*index].shape.at_depth(depth),
                _ if depth == 0 => self,
                _ => &Shape::Any,
            },
            _ if depth == 0 => self,
            Shape::List(List { item: inner, .. }) | Shape::Map { value: inner, .. } => {
                inner.at_depth(depth - 1)
            }
            _ => &Shape::Any,
        }
    }

    pub const fn suits(&self, ask: Ask) -> bool {
        match (self, ask) {
            (Shape::Text(Some(Format::Date)), _) => false,
            (Shape::Any | Shape::Foreign(_), _)
            | (Shape::Integer(_) | Shape::F32 | Shape::F64 | Shape::Decimal, Ask::Number)
            | (Shape::Text(_) | Shape::Char, Ask::Length | Ask::Text)
            | (Shape::List(_), Ask::List)
            | (Shape::List(_) | Shape::Map { .. }, Ask::Length | Ask::Collection) => true,
            _ => false,
        }
    }

    /// Whether the constraint would have been right inside `each(..)`.
    pub const fn items_suit(&self, ask: Ask) -> bool {
        self.suits(Ask::Collection)
            && !matches!(ask, Ask::List | Ask::Collection)
            && self.at_depth(1).suits(ask)
    }

    /// False only of a number type that has no such value.
    pub const fn holds_bound(&self, bound: Number) -> bool {
        match (self, bound) {
            (Shape::Integer(range), Number::Int(value)) => {
                // `gt = 0` is natural on a `NonZero`.
                (value >= range.min || value == 0) && (value < 0 || value as u128 <= range.max)
            }
            (Shape::Integer(range), Number::Large(value)) => value <= range.max,
            (Shape::Integer(_), _) => false,
            (Shape::F32, _) => (bound.approximate() as f32).is_finite(),
            _ => bound.is_finite(),
        }
    }

    /// Whether it is a `String`, whose letter case can be mended, or a list of them.
    pub const fn takes_choices(&self) -> bool {
        let text = self.at_depth(self.is_list() as usize);
        matches!(text, Shape::Text(None) | Shape::Any | Shape::Foreign(_))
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

    /// Whether it can be the id of a source.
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

    /// Looks into generic types alone: any other derived type answers for itself.
    pub const fn is_free_of(&self, flaw: Flaw) -> bool {
        match self {
            Shape::Option(inner) | Shape::List(List { item: inner, .. }) => inner.is_free_of(flaw),
            Shape::Tuple(fields) => fields.are_free_of(flaw),
            Shape::Map { key, value } => {
                (!matches!(flaw, Flaw::Key) || key.is_key()) && value.is_free_of(flaw)
            }
            Shape::Named(link) => {
                let Some(definition) = link.direct() else { return true };
                let mut index = 0;
                while let ([_, ..], Some(fields)) =
                    (definition.parameters, definition.contents_at(index))
                {
                    if !fields.are_free_of(flaw) {
                        return false;
                    }
                    index += 1;
                }
                true
            }
            _ => true,
        }
    }

    /// Whether it can be the key of a map.
    pub(crate) const fn is_key(&self) -> bool {
        !matches!(self, Shape::Option(_)) && self.is_name()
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

    /// Whether any value of the shape lies between the ends of the range.
    pub const fn range_has_room(&self, shape: &Shape) -> bool {
        let (Some(min), Some(max)) = (self.min, self.max) else { return true };
        let left_out = !min.inclusive as u128 + !max.inclusive as u128;
        match (min.value, max.value, shape) {
            (Number::Int(min), Number::Int(max), Shape::Integer(_)) => {
                min <= max && min.abs_diff(max) >= left_out
            }
            (min, max, _) => {
                min.approximate() < max.approximate()
                    || (left_out == 0 && min.approximate() == max.approximate())
            }
        }
    }

    pub const fn len_has_room(&self) -> bool {
        !matches!(self.len, Some(len) if !len.admits(len.min))
    }

    pub const fn step_is_positive(&self) -> bool {
        !matches!(self.multiple_of, Some(step) if step.approximate() <= 0.0)
    }
}

impl Fields {
    const fn are_free_of(&self, flaw: Flaw) -> bool {
        let mut rest = self.list;
        while let [field, tail @ ..] = rest {
            if !field.shape.is_free_of(flaw)
                || (matches!(flaw, Flaw::Citation) && !self.can_cite(field))
            {
                return false;
            }
            rest = tail;
        }
        true
    }

    const fn can_cite(&self, field: &Field) -> bool {
        let Some(rule) = field.evidence else { return true };
        let mut rest = rule.states;
        while let [stated, tail @ ..] = rest {
            if !self.list[*stated].shape.is_findable() {
                return false;
            }
            rest = tail;
        }
        field.shape.is_findable()
    }
}
