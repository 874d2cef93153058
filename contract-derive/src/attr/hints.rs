//! What to say of a key that is misspelt, misplaced or malformed.

use crate::errors::suggestion;
use proc_macro2::Span;
use syn::{Error, Ident};

/// Each key that takes something, as it should be written.
const FORMS: &[&str] = &[
    "range = 1..=5",
    "gt = 0",
    "lt = 100",
    "multiple_of = 5",
    "len = 1..=200",
    "pattern = \"^[A-Z]+$\"",
    "format = email",
    "each(len = 1..)",
    "normalize = path::to_function",
    "name = \"..\"",
    "version = 2",
    "crate = path",
    "fits(openai, anthropic)",
    "id = \"..\"",
    "else = review",
    "with(name: Type)",
    "states(field)",
    "supports(field)",
    "source = field",
    "from = \"..\"",
    "try_from = \"..\"",
    "rename = \"..\"",
    "rename_all = \"snake_case\"",
    "rename_all_fields = \"snake_case\"",
    "deserialize = \"..\"",
    "alias = \"..\"",
    "tag = \"..\"",
    "content = \"..\"",
    "default = \"path::to_function\"",
];

/// Words that people bring from other libraries, or from another attribute, and what serves here.
const ELSEWHERE: &[(&str, &str)] = &[
    ("min max ge le minimum maximum", "write `range = 1..=5`, of which either end may be left out"),
    (
        "length min_length max_length min_len max_len min_items max_items",
        "write `len = 1..=200`, of which either end may be left out",
    ),
    ("regex", "write `pattern = \"..\"`"),
    ("email url uri uuid", "write `format = email`, `format = uri` or `format = uuid`"),
    ("inner items", "write `each(..)`"),
    ("description doc", "write a doc comment, which the model reads"),
    (
        "custom validate rule invariant",
        "write `#[invariant(.., \"the rule in words\")]` on its own",
    ),
    ("evidence", "write `#[evidence]` on its own"),
    ("enum_closed one_of choices", "write `#[enum_closed(\"a\", \"b\")]` on its own"),
    ("rename rename_all alias default skip flatten tag untagged", "put it in `#[serde(..)]`"),
];

fn form(key: &Ident) -> Option<&'static str> {
    FORMS.iter().copied().find(|form| form.split([' ', '(']).next().is_some_and(|name| key == name))
}

pub fn malformed(key: &Ident, span: Span) -> Error {
    match form(key) {
        Some(form) => Error::new(span, format!("`{key}` is malformed: write it as `{form}`")),
        None => Error::new(span, format!("`{key}` takes no value: write it alone")),
    }
}

pub fn unknown_key(key: &Ident, place: &str, keys: &[&str]) -> Error {
    let hint = suggestion(&key.to_string(), keys, "the keys are");
    Error::new(key.span(), format!("unknown key `{key}` in {place}; {hint}"))
}

/// For a key of `#[contract]`, which another library may have taught.
pub fn unknown_option(key: &Ident, place: &str, keys: &[&str]) -> Error {
    match ELSEWHERE.iter().find(|(words, _)| words.split(' ').any(|word| key == word)) {
        Some((_, hint)) => {
            Error::new(key.span(), format!("unknown key `{key}` in {place}; {hint}"))
        }
        None => unknown_key(key, place, keys),
    }
}
