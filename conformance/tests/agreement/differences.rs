//! Each way in which the three may differ, as docs/attributes.md lists them.

use crate::judge::Case;
use serde_json::Value;

pub type Difference = fn(&Case) -> bool;

/// Those that any contract has.
pub const GENERAL: [Difference; 3] = [REPAIRED, UNKNOWN_KEY, STRUCT_AS_LIST];

fn serde_alone_accepts(case: &Case) -> bool {
    case.serde && !case.reader && !case.schema
}

fn reader_alone_accepts(case: &Case) -> bool {
    case.reader && !case.serde && !case.schema
}

const REPAIRED: Difference = |case| case.repaired;

const UNKNOWN_KEY: Difference =
    |case| serde_alone_accepts(case) && case.codes.contains(&"unknown_field");

const STRUCT_AS_LIST: Difference =
    |case| serde_alone_accepts(case) && case.codes.contains(&"type") && case.holds(Value::is_array);

/// serde knows no constraints, and drops the repeats in a set.
pub const CONSTRAINT: Difference =
    |case| serde_alone_accepts(case) && case.only("range length pattern format unique enum");

/// A schema can only describe a rule, a conversion or an abstention.
pub const RULE: Difference = |case| !case.reader && case.only("invariant abstained");

/// Where it reads from a buffer, serde takes a variant's number for its tag.
pub const NUMBER_FOR_TAG: Difference = |case| {
    serde_alone_accepts(case) && case.holds(|part| part.get("type").is_some_and(Value::is_u64))
};

/// A name in the wrong letter case is its variant, where serde falls back on another.
pub const CASE_BEFORE_FALLBACK: Difference =
    |case| serde_alone_accepts(case) && case.text.contains("KNOWN");

/// serde drops the tag and its keys as unknown, and so falls back on an untagged variant.
pub const FALLBACK_DROPS_TAG: Difference = |case| {
    serde_alone_accepts(case) && case.holds(|part| part.get("type").and(part.get("y")).is_some())
};

/// A tuple's last values may be left out if they have defaults, and so may an `Option` as content.
pub const LEFT_OUT: Difference = |case| {
    let is_short = |part: &Value| part.as_array().is_some_and(|items| items.len() == 2);
    case.reader
        && case.serde
        && case.same
        && (case.text == r#"{"t":"Maybe"}"# || case.holds(is_short))
};

/// `{"Unit": null}` for `"Unit"`, and `"content": null` beside the tag of a unit variant.
pub const UNIT_WITH_NULL: Difference =
    |case| case.reader && case.serde && case.same && case.holds(Value::is_null);

pub const NULL_FOR_DEFAULT: Difference =
    |case| case.reader && !case.serde && case.holds(Value::is_null);

pub const MAP_AS_LIST: Difference =
    |case| reader_alone_accepts(case) && case.holds(Value::is_array);

pub const TUPLE_AS_OBJECT: Difference =
    |case| reader_alone_accepts(case) && case.holds(|part| part.get("0").is_some());

/// serde takes a missing `Option` for null even under `#[contract(required)]`.
pub const REQUIRED: Difference =
    |case| serde_alone_accepts(case) && case.codes.contains(&"missing");

/// A type's own parser takes spellings that the format does not.
pub const LOOSE_PARSER: Difference = |case| serde_alone_accepts(case) && case.only("format type");

/// JSON Schema has no format for a time without an offset.
pub const NO_SUCH_FORMAT: Difference = |case| case.schema && !case.reader && case.only("format");

/// A URL may hold letters that a URI has to escape.
pub const URL_IN_ANY_SCRIPT: Difference =
    |case| case.reader && case.serde && case.same && !case.text.is_ascii();
