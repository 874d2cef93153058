//! Keeps the tables of the manual equal to the one in the code.

use super::Dialect;
use super::dialect::{Abilities, AnyJson, Optional, Patterns, Recursion, UNLIMITED};
use crate::shape::Format;

type Row = (&'static str, fn(&Abilities) -> String);

const WORDS: &str = "words";

const CONSTRAINTS: &[Row] = &[
    ("`range` on an integer", |it| sent(it.integer_bounds)),
    ("`range` on a float or decimal", |it| sent(it.float_bounds)),
    ("`gt`, or an excluded end", |it| match (it.exclusive_bounds, it.float_bounds) {
        (true, false) => "integers".into(),
        (is_sent, _) => sent(is_sent),
    }),
    ("`multiple_of`", |it| sent(it.multiple_of)),
    ("`len` of a string", |it| up_to(it.length)),
    ("least `len` of a list", |it| up_to(it.min_items)),
    ("greatest `len` of a list", |it| up_to(it.max_items)),
    ("`pattern`", |it| match it.patterns {
        Patterns::All => sent(true),
        Patterns::Common(count) => format!("common, counts to {count}"),
        Patterns::Grammar => "grammar".into(),
        Patterns::Ignored => sent(false),
    }),
    ("`format`", |it| {
        let all = Dialect::Standard.abilities().formats.iter();
        let (ours, others): (Vec<Format>, _) = all.partition(|format| it.formats.contains(format));
        let (lead, listed) =
            if others.len() < ours.len() { ("all but ", others) } else { ("", ours) };
        let names: Vec<_> = listed.iter().filter_map(|format| format.keyword()).collect();
        if names.is_empty() { sent(true) } else { format!("{lead}{}", names.join(", ")) }
    }),
    ("two of `pattern`, `format` and `len`", |it| {
        either(it.combines_string_rules, "as above", "one")
    }),
    ("enum values with `\"` or a line break", |it| sent(it.escapes_in_enums)),
    ("`unique`, sets, `NonZero` of a signed type", |it| sent(it.validates)),
];

const FORMS: &[Row] = &[
    ("root that is not a struct with named fields", |it| either(it.validates, "bare", "wrapped")),
    ("`Option` or defaulted field", |it| match it.optional {
        Optional::AbsentOrNull => "absent or null".into(),
        Optional::Null => "null".into(),
        Optional::Budgeted => "null, then absent".into(),
    }),
    ("map with plain `String` keys", |it| either(it.maps, "object", "entries")),
    ("any other map", |it| either(it.validates, "object", "entries")),
    ("tuple", |it| either(it.tuples, "list", "object")),
    ("`serde_json::Value`", |it| either(it.any_json == AnyJson::Refused, "unfit", "yes")),
    ("recursive type", |it| match it.recursion {
        Recursion::Free => "yes".into(),
        Recursion::ThroughOptional => "through an optional key".into(),
        Recursion::Refused => "unfit".into(),
    }),
];

const LIMITS: &[Row] = &[
    ("levels of objects", |it| limit(it.max_depth)),
    ("properties", |it| limit(it.limits.properties)),
    ("enum values", |it| limit(it.limits.enum_values)),
    ("characters of names and enum values", |it| limit(it.limits.characters)),
    ("characters of one long enum", |it| match it.long_enum.values {
        UNLIMITED => String::new(),
        values => format!("{}, if over {values} values", it.long_enum.characters),
    }),
    ("unions in a request", |it| limit(it.limits.unions)),
    ("optional properties in a request", |it| limit(it.limits.optional)),
];

fn either(condition: bool, yes: &str, no: &str) -> String {
    if condition { yes } else { no }.into()
}

fn sent(is_sent: bool) -> String {
    either(is_sent, "yes", WORDS)
}

fn up_to(largest: Option<usize>) -> String {
    match largest {
        None | Some(UNLIMITED) => sent(largest.is_some()),
        Some(largest) => format!("to {largest}"),
    }
}

fn limit(limit: usize) -> String {
    if limit == UNLIMITED { String::new() } else { limit.to_string() }
}

fn table(rows: &[Row]) -> String {
    let line = |head: &str, cell: &dyn Fn(Dialect) -> String| {
        let cells: Vec<_> = Dialect::ALL.iter().copied().map(cell).collect();
        format!("| {head} | {} |\n", cells.join(" | "))
    };
    let head = [line("", &|dialect| format!("`{dialect:?}`")), line("---", &|_| "---".into())];
    let body = rows.iter().map(|(name, cell)| line(name, &|dialect| cell(dialect.abilities())));
    head.into_iter().chain(body).collect()
}

#[test]
fn the_manual_shows_the_table_in_the_code() {
    let page = include_str!("../../../docs/dialects.md").replace('\r', "");
    let tables = [CONSTRAINTS, FORMS, LIMITS].map(table);
    let is_current = tables.iter().all(|table| page.contains(&format!("\n{table}\n")));
    assert!(is_current, "docs/dialects.md should have these tables:\n\n{}", tables.join("\n"));
}
