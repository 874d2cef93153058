//! Descriptions, constraints and rules as a model reads them, in a schema or in instructions.

use super::outline::{Bound, Evidence, Kind, Node};
use crate::Grounds;
use crate::shape::Action;
use std::borrow::Cow;

/// Whole sentences about one value.
pub(super) type Notes<'a> = Vec<Cow<'a, str>>;

pub(super) const WORD_FOR_WORD: &str = "word for word from the source";
pub(super) const NULL_IS_DEFAULT: &str = "Null takes the default.";

/// How to give no value, where that is allowed.
#[derive(Clone, Copy)]
pub(super) enum Blank {
    Never,
    Null,
    Absent,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Voice {
    /// For a description in a schema, which stands by itself.
    Full,
    /// For instructions, where the type stands beside it and quotes are explained once.
    Terse,
}

/// Adds all that a model may know of a node, apart from its type and its bounds.
pub(super) fn describe<'a>(node: &'a Node, blank: Blank, voice: Voice, notes: &mut Notes<'a>) {
    for doc in &node.docs {
        if !notes.contains(doc) {
            notes.push(Cow::Borrowed(doc));
        }
    }
    if let Kind::Names(names) = &node.kind {
        let documented = names.iter().filter(|name| !name.doc.is_empty());
        notes.extend(documented.map(|name| format!("{}: {}", quoted(&name.name), name.doc).into()));
    }
    notes.extend(grounding(node, blank, voice));
    for rule in node.rules.iter().filter(|rule| rule.otherwise == Action::Retry) {
        let stop = if rule.text.ends_with(['.', '!', '?']) { "" } else { "." };
        notes.push(format!("Rule: {}{stop}", rule.text).into());
    }
}

/// Whether a model is to be told that the value, or each of its items, is a quote.
pub(super) fn is_quote(mut node: &Node) -> bool {
    let is_evidence = told_evidence(node).is_some();
    while let Kind::Nullable(inner) | Kind::List(inner) = &node.kind {
        node = inner;
    }
    let is_respelled = |bound: &Bound| matches!(bound, Bound::Format(_) | Bound::OneOf(_));
    is_evidence && node.kind == Kind::Text && !node.bounds.iter().any(is_respelled)
}

fn told_evidence(node: &Node) -> Option<&Evidence> {
    node.evidence.as_deref().filter(|evidence| evidence.otherwise == Action::Retry)
}

fn grounding(node: &Node, blank: Blank, voice: Voice) -> Option<Cow<'static, str>> {
    let evidence = told_evidence(node)?;
    let origin = match (is_quote(node), voice) {
        (true, Voice::Terse) => None,
        (true, Voice::Full) => Some(format!("copied {WORD_FOR_WORD}")),
        (false, _) => Some("found in the source".into()),
    };
    let source = evidence.source.as_ref().map(|id| format!("{} holds the source's id", quoted(id)));
    let [states, supports] = [("states", &evidence.states), ("supports", &evidence.supports)]
        .map(|(verb, facts)| facts.first().map(|_| format!("{verb} {}", listed(facts, " and "))));
    let silence = match (blank, &node.kind) {
        (Blank::Absent, _) => Some("left out"),
        (Blank::Null, _) | (_, Kind::Nullable(_)) => Some("null"),
        (_, Kind::List(_)) => Some("[]"),
        _ => None,
    };
    let silence = silence.map(|blank| format!("{blank} if the source is silent"));
    let parts: Vec<_> = [origin, source, states, supports, silence].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| sentence(parts.join("; ")))
}

/// The bounds as one phrase, such as `at least 1, at most 5`.
pub(super) fn bounds(bounds: &[&Bound], kind: &Kind, voice: Voice, grounds: &Grounds) -> String {
    let (least, most, character) = match voice {
        Voice::Full => ("at least", "at most", "character"),
        Voice::Terse => ("min", "max", "char"),
    };
    let counted = |how: &str, count: usize| {
        let unit = match kind {
            Kind::Text | Kind::Names(_) => character,
            Kind::Map { .. } | Kind::Record(_) => "key",
            _ => "item",
        };
        format!("{how} {count} {unit}{}", if count == 1 { "" } else { "s" })
    };
    let phrase = |bound: &&Bound| {
        Some(match bound {
            Bound::Min { value, inclusive: true } => format!("{least} {value}"),
            Bound::Min { value, inclusive: false } => format!("greater than {value}"),
            Bound::Max { value, inclusive: true } => format!("{most} {value}"),
            Bound::Max { value, inclusive: false } => format!("less than {value}"),
            Bound::MultipleOf(step) => format!("a multiple of {step}"),
            Bound::NotZero => "not 0".into(),
            Bound::MinLen(len) if bounds.contains(&&Bound::MaxLen(*len)) => return None,
            Bound::MaxLen(len) if bounds.contains(&&Bound::MinLen(*len)) => {
                counted("exactly", *len)
            }
            Bound::MinLen(len) => counted(least, *len),
            Bound::MaxLen(len) => counted(most, *len),
            Bound::Pattern(pattern) => format!("matching /{pattern}/"),
            Bound::Format(format) => match format.in_words().split_once(" as ") {
                Some((_, layout)) if voice == Voice::Terse && layout.starts_with(['Y', 'H']) => {
                    layout.into()
                }
                _ => format.in_words().into(),
            },
            Bound::OneOf(values) => one_of(values),
            Bound::InList(name) => match grounds.list(name) {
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
