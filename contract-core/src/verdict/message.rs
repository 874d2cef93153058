//! The words for each fault: what was written, what is allowed, and any hint at the cure.

use super::wanted::{Names, keys, variant_names};
use super::written::{Counted, Quoted};
use super::{
    Allowed, Expected, Fault, Lack, Place, Segment, Stray, TooLarge, Unproven, Violation, Wanted,
    Written,
};
use crate::read::Syntax;
use crate::rules::Grounds;
use crate::shape::{Fields, Shape, Style};
use crate::source::Fact;
use std::fmt::{self, Display, Formatter};

pub(crate) struct Message<'v> {
    pub violation: &'v Violation,
    /// Without it there is only what is allowed, which is safe to log.
    pub quotes_reply: bool,
}

impl Display for Message<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.violation.fault {
            Fault::NoJson => f.write_str("it holds no JSON answer"),
            Fault::Syntax { cause, place } => self.syntax(f, *cause, place),
            Fault::Truncated => f.write_str(
                "it stops before its end; give all of the JSON, more briefly if need be",
            ),
            Fault::Ambiguous => f.write_str("it holds more than one answer; give exactly one"),
            Fault::TooLarge(TooLarge::Bytes(most)) => {
                write!(f, "the reply is over the limit of {most} bytes")
            }
            Fault::TooLarge(TooLarge::Depth(most)) => {
                write!(f, "the reply is nested over the limit of {most} levels")
            }
            Fault::TooLarge(TooLarge::Rereading) => {
                f.write_str("the reply would have to be read too many times over")
            }
            Fault::Missing(wanted) => write!(f, "is missing; must be {wanted}"),
            Fault::UnknownField { fields, stray } => self.unknown_key(f, fields, *stray),
            Fault::UnknownBesideTag { tag, content } => {
                write!(f, "is not a key here; the keys are {}", Names([*tag, *content].into_iter()))
            }
            Fault::Duplicate => f.write_str("is given more than once; give it once"),
            Fault::Type { written, wanted } => {
                self.wrote(f, written)?;
                write!(f, "must be {wanted}{}", type_hint(written, wanted))
            }
            Fault::Enum { written, allowed } => match allowed {
                Allowed::Variants(of) => self.not_among(f, written, variant_names(of)),
                Allowed::Fixed(values) => self.not_among(f, written, values.iter().copied()),
                Allowed::Tools(names) => {
                    f.write_str("unknown tool; ")?;
                    self.not_among(f, written, names.iter().copied())
                }
                Allowed::Given(list) => {
                    self.not_among(f, written, list.values.iter().map(String::as_str))
                }
            },
            Fault::Range { written, wanted } => {
                self.wrote(f, written)?;
                f.write_str("must be ")?;
                wanted.write(f, true)
            }
            Fault::Length { written, wanted } => {
                self.wrote(f, written)?;
                write!(
                    f,
                    "must {} {wanted}",
                    if let Expected::Collection = wanted.expected { "have" } else { "be" }
                )
            }
            Fault::Pattern { written, pattern } => {
                self.wrote(f, written).and_then(|()| write!(f, "must match /{pattern}/"))
            }
            Fault::Format { written, format } => {
                self.wrote(f, written).and_then(|()| write!(f, "must be {}", format.in_words()))
            }
            Fault::Unique { index, first } => match first {
                Some(first) => {
                    write!(f, "item [{index}] repeats item [{first}]; no two items may be equal")
                }
                None => {
                    write!(f, "item [{index}] repeats an earlier one; no two items may be equal")
                }
            },
            Fault::Invariant { rule, detail } => {
                write!(f, "breaks the rule \"{}\"", rule.sentence)?;
                detail
                    .iter()
                    .filter(|_| self.quotes_reply)
                    .try_for_each(|detail| write!(f, ": {detail}"))
            }
            Fault::Foreign(text)
            | Fault::Conversion(text)
            | Fault::Custom { message: text, .. } => {
                f.write_str(if self.quotes_reply { text } else { "is not a valid value" })
            }
            Fault::Evidence(why) => self.unproven(f, why),
            Fault::Abstained => f.write_str("the model says that it does not know"),
            Fault::NoGrounds(lack) => lack.fmt(f),
            Fault::Refused => f.write_str("the model declined to answer"),
            Fault::Filtered => f.write_str("a content filter stopped the answer"),
            Fault::Provider => f.write_str("the provider did not finish the answer"),
        }
    }
}

impl Message<'_> {
    fn wrote(&self, f: &mut Formatter<'_>, written: &Written) -> fmt::Result {
        if self.quotes_reply { write!(f, "wrote {written}; ") } else { Ok(()) }
    }

    fn syntax(&self, f: &mut Formatter<'_>, cause: Syntax, place: &Place) -> fmt::Result {
        write!(f, "invalid JSON at line {}, column {}", place.line, place.column)?;
        if self.quotes_reply {
            write!(
                f,
                ", between {} and {}",
                Quoted::short(&place.before),
                Quoted::short(&place.after)
            )?;
        }
        f.write_str(match cause {
            Syntax::Value => "; a value must come here: a string in double quotes, a finite number, true, false or null",
            Syntax::Key => "; a key in double quotes must come here",
            Syntax::Colon | Syntax::Comma => {
                let needed = if cause == Syntax::Colon { "a colon" } else { "a comma or a closing bracket" };
                return write!(f, r#"; {needed} must come here. Inside a string, write each double quote as \""#);
            }
            Syntax::Number => "; write a number as plain digits, with no leading zero and a digit on each side of its point",
            Syntax::Escape => r"; this is no escape. Write a backslash that is part of the text as \\",
            Syntax::Mangled => r"; this would be a control character. Write a backslash that is part of the text as \\",
            Syntax::Surrogate => "; this is half of a surrogate pair. Write the character itself",
            Syntax::Control => r"; write a control character as a \u escape, or leave it out",
            Syntax::Encoding => "; what follows is not UTF-8",
            Syntax::Quote => "; put each string between straight double quotes",
            Syntax::Brace => "; keys stand outside the braces. Put one pair of braces around the whole answer",
        })
    }

    fn unknown_key(&self, f: &mut Formatter<'_>, fields: &Fields, stray: Stray) -> fmt::Result {
        let keys = keys(fields);
        f.write_str(match stray {
            Stray::Key => "is not a key here",
            Stray::Wrapper => {
                "wraps the answer; remove this key and put what it holds in its place"
            }
            Stray::SchemaEchoed => {
                "is part of a JSON Schema; give data that fits the schema, not the schema itself"
            }
        })?;
        let suggestion = match self.violation.path().segments().last() {
            Some(Segment::Key(key)) if self.quotes_reply => nearest(key, keys.iter().copied()),
            _ => None,
        };
        match (stray, suggestion) {
            (Stray::Key, Some(name)) => write!(f, ". Did you mean {}?", Quoted::short(name)),
            (Stray::Key, _) if !keys.is_empty() => {
                write!(f, "; the keys are {}", Names(keys.into_iter()))
            }
            _ => Ok(()),
        }
    }

    fn not_among<'n>(
        &self,
        f: &mut Formatter<'_>,
        written: &Written,
        names: impl Iterator<Item = &'n str> + Clone,
    ) -> fmt::Result {
        self.wrote(f, written)?;
        write!(f, "must be one of {}", Names(names.clone()))?;
        let Written::Text { start, .. } = written else { return Ok(()) };
        let suggestion = self.quotes_reply.then(|| nearest(start, names)).flatten();
        suggestion.map_or(Ok(()), |name| write!(f, ". Did you mean {}?", Quoted::short(name)))
    }

    fn unproven(&self, f: &mut Formatter<'_>, why: &Unproven) -> fmt::Result {
        match why {
            Unproven::NoQuote => {
                f.write_str("is empty, but the value beside it needs its quote from the source")
            }
            Unproven::Blank => f.write_str("is blank; must be copied from the source"),
            Unproven::OneWord(written) => {
                self.wrote(f, written).and_then(|()| f.write_str("must quote two words or more"))
            }
            Unproven::NotFound { written, fact, source_id, grounds } => {
                self.wrote(f, written)?;
                f.write_str(if let Fact::Text(_) = fact {
                    "must be copied word for word from the source"
                } else {
                    "must stand in the source"
                })?;
                if self.quotes_reply {
                    suggest(f, fact, source_id.as_deref(), grounds)?;
                }
                Ok(())
            }
            Unproven::NotStated(written) => {
                self.wrote(f, written)?;
                f.write_str("its quote does not state this. Give the value that the source states, and quote where")
            }
            Unproven::UnknownSource { written, grounds } => {
                let ids = grounds.documents().iter().filter_map(|document| document.id.as_deref());
                self.wrote(f, written)?;
                write!(f, "must be the id of the source quoted, one of {}", Names(ids))
            }
            Unproven::Repeated { written, places } => {
                self.wrote(f, written)?;
                write!(
                    f,
                    "this item is repeated more often than the source has it, which is {}",
                    Counted(*places, "time")
                )
            }
            Unproven::Doubt(doubt) => doubt.fmt(f),
            Unproven::Unfindable => f.write_str("is not a value that a source can state"),
        }
    }
}

/// The source that does have a quote, or the passage most like it.
fn suggest(
    f: &mut Formatter<'_>,
    fact: &Fact<'_>,
    source_id: Option<&str>,
    grounds: &Grounds,
) -> fmt::Result {
    let documents = grounds.documents().iter();
    if let Some(named) = source_id {
        let mut holders = documents
            .clone()
            .filter(|it| it.source.find(fact, 0..usize::MAX, grounds.conventions()).is_some());
        if let Some(holder) = holders.find_map(|document| document.id.as_deref()) {
            return write!(
                f,
                " named. It is in {}, not in {}",
                Quoted::short(holder),
                Quoted::short(named)
            );
        }
    }
    let passages = documents
        .filter(|document| source_id.is_none() || document.id.as_deref() == source_id)
        .filter_map(|document| document.source.text().get(document.source.nearest(fact)?));
    let likeness = |passage: &&str| match fact {
        Fact::Text(quote) => (strsim::sorensen_dice(quote, passage) * 1000.0) as u32,
        _ => 0,
    };
    match (passages.max_by_key(likeness), fact) {
        (Some(passage), Fact::Text(quote)) if passage.eq_ignore_ascii_case(quote.trim()) => {
            f.write_str(". There it begins or ends inside a word or a number: quote more of it")
        }
        (Some(passage), _) => write!(f, ". The nearest there is {}", Quoted::long(passage)),
        (None, _) => Ok(()),
    }
}

fn type_hint(written: &Written, wanted: &Wanted) -> &'static str {
    let expected = wanted.expected.resolved();
    let wants_object = matches!(
        expected,
        Expected::Fields(Fields { style: Style::Named, .. }) | Expected::Shape(Shape::Map { .. })
    );
    match (written, expected) {
        (Written::List { of_objects: true }, _) if wants_object => {
            ". Give the one object itself, with no list around it"
        }
        (Written::Text { start, .. }, _) => {
            match (start.trim_ascii_start().bytes().next(), expected) {
                (Some(b'{'), _) if wants_object => {
                    ". Write the object itself, not a string that holds it"
                }
                (Some(b'['), Expected::Shape(Shape::List(_)) | Expected::Fields(_)) => {
                    ". Write the list itself, not a string that holds it"
                }
                (
                    Some(b'-' | b'0'..=b'9'),
                    Expected::Shape(Shape::Integer(_) | Shape::F32 | Shape::F64),
                ) => ". Write the number itself, without quotes, units or separators",
                (_, Expected::Shape(Shape::Bool)) => ", without quotes",
                _ => "",
            }
        }
        _ => "",
    }
}

/// The name that `written` is most likely a slip for.
fn nearest<'n>(written: &str, names: impl Iterator<Item = &'n str>) -> Option<&'n str> {
    fn plain(text: &str) -> impl Iterator<Item = char> {
        text.chars().take(64).filter(|c| c.is_alphanumeric())
    }
    let lower = |text: &str| String::from_iter(plain(text)).to_lowercase();
    let (len, written) = (plain(written).count(), lower(written));
    let is_near = |distance: usize, name: &str| 3 * distance <= len.max(name.chars().count());
    let of_like_length = names.filter(|name| is_near(plain(name).count().abs_diff(len), name));
    let distances = of_like_length.map(|name| (strsim::osa_distance(&written, &lower(name)), name));
    let (distance, name) = distances.min_by_key(|(distance, _)| *distance)?;
    is_near(distance, name).then_some(name)
}

impl Display for Lack {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Lack::Source => f.write_str("evidence needs a source that is not blank: give one with `Grounds::source`"),
            Lack::NamedSource => f.write_str("this evidence needs a source that is not blank: give one with `Grounds::named_source`"),
            Lack::List(name) => write!(f, "the list {name:?} is missing or empty: give it with `Grounds::choices`"),
            Lack::Value { name, .. } => write!(f, "the rule needs a `{name}`: give one with `Grounds::with`"),
            Lack::Json => f.write_str("this check runs on the JSON that the value is converted from: use `from_reply`"),
            Lack::Ownership => f.write_str("`normalize` cannot change a value whose `Arc` is shared"),
            Lack::Contract => f.write_str("the review record is of another contract"),
            Lack::Place(index) => write!(f, "the path of correction [{index}] leads nowhere in the reply"),
            Lack::Regex => f.write_str("the pattern compiles to more than the size limit: lower its counts"),
        }
    }
}
