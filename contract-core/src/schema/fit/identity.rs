//! Telling types apart in const code, which can compare neither pointers nor `TypeId`s.

use super::MAX_TYPES;
use crate::shape::{Definition, Shape};

const SLOTS: usize = 2 * MAX_TYPES;

/// A hash table that numbers types in the order met. The walk stops before it is half full.
pub(super) struct Numbering {
    slots: [Option<(&'static Definition, usize)>; SLOTS],
    len: usize,
}

impl Numbering {
    pub const fn new() -> Self {
        Numbering { slots: [None; SLOTS], len: 0 }
    }

    pub const fn number(&mut self, definition: &'static Definition) -> usize {
        // The types that one macro defines share a line.
        let (mut at, mut rest) = (definition.line as usize % SLOTS, definition.name.as_bytes());
        while let [byte, tail @ ..] = rest {
            (at, rest) = ((at * 167 + *byte as usize * 13) % SLOTS, tail);
        }
        while let Some((known, number)) = self.slots[at] {
            if same_type(known, definition) {
                return number;
            }
            at = (at + 1) % SLOTS;
        }
        self.slots[at] = Some((definition, self.len));
        self.len += 1;
        self.len - 1
    }
}

const fn same_type(a: &Definition, b: &Definition) -> bool {
    if a.line != b.line || !same_text(a.path, b.path) {
        return false;
    }
    let mut rest = (a.parameters, b.parameters);
    while let ([a, a_tail @ ..], [b, b_tail @ ..]) = rest {
        if !same_shape(a, b) {
            return false;
        }
        rest = (a_tail, b_tail);
    }
    true
}

const fn same_shape(a: &Shape, b: &Shape) -> bool {
    match (a, b) {
        (Shape::Option(a), Shape::Option(b)) => same_shape(a, b),
        (Shape::List(a), Shape::List(b)) => same_shape(a.item, b.item),
        (Shape::Map { key, value }, Shape::Map { key: other_key, value: other_value }) => {
            same_shape(key, other_key) && same_shape(value, other_value)
        }
        (Shape::Tuple(a), Shape::Tuple(b)) => {
            let mut rest = (a.list, b.list);
            while let ([a, a_tail @ ..], [b, b_tail @ ..]) = rest
                && same_shape(a.shape, b.shape)
            {
                rest = (a_tail, b_tail);
            }
            matches!(rest, ([], []))
        }
        (Shape::Named(a), Shape::Named(b)) => match (a.direct(), b.direct()) {
            (Some(a), Some(b)) => same_type(a, b),
            (a, b) => a.is_none() && b.is_none(),
        },
        (Shape::Integer(a), Shape::Integer(b)) => a.min == b.min && a.max == b.max,
        (Shape::Text(Some(a)), Shape::Text(Some(b))) => *a as u8 == *b as u8,
        (Shape::Text(None), Shape::Text(None))
        | (Shape::Any, Shape::Any)
        | (Shape::Null, Shape::Null)
        | (Shape::Bool, Shape::Bool)
        | (Shape::F32, Shape::F32)
        | (Shape::F64, Shape::F64)
        | (Shape::Decimal, Shape::Decimal)
        | (Shape::Char, Shape::Char)
        | (Shape::Foreign(_), Shape::Foreign(_)) => true,
        _ => false,
    }
}

const fn same_text(a: &str, b: &str) -> bool {
    let mut rest = (a.as_bytes(), b.as_bytes());
    while let ([a, a_tail @ ..], [b, b_tail @ ..]) = rest
        && *a == *b
    {
        rest = (a_tail, b_tail);
    }
    matches!(rest, ([], []))
}
