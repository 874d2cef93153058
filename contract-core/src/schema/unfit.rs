//! Why a contract cannot be sent, in words that const code can put together.

use super::Dialect;
use super::dialect::Recursion;
use crate::shape::ConstText;
use std::fmt;

/// A contract that a dialect has no way to express.
///
/// Its message names the field, the provider's rule and the way out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unfit {
    dialect: Dialect,
    message: String,
}

impl Unfit {
    pub(super) fn new(dialect: Dialect, cause: Cause, place: &str) -> Self {
        Unfit { dialect, message: cause.explain(dialect, place).as_str().to_owned() }
    }

    /// The dialect that was asked for.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }
}

impl fmt::Display for Unfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Unfit {}

/// The rule that is broken, with the count that breaks it.
#[derive(Debug, Clone, Copy)]
pub(super) enum Cause {
    AnyJson,
    NoVariants,
    Recursion,
    Depth(usize),
    Properties(usize),
    EnumValues(usize),
    LongEnum(usize),
    Characters(usize),
    Unions(usize),
    Optional(usize),
    Tools(usize),
    /// A map or tuple that only its own `Deserialize` reads, so that it cannot change form.
    ForeignForm,
    /// This and the next two keep const code from giving an answer.
    Foreign,
    Deferred,
    TooManyTypes,
}

impl Cause {
    pub const fn explain(self, dialect: Dialect, place: &str) -> ConstText {
        let abilities = dialect.abilities();
        let limits = &abilities.limits;
        // `$` is the dialect, `@` the place, and each `#` the next number.
        let (template, numbers): (&str, &[usize]) = match self {
            Cause::AnyJson => (
                "$ has no schema for arbitrary JSON, which `@` holds. \
                 Give it a type of its own, or make it a `String` and parse that yourself",
                &[],
            ),
            Cause::NoVariants => (
                "$ rejects an empty enum, and `@` has no variant that can be read. \
                 Add a variant, or remove the field",
                &[],
            ),
            Cause::Recursion if matches!(abilities.recursion, Recursion::Refused) => (
                "$ rejects recursive schemas: @. \
                 Use a flat list whose items name their parent, or one type for each level",
                &[],
            ),
            Cause::Recursion => (
                "$ rejects recursive schemas unless a key in the cycle may be left out: @. \
                 Make one of these fields an `Option`, or give it `#[serde(default)]`",
                &[],
            ),
            Cause::Depth(found) => (
                "$ allows # levels of nesting, and there are #: @. \
                 Remove a level, for instance with `#[serde(flatten)]`",
                &[abilities.max_depth, found],
            ),
            Cause::Properties(found) => (
                "$ allows # properties in a schema, and `@` has #. Split the contract",
                &[limits.properties, found],
            ),
            Cause::EnumValues(found) => (
                "$ allows # enum values in a schema, and `@` has #. Make the longest a `String` \
                 with `#[enum_closed(from = \"..\")]`, which is told in words when it is too long",
                &[limits.enum_values, found],
            ),
            Cause::LongEnum(found) => (
                "$ allows # characters in an enum of over # values, and `@` has #. \
                 Shorten them, or use a `String` with `#[enum_closed(from = \"..\")]`",
                &[abilities.long_enum.characters, abilities.long_enum.values, found],
            ),
            Cause::Characters(found) => (
                "$ allows # characters of names and enum values in a schema, and `@` has #. \
                 Shorten them, or split the contract",
                &[limits.characters, found],
            ),
            Cause::Unions(found) => (
                "$ allows # unions in a request, and `@` has #. Each use of an enum with data is \
                 one, and so is an `Option` that is required, has a default or is in a list. \
                 Make some of them plain, or split the contract",
                &[limits.unions, found],
            ),
            Cause::Optional(found) => (
                "$ allows # optional and # nullable or union properties in a request, and `@` \
                 needs # in all. Make some `Option` or defaulted fields required, \
                 or split the contract",
                &[limits.optional, limits.unions, found],
            ),
            Cause::Tools(found) => (
                "$ allows # strict tools in a request, and there are #. \
                 Offer a subset, choose in two steps, or use loose definitions",
                &[abilities.max_tools, found],
            ),
            Cause::ForeignForm => (
                "$ has no maps or tuples, and the `#[contract(serde)]` type at `@` holds one. \
                 Derive `LlmContract` for that type, so that it can travel in another form",
                &[],
            ),
            Cause::Foreign => (
                "`fits($)` cannot be proven: the schema of `@`, a `#[contract(serde)]` field, is \
                 known only at run time. Derive `LlmContract` for its type, \
                 or remove `fits` and call `schema` in a test",
                &[],
            ),
            Cause::Deferred => (
                "`fits($)` cannot be proven: `@` is a generic type that may hold itself. \
                 Use a type with no parameters, or remove `fits` and call `schema` in a test",
                &[],
            ),
            Cause::TooManyTypes => (
                "`fits($)` cannot be proven: `@` holds too many types to check while compiling. \
                 Remove `fits` and call `schema` in a test",
                &[],
            ),
        };
        let mut message = ConstText::EMPTY;
        let (mut rest, mut numbers) = (template.as_bytes(), numbers);
        while let [byte, tail @ ..] = rest {
            match (*byte, numbers) {
                (b'$', _) => message.push(abilities.name),
                (b'@', _) => message.push(place),
                (b'#', [number, later @ ..]) if !matches!(tail, [b'[', ..]) => {
                    message.push_number(*number);
                    numbers = later;
                }
                _ => message.push_byte(*byte),
            }
            rest = tail;
        }
        message
    }
}
