//! The catalogue of all that can be wrong, each with what its message needs.

use super::{Code, Path, Place, Wanted, Written};
use crate::read::Syntax;
use crate::rules::{ChoiceList, Grounds};
use crate::shape::{Enum, Fields, Format, Rule};
use crate::source::{Doubt, Fact};
use crate::wire::Stop;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) enum Fault {
    NoJson,
    Syntax {
        cause: Syntax,
        place: Place,
    },
    Truncated,
    Ambiguous,
    TooLarge(TooLarge),
    Missing(Wanted),
    UnknownField {
        fields: &'static Fields,
        stray: Stray,
    },
    UnknownBesideTag {
        tag: &'static str,
        content: &'static str,
    },
    Duplicate,
    Type {
        written: Written,
        wanted: Wanted,
    },
    /// What a foreign type's `Deserialize` said.
    Foreign(String),
    Enum {
        written: Written,
        allowed: Allowed,
    },
    Range {
        written: Written,
        wanted: Wanted,
    },
    Length {
        written: Written,
        wanted: Wanted,
    },
    Pattern {
        written: Written,
        pattern: &'static str,
    },
    Format {
        written: Written,
        format: Format,
    },
    Unique {
        index: usize,
        first: Option<usize>,
    },
    Invariant {
        rule: &'static Rule,
        detail: Option<String>,
    },
    /// What a `TryFrom` said.
    Conversion(String),
    Custom {
        rule: String,
        message: String,
    },
    Evidence(Unproven),
    Abstained,
    NoGrounds(Lack),
    Refused,
    Filtered,
    Provider,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum TooLarge {
    Bytes(usize),
    Depth(usize),
    Rereading,
}

/// What an unknown key is a sign of.
#[derive(Clone, Copy, PartialEq, Hash)]
pub(crate) enum Stray {
    Key,
    /// The answer is inside it.
    Wrapper,
    SchemaEchoed,
}

#[derive(Clone)]
pub(crate) enum Allowed {
    Variants(&'static Enum),
    Fixed(&'static [&'static str]),
    Given(Arc<ChoiceList>),
    /// The names of the tools on offer.
    Tools(Arc<[&'static str]>),
}

/// How evidence failed. Those with `grounds` search them for a suggestion, once one is asked for.
#[derive(Clone)]
pub(crate) enum Unproven {
    NoQuote,
    Blank,
    OneWord(Written),
    NotFound { written: Written, fact: Fact<'static>, source_id: Option<String>, grounds: Grounds },
    NotStated(Written),
    UnknownSource { written: Written, grounds: Grounds },
    Repeated { written: Written, places: usize },
    Doubt(Doubt),
    Unfindable,
}

/// What a check needed and did not have.
#[derive(Clone, Copy)]
pub(crate) enum Lack {
    Source,
    NamedSource,
    List(&'static str),
    Value {
        rule: &'static Rule,
        name: &'static str,
    },
    /// The JSON from which a converted or foreign value was read.
    Json,
    /// Sole ownership of a value that is to be normalised.
    Ownership,
    /// A pattern within the size limit of the `regex` crate.
    Regex,
    /// A review record of this contract.
    Contract,
    /// A place in the reply for the review record's correction with this index.
    Place(usize),
}

impl Fault {
    /// `None` if the response may be read as an answer.
    pub fn of_stop(stop: Stop) -> Option<Fault> {
        match stop {
            Stop::Complete => None,
            Stop::Truncated => Some(Fault::Truncated),
            Stop::Refused => Some(Fault::Refused),
            Stop::Filtered => Some(Fault::Filtered),
            Stop::Failed => Some(Fault::Provider),
        }
    }

    pub fn code(&self) -> Code {
        match self {
            Fault::NoJson => Code::NoJson,
            Fault::Syntax { .. } => Code::Syntax,
            Fault::Truncated => Code::Truncated,
            Fault::Ambiguous => Code::Ambiguous,
            Fault::TooLarge(_) => Code::TooLarge,
            Fault::Missing(_) => Code::Missing,
            Fault::UnknownField { .. } | Fault::UnknownBesideTag { .. } => Code::UnknownField,
            Fault::Duplicate => Code::Duplicate,
            Fault::Foreign(said) if tells_of_range(said) => Code::Range,
            Fault::Type { .. } | Fault::Foreign(_) => Code::Type,
            Fault::Enum { .. } => Code::Enum,
            Fault::Range { .. } => Code::Range,
            Fault::Length { .. } => Code::Length,
            Fault::Pattern { .. } => Code::Pattern,
            Fault::Format { .. } => Code::Format,
            Fault::Unique { .. } => Code::Unique,
            Fault::Invariant { .. } | Fault::Conversion(_) | Fault::Custom { .. } => {
                Code::Invariant
            }
            Fault::Evidence(_) => Code::Evidence,
            Fault::Abstained => Code::Abstained,
            Fault::NoGrounds(_) => Code::NoGrounds,
            Fault::Refused => Code::Refused,
            Fault::Filtered => Code::Filtered,
            Fault::Provider => Code::Provider,
        }
    }

    pub fn rule(&self) -> Option<&str> {
        match self {
            Fault::Invariant { rule, .. } | Fault::NoGrounds(Lack::Value { rule, .. }) => {
                Some(rule.id)
            }
            Fault::Custom { rule, .. } => Some(rule),
            _ => None,
        }
    }

    /// Equal for the same fault at the same `site` of different items.
    pub fn kind(&self, site: u64) -> u64 {
        let mut hasher = DefaultHasher::new();
        (site, discriminant(self), self.rule()).hash(&mut hasher);
        match self {
            Fault::UnknownField { stray, .. } => stray.hash(&mut hasher),
            Fault::Evidence(why) => discriminant(why).hash(&mut hasher),
            _ => {}
        }
        hasher.finish()
    }
}

/// Whether serde says that a whole number is too large for its type. It has only words for that.
fn tells_of_range(said: &str) -> bool {
    let float =
        said.strip_prefix("invalid type: floating point `").and_then(|it| it.split_once('`'));
    let is_huge = |(number, _): (&str, _)| number.parse::<f64>().is_ok_and(|it| it.abs() > 9e18);
    said.starts_with("invalid value: integer") || float.is_some_and(is_huge)
}

impl Unproven {
    /// The id under which the evidence at a path is waived.
    pub fn waiver(path: &Path) -> String {
        format!("evidence:{}", path.with_keys())
    }
}
