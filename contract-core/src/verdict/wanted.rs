//! What is allowed at a place, in words.

use super::written::{Counted, Quoted};
use crate::shape::{
    Body, Choices, Constraints, Enum, Fields, Integer, Len, Limit, Number, Shape, Style, Tagging,
    Variant,
};
use crate::walk::At;
use std::fmt::{self, Display, Formatter};

/// The most names that one list in a message shows.
const NAMES_SHOWN: usize = 20;

/// The kind of value that a reader was looking for.
#[derive(Clone, Copy)]
pub(crate) enum Expected {
    Shape(&'static Shape),
    Fields(&'static Fields),
    Enum(&'static Enum),
    /// The name of a variant, as the value of a tag.
    Names(&'static Enum),
    /// An externally tagged variant that has contents.
    Variant(&'static Variant),
    /// A list or a map.
    Collection,
}

#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    pub expected: Expected,
    pub constraints: &'static Constraints,
    pub nullable: bool,
}

impl Expected {
    pub fn wanted(self) -> Wanted {
        Wanted { expected: self, constraints: &Constraints::NONE, nullable: false }
    }

    /// With what the field there adds.
    pub fn wanted_at(self, at: &At<'_>) -> Wanted {
        Wanted { expected: self, constraints: at.constraints().0, nullable: at.is_nullable() }
    }

    /// Sees through derived types and options.
    pub fn resolved(self) -> Expected {
        let Expected::Shape(shape) = self else { return self };
        match shape.unwrapped() {
            Shape::Option(inner) => Expected::Shape(inner).resolved(),
            Shape::Tuple(fields) => Expected::Fields(fields),
            Shape::Named(link) => match link.get().body {
                Body::Struct(fields) => Expected::Fields(fields),
                Body::Enum(of) => Expected::Enum(of),
                Body::Converted(source) => Expected::Shape(source).resolved(),
            },
            shape => Expected::Shape(shape),
        }
    }
}

impl Wanted {
    /// `with_type_range` adds the limits of a number's type, which matter only once they are passed.
    pub fn write(&self, f: &mut Formatter<'_>, with_type_range: bool) -> fmt::Result {
        match self.expected.resolved() {
            Expected::Shape(shape) => self.write_shape(f, shape, with_type_range)?,
            Expected::Fields(fields) => write_fields(f, fields)?,
            Expected::Enum(of) => write_enum(f, of)?,
            Expected::Names(of) => write!(f, "one of {}", Names(variant_names(of)))?,
            Expected::Variant(variant) => write_keyed(f, variant)?,
            Expected::Collection => write_len(f, "", self.constraints.len, "item")?,
        }
        if self.nullable { f.write_str(", or null") } else { Ok(()) }
    }

    fn write_shape(
        &self,
        f: &mut Formatter<'_>,
        shape: &Shape,
        with_type_range: bool,
    ) -> fmt::Result {
        let constraints = self.constraints;
        match shape {
            Shape::Null => f.write_str("null"),
            Shape::Bool => f.write_str("true or false"),
            Shape::Integer(range) => {
                let has_bounds = constraints.min.is_some() || constraints.max.is_some();
                let own = |value, shown: bool| {
                    (with_type_range && shown).then_some(Limit { value, inclusive: true })
                };
                let min = constraints
                    .min
                    .or(own(Number::Int(range.min), range.min != Integer::ANY.min || !has_bounds));
                let max = constraints.max.or(own(
                    Number::unsigned(range.max),
                    range.max != Integer::ANY.max || !has_bounds,
                ));
                f.write_str(if range.skips_zero { "a non-zero integer" } else { "an integer" })?;
                write_range(f, min, max, constraints.multiple_of)
            }
            Shape::F32 | Shape::F64 | Shape::Decimal => {
                let is_unbounded = constraints.min.is_none()
                    && constraints.max.is_none()
                    && constraints.multiple_of.is_none();
                f.write_str(match shape {
                    _ if !with_type_range || !is_unbounded => "a number",
                    Shape::F32 => "a number no larger in size than 3.4e38",
                    Shape::F64 => "a finite number, no larger in size than 1.7e308",
                    _ => "a finite number of at most 28 digits",
                })?;
                write_range(f, constraints.min, constraints.max, constraints.multiple_of)
            }
            Shape::Char => f.write_str("a string of one character"),
            Shape::Text(format) => match (format.or(constraints.format), constraints.choices) {
                (_, Some(Choices::Fixed(values))) => {
                    write!(f, "one of {}", Names(values.iter().copied()))
                }
                (format, _) => {
                    f.write_str(format.map_or("a string", |format| format.in_words()))?;
                    write_len(f, " of ", constraints.len, "character")
                }
            },
            Shape::List(list) => {
                f.write_str("a list")?;
                write_len(
                    f,
                    " of ",
                    list.len.map(|len| Len { min: len, max: Some(len) }).or(constraints.len),
                    "item",
                )
            }
            Shape::Map { .. } => f.write_str("an object"),
            _ => f.write_str("a JSON value"),
        }
    }
}

impl Display for Wanted {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, false)
    }
}

fn write_range(
    f: &mut Formatter<'_>,
    min: Option<Limit>,
    max: Option<Limit>,
    step: Option<Number>,
) -> fmt::Result {
    if let (
        Some(Limit { value: min, inclusive: true }),
        Some(Limit { value: max, inclusive: true }),
    ) = (min, max)
    {
        write!(f, " from {min} to {max}")?;
    } else {
        if let Some(Limit { value, inclusive }) = min {
            write!(f, " that is {} {value}", if inclusive { "at least" } else { "greater than" })?;
        }
        if let Some(Limit { value, inclusive }) = max {
            let joint = if min.is_some() { "and" } else { "that is" };
            write!(f, " {joint} {} {value}", if inclusive { "at most" } else { "less than" })?;
        }
    }
    step.map_or(Ok(()), |step| write!(f, ", a multiple of {step}"))
}

fn write_len(
    f: &mut Formatter<'_>,
    lead: &str,
    len: Option<Len>,
    unit: &'static str,
) -> fmt::Result {
    match len {
        None => Ok(()),
        Some(Len { min, max: None }) => write!(f, "{lead}at least {}", Counted(min, unit)),
        Some(Len { min, max: Some(max) }) if min == max => {
            write!(f, "{lead}exactly {}", Counted(max, unit))
        }
        Some(Len { min: 0, max: Some(max) }) => write!(f, "{lead}at most {}", Counted(max, unit)),
        Some(Len { min, max: Some(max) }) => write!(f, "{lead}{min} to {}", Counted(max, unit)),
    }
}

fn write_fields(f: &mut Formatter<'_>, fields: &'static Fields) -> fmt::Result {
    match (fields.style, fields.list) {
        (Style::Unit, _) => f.write_str("null"),
        (Style::Tuple, list) => write!(f, "a list of exactly {}", Counted(list.len(), "item")),
        (Style::Newtype, [field]) => match Expected::Shape(field.shape).resolved() {
            // One level is enough, and an enum may hold itself.
            Expected::Enum(of) if !of.is_plain() => f.write_str("a value in one of its own forms"),
            expected => Wanted { constraints: field.constraints, ..expected.wanted() }.fmt(f),
        },
        (_, []) => f.write_str("an empty object"),
        _ => write!(f, "an object with the keys {}", Names(keys(fields).into_iter())),
    }
}

fn write_keyed(f: &mut Formatter<'_>, variant: &Variant) -> fmt::Result {
    write!(f, "an object whose one key {} holds ", Quoted::short(variant.name))?;
    write_fields(f, variant.fields)
}

fn write_enum(f: &mut Formatter<'_>, of: &'static Enum) -> fmt::Result {
    let names = |units: bool| {
        let variants =
            of.tagged().filter(move |variant| (variant.fields.style == Style::Unit) == units);
        Some(Names(variants.map(|variant| variant.name)))
            .filter(|names| names.0.clone().next().is_some())
    };
    let mut forms = match of.tagging {
        _ if of.tagged().next().is_none() => Vec::new(),
        Tagging::External => {
            let keyed =
                names(false).map(|names| format!("an object whose one key is one of {names}"));
            names(true).map(|names| format!("one of {names}")).into_iter().chain(keyed).collect()
        }
        Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } => {
            vec![format!(
                "an object whose {} is one of {}",
                Quoted::short(tag),
                Names(variant_names(of))
            )]
        }
    };
    let untagged = of.variants.iter().filter(|variant| variant.untagged);
    forms.extend(untagged.map(|variant| Expected::Fields(variant.fields).wanted().to_string()));
    f.write_str(&forms.join("; or "))
}

pub(super) fn variant_names(of: &'static Enum) -> impl Iterator<Item = &'static str> + Clone {
    of.tagged().map(|variant| variant.name)
}

pub(super) fn keys(fields: &Fields) -> Vec<&'static str> {
    let mut names = Vec::new();
    fields.find(&mut |field| (names.push(field.name), false).1);
    names
}

/// Names in quotes, as many as are worth reading.
pub(super) struct Names<I>(pub I);

impl<'n, I: Iterator<Item = &'n str> + Clone> Display for Names<I> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut names = self.0.clone();
        for (position, name) in names.by_ref().take(NAMES_SHOWN).enumerate() {
            write!(f, "{}{}", if position == 0 { "" } else { ", " }, Quoted::short(name))?;
        }
        match names.count() {
            0 => Ok(()),
            more => write!(f, " and {more} more"),
        }
    }
}
