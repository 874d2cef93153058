//! Descriptions, constraints and rules as a model reads them, in a schema or in instructions.

use super::Lists;
use super::outline::{Bound, Evidence, Kind, Node};
use crate::shape::Action;
use std::borrow::Cow;

/// Whole sentences about one value.
pub(super) type Notes<'a> = Vec<Cow<'a, str>>;

pub(super) const NULL_IS_DEFAULT: &str = "Null takes the default.";

/// How to give no value, where that is allowed.
#[derive(Clone, Copy)]
pub(super) enum Blank {
    Never,
    Null,
    Absent,
}

/// Adds all that a model may know of a node, apart from its type and its bounds.
pub(super) fn describe<'a>(node: &'a Node, blank: Blank, notes: &mut Notes<'a>) {
    for doc in &node.docs {
        if !notes.contains(doc) {
            notes.push(Cow::Borrowed(doc));
        }
    }
    if let Kind::Names(names) = &node.kind {
        let documented = names.iter().filter(|name| !name.doc.is_empty());
        notes.extend(documented.map(|name| format!("{}: {}", quoted(&name.name), name.doc).into()));
    }
    if let Some(evidence) = node.evidence.as_ref().filter(|it| it.otherwise == Action::Retry) {
        notes.push(grounding(evidence, node, blank).into());
    }
    for rule in node.rules.iter().filter(|rule| rule.otherwise == Action::Retry) {
        let stop = if rule.text.ends_with(['.', '!', '?']) { "" } else { "." };
        notes.push(format!("Rule: {}{stop}", rule.text).into());
    }
}

fn grounding(evidence: &Evidence, mut node: &Node, blank: Blank) -> String {
    let mut silence = match blank {
        Blank::Never => None,
        Blank::Null => Some("null"),
        Blank::Absent => Some("left out"),
    };
    while let Kind::Nullable(inner) | Kind::List(inner) = &node.kind {
        silence.get_or_insert(if matches!(node.kind, Kind::List(_)) { "[]" } else { "null" });
        node = inner;
    }
    let has_format = node.bounds.iter().any(|bound| matches!(bound, Bound::Format(_)));
    let is_quote = node.kind == Kind::Text && !has_format;
    let mut words = String::from(if is_quote { "Copied word for word from" } else { "Found in" });
    words += " the source";
    if let Some(id) = &evidence.source {
        words += &format!(" whose id is in {}", quoted(id));
    }
    for (verb, facts) in [("states", &evidence.states), ("supports", &evidence.supports)] {
        if !facts.is_empty() {
            words += &format!("; {verb} {}", listed(facts, " and "));
        }
    }
    if let Some(silence) = silence {
        words += &format!("; {silence} if the source is silent");
    }
    words + "."
}

/// The bounds as one phrase, such as `at least 1, at most 5`.
pub(super) fn bounds(bounds: &[&Bound], kind: &Kind, lists: Lists) -> String {
    let counted = |how: &str, count: usize| {
        let unit = match kind {
            Kind::Text | Kind::Names(_) => "character",
            Kind::Map { .. } | Kind::Record(_) => "key",
            _ => "item",
        };
        format!("{how} {count} {unit}{}", if count == 1 { "" } else { "s" })
    };
    let phrase = |bound: &&Bound| {
        Some(match bound {
            Bound::Min { value, inclusive: true } => format!("at least {value}"),
            Bound::Min { value, inclusive: false } => format!("greater than {value}"),
            Bound::Max { value, inclusive: true } => format!("at most {value}"),
            Bound::Max { value, inclusive: false } => format!("less than {value}"),
            Bound::MultipleOf(step) => format!("a multiple of {step}"),
            Bound::NotZero => "not 0".into(),
            Bound::MinLen(len) if bounds.contains(&&Bound::MaxLen(*len)) => return None,
            Bound::MaxLen(len) if bounds.contains(&&Bound::MinLen(*len)) => {
                counted("exactly", *len)
            }
            Bound::MinLen(len) => counted("at least", *len),
            Bound::MaxLen(len) => counted("at most", *len),
            Bound::Pattern(pattern) => format!("matching /{pattern}/"),
            Bound::Format(format) => format.in_words().into(),
            Bound::OneOf(values) => one_of(values),
            Bound::InList(name) => match lists(name) {
                Some(values @ [_, ..]) => one_of(values),
                _ => format!("a value from the list {}", quoted(name)),
            },
            Bound::Unique => "no two items equal".into(),
            Bound::Other { keyword, json } => format!("{keyword}: {json}"),
        })
    };
    bounds.iter().filter_map(phrase).collect::<Vec<_>>().join(", ")
}

pub(super) fn one_of(values: &[impl AsRef<str>]) -> String {
    format!("one of {}", listed(values, ", "))
}

pub(super) fn sentence(mut phrase: String) -> Cow<'static, str> {
    if let Some(first) = phrase.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    (phrase + ".").into()
}

pub(super) fn listed(values: &[impl AsRef<str>], between: &str) -> String {
    values.iter().map(|value| quoted(value.as_ref())).collect::<Vec<_>>().join(between)
}

/// As a JSON string, so that whatever it holds stays text.
pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
