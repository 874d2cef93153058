//! A value as compact JSON, spelt the same for values that are equal as JSON.

use super::{At, Node, Step, Visit, Visitor};
use crate::shape::Number;
use std::fmt::Write;

/// Fields in declaration order, maps and sets sorted, decimals as strings.
pub struct Canonical {
    pub json: String,
    /// False if null stands in for a converted or foreign value.
    pub complete: bool,
}

pub fn canonical(value: &dyn Visit) -> Canonical {
    let mut writer = Writer { json: String::new(), open: Vec::new(), complete: true };
    value.accept(&mut writer, &At::root());
    Canonical { json: writer.json, complete: writer.complete }
}

struct Writer {
    json: String,
    open: Vec<Container>,
    complete: bool,
}

enum Container {
    List,
    Object,
    /// Its keys stand among those of the object around it.
    Merged,
    /// Where each member starts, to sort them by.
    Unordered {
        keyed: bool,
        starts: Vec<usize>,
    },
}

impl Writer {
    fn begin_member(&mut self, at: &At<'_>) {
        if !self.open.is_empty() && !self.json.ends_with(['[', '{']) {
            self.json.push(',');
        }
        let keyed = match self.open.last_mut() {
            None | Some(Container::List) => false,
            Some(Container::Object | Container::Merged) => true,
            Some(Container::Unordered { keyed, starts }) => {
                starts.push(self.json.len());
                *keyed
            }
        };
        if let Some(at) = at.ancestry().find(|at| keyed && !at.stays_in_place()) {
            match at.step {
                Step::Key(key) | Step::Name(key) => self.string(key),
                _ => self.string(at.field().map_or("", |field| field.name)),
            }
            self.json.push(':');
        }
    }

    fn string(&mut self, text: &str) {
        self.json.push_str(&serde_json::to_string(text).unwrap_or_default());
    }

    fn open(&mut self, bracket: char, container: Container) {
        self.json.push(bracket);
        self.open.push(container);
    }

    fn sort(&mut self, starts: &[usize]) {
        let Some(&first) = starts.first() else { return };
        let ends = starts[1..].iter().map(|next| next - 1).chain([self.json.len()]);
        let mut members: Vec<_> =
            starts.iter().zip(ends).map(|(&start, end)| &self.json[start..end]).collect();
        members.sort_unstable();
        let sorted = members.join(",");
        self.json.replace_range(first.., &sorted);
    }
}

impl Visitor<'_> for Writer {
    fn node(&mut self, at: &At<'_>, node: Node<'_>) {
        let mut in_place = at.ancestry().take_while(|at| at.stays_in_place());
        if in_place.any(|at| at.is_flattened() || matches!(at.step, Step::Tag { .. })) {
            match node {
                Node::Object => self.open.push(Container::Merged),
                _ => self.complete = false,
            }
            return;
        }
        self.begin_member(at);
        match node {
            Node::Null => self.json.push_str("null"),
            Node::Bool(value) => self.json.push_str(if value { "true" } else { "false" }),
            Node::Number(number) if !matches!(number, Number::Decimal { .. }) => {
                _ = write!(self.json, "{number}")
            }
            Node::Number(_) | Node::Text(_) | Node::Date(_) | Node::Variant(_) => {
                self.string(&node.as_text().unwrap_or_default());
            }
            Node::List(_) => self.open('[', Container::List),
            Node::Object => self.open('{', Container::Object),
            Node::Set(_) => {
                self.open('[', Container::Unordered { keyed: false, starts: Vec::new() })
            }
            Node::Map(_) => {
                self.open('{', Container::Unordered { keyed: true, starts: Vec::new() })
            }
            Node::Opaque(_) => {
                self.json.push_str("null");
                self.complete = false;
            }
        }
    }

    fn close(&mut self) {
        match self.open.pop() {
            Some(Container::List) => self.json.push(']'),
            Some(Container::Object) => self.json.push('}'),
            Some(Container::Unordered { keyed, starts }) => {
                self.sort(&starts);
                self.json.push(if keyed { '}' } else { ']' });
            }
            Some(Container::Merged) | None => {}
        }
    }
}
