//! Goes through two outlines side by side.
//!
//! What takes fewer replies breaks those that are stored, and what takes more breaks consumers.
//! Where it cannot be told which, as of two patterns, a change is said to break both.

mod demands;
mod members;

use super::Breaks;
use super::view::View;
use crate::schema::outline::{Kind, Node, Outline};
use std::collections::HashSet;

type Note<'a> = &'a mut dyn FnMut(&str, String, Breaks);

/// Notes each change with its path, and tells whether there was any.
pub(super) fn outlines(old: &Outline, new: &Outline, note: Note<'_>) -> bool {
    let mut comparison = Comparison { old, new, note, found: false, done: HashSet::new() };
    comparison.nodes("", &old.root, &new.root);
    comparison.found
}

struct Comparison<'a> {
    old: &'a Outline,
    new: &'a Outline,
    note: Note<'a>,
    found: bool,
    /// What is within a type is compared once, at its first place.
    done: HashSet<(*const Kind, *const Kind)>,
}

impl<'a> Comparison<'a> {
    fn note(&mut self, path: &str, description: impl Into<String>, breaks: Breaks) {
        self.found = true;
        (self.note)(path, description.into(), breaks);
    }

    fn nodes(&mut self, path: &str, old: &'a Node, new: &'a Node) {
        self.values(path, &View::of(old, self.old), &View::of(new, self.new));
    }

    fn values(&mut self, path: &str, old: &View<'a>, new: &View<'a>) {
        match (old.nullable, new.nullable) {
            (false, true) => self.note(path, "may now be null", Breaks::Consumers),
            (true, false) => self.note(path, "may no longer be null", Breaks::StoredReplies),
            _ => {}
        }
        self.description(path, &old.docs, &new.docs);
        self.rules(path, &old.rules, &new.rules);
        self.evidence(path, &old.evidence, &new.evidence);
        let is_union = |view: &View<'_>| matches!(view.kind, Kind::Union(_));
        if is_union(old) || is_union(new) {
            if self.done.insert((old.kind, new.kind)) {
                self.branches(path, old.branches(self.old), new.branches(self.new));
            }
            return;
        }
        match retyped(old, new) {
            Some(breaks) => {
                self.note(
                    path,
                    format!("was {}, is now {}", old.in_words(), new.in_words()),
                    breaks,
                );
                if breaks != Breaks::Both {
                    self.bounds(path, old, new, false);
                }
            }
            None => {
                self.bounds(path, old, new, true);
                self.contents(path, old, new);
            }
        }
    }

    fn contents(&mut self, path: &str, old: &View<'a>, new: &View<'a>) {
        if let (Some(old), Some(new)) = (old.names(), new.names()) {
            return self.names(path, &old, &new);
        }
        if !self.done.insert((old.kind, new.kind)) {
            return;
        }
        match (old.kind, new.kind) {
            (Kind::Record(old), Kind::Record(new)) => self.properties(path, old, new),
            (Kind::List(old), Kind::List(new)) => self.nodes(&format!("{path}[]"), old, new),
            (Kind::Tuple { items: old, foreign: was }, Kind::Tuple { items: new, foreign: is }) => {
                self.forms(path, *was, *is);
                for (index, (old, new)) in old.iter().zip(new).enumerate() {
                    self.nodes(&format!("{path}[{index}]"), old, new);
                }
            }
            (
                Kind::Map { key: old_key, value: old, foreign: was },
                Kind::Map { key: new_key, value: new, foreign: is },
            ) => {
                self.forms(path, *was, *is);
                self.nodes(&format!("{path}(keys)"), old_key, new_key);
                self.nodes(&member(path, "*"), old, new);
            }
            _ => {}
        }
    }

    /// A tuple or a map is read from a list or an object, unless it is foreign.
    fn forms(&mut self, path: &str, was_foreign: bool, is_foreign: bool) {
        match (was_foreign, is_foreign) {
            (false, true) => self.note(path, "is now read in one form only", Breaks::StoredReplies),
            (true, false) => self.note(path, "is now read in either form", Breaks::Consumers),
            _ => {}
        }
    }
}

/// Whom a change of type breaks, if there is one.
fn retyped(old: &View<'_>, new: &View<'_>) -> Option<Breaks> {
    let is_same = match (old.kind, new.kind) {
        (Kind::Text | Kind::Names(_), Kind::Text | Kind::Names(_)) => {
            old.names().is_some() == new.names().is_some()
        }
        (Kind::Tuple { items: old, .. }, Kind::Tuple { items: new, .. }) => old.len() == new.len(),
        (old, new) => std::mem::discriminant(old) == std::mem::discriminant(new),
    };
    (!is_same).then(|| Breaks::when(!is_within(old, new), !is_within(new, old)))
}

/// Whether each value of one type is a value of another, different one.
fn is_within(narrow: &View<'_>, wide: &View<'_>) -> bool {
    match (narrow.kind, wide.kind) {
        (_, Kind::Any) | (Kind::Integer(_) | Kind::F32, Kind::F64) => true,
        (Kind::Text | Kind::Names(_), Kind::Text) => wide.names().is_none(),
        _ => false,
    }
}

fn member(path: &str, name: &str) -> String {
    if path.is_empty() { name.into() } else { format!("{path}.{name}") }
}
