//! A call as JSON. A foreign or converted value has no canonical form, so what was written for it stands in.

use crate::shape::{Concern, Presence, Style, Variant};
use crate::walk::{At, Node, Step, Visit, Visitor, canonical, visit_items};
use crate::{Grounds, read};
use serde_json::Value;

pub(super) struct Arguments<'w> {
    pub tool: &'static Variant,
    pub text: &'w str,
    pub grounds: &'w Grounds,
}

impl Arguments<'_> {
    /// The canonical JSON of a value that was read from these arguments.
    pub fn json_of(&self, value: &dyn Visit) -> String {
        let wire = canonical(value);
        if wire.complete {
            return wire.json;
        }
        let Some(written) = read::written_arguments(self.tool, self.text, self.grounds) else {
            return self.text.into();
        };
        let filled = canonical(&Filled { value, written: &written });
        // A flattened value has no place of its own.
        if filled.complete { filled.json } else { canonical(&written).json }
    }
}

struct Filled<'v> {
    value: &'v dyn Visit,
    written: &'v Value,
}

impl Visit for Filled<'_> {
    fn as_node(&self) -> Node<'_> {
        self.value.as_node()
    }

    fn accept(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
        self.value.accept(&mut Filling { visitor, written: self.written, skipped: 0 }, at);
    }
}

struct Filling<'v, 'g> {
    visitor: &'v mut dyn Visitor<'g>,
    written: &'v Value,
    /// How many containers are open within one that was replaced, itself included.
    skipped: usize,
}

impl<'g> Visitor<'g> for Filling<'_, 'g> {
    fn node(&mut self, at: &At<'_>, node: Node<'_>) {
        let opens = matches!(node, Node::List(_) | Node::Set(_) | Node::Map(_) | Node::Object);
        if self.skipped == 0 {
            match is_lost(at, &node).then(|| value_at(self.written, at)).flatten() {
                None => return self.visitor.node(at, node),
                Some(Value::Array(items)) if matches!(node, Node::Set(_)) => {
                    let items = Vec::from_iter(items.iter().map(|item| item as &dyn Visit));
                    visit_items(node, &items, self.visitor, at)
                }
                Some(value) => value.accept(self.visitor, at),
            }
        }
        self.skipped += usize::from(opens);
    }

    fn close(&mut self) {
        match self.skipped {
            0 => self.visitor.close(),
            _ => self.skipped -= 1,
        }
    }
}

/// Whether the value is opaque, or holds such values in an order that may not be the written one.
fn is_lost(at: &At<'_>, node: &Node<'_>) -> bool {
    let holds_opaque =
        || at.ancestry().find_map(At::field).is_some_and(|it| it.shape.holds(Concern::Opaque));
    match node {
        Node::Opaque(_) => true,
        Node::Set(_) | Node::Map(_) => holds_opaque(),
        Node::List(_) => at.constraints().1 && holds_opaque(),
        _ => false,
    }
}

fn value_at<'w>(arguments: &'w Value, at: &At<'_>) -> Option<&'w Value> {
    // The steps before the first field are the enum's tagging, which arguments do not have.
    if at.ancestry().all(|at| at.field().is_none()) {
        return Some(arguments);
    }
    let owner = value_at(arguments, at.owner())?;
    match at.step {
        _ if at.stays_in_place() => Some(owner),
        Step::Key(key) | Step::Name(key) => owner.get(key),
        Step::Field(fields) if fields.style == Style::Named || owner.is_object() => {
            let field = at.field()?;
            let member = owner.as_object()?.iter().find(|(key, _)| field.answers_to(key));
            let absent = (field.presence != Presence::Required).then_some(&Value::Null);
            member.map(|(_, value)| value).or(absent)
        }
        _ => owner.get(at.index),
    }
}
