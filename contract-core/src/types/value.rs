//! `serde_json::Value`: any JSON.

use crate::contract::Contract;
use crate::read::Reader;
use crate::rules::Checker;
use crate::shape::{Constraints, Number, Shape};
use crate::walk::{At, Node, Visit, Visitor, visit_entries};
use serde_json::Value;

impl Contract for Value {
    const SHAPE: &'static Shape = &Shape::Any;

    fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
        reader.value(at)
    }

    fn node(&self) -> Node<'_> {
        match self {
            Value::Null => Node::Null,
            Value::Bool(value) => Node::Bool(*value),
            Value::Number(number) => Node::Number(
                number
                    .as_i128()
                    .map_or_else(|| Number::F64(number.as_f64().unwrap_or(f64::NAN)), Number::Int),
            ),
            Value::String(text) => text.node(),
            Value::Array(items) => items.node(),
            Value::Object(members) => Node::Map(members.len()),
        }
    }

    fn visit(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
        match self {
            Value::Array(items) => items.visit(visitor, at),
            Value::Object(members) => {
                let entries: Vec<_> = members
                    .iter()
                    .map(|(key, value)| (key as &dyn Visit, value as &dyn Visit))
                    .collect();
                visit_entries(&entries, visitor, at);
            }
            _ => visitor.node(at, self.node()),
        }
    }

    fn meets(&self, constraints: &'static Constraints, checker: &mut Checker<'_>, at: &At<'_>) {
        match self {
            Value::Array(items) => items.meets(constraints, checker, at),
            Value::Object(members) => checker.entries_meet(members.iter(), constraints, at),
            _ => checker.node_meets(&self.node(), constraints, at),
        }
    }
}
