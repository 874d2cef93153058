//! Whether a type's tree has something in it, so that work for it can be left out where it has not.

use super::{Body, Definition, Fields, List, Shape};

#[derive(Clone, Copy)]
pub(crate) enum Concern {
    Evidence,
    Normalize,
    /// Anything beyond the shape: constraints, rules, abstention, and the two above.
    Checks,
    /// A converted or foreign value, whose JSON is gone once it is read.
    Opaque,
}

impl Shape {
    pub(crate) fn holds(&self, concern: Concern) -> bool {
        self.definitions().iter().any(|definition| concern.in_definition(definition))
    }

    /// For const code. True also of a tree that is too large to go through, or recursive.
    pub(crate) const fn may_hold(&self, concern: Concern) -> bool {
        concern.in_tree(self, 16, &mut 400)
    }
}

impl Concern {
    const fn in_tree(self, shape: &Shape, depth_left: u8, steps_left: &mut u32) -> bool {
        if depth_left == 0 || *steps_left == 0 {
            return true;
        }
        *steps_left -= 1;
        let depth_left = depth_left - 1;
        match shape {
            Shape::Option(inner) | Shape::List(List { item: inner, .. }) => {
                self.in_tree(inner, depth_left, steps_left)
            }
            Shape::Map { key, value } => {
                self.in_tree(key, depth_left, steps_left)
                    || self.in_tree(value, depth_left, steps_left)
            }
            Shape::Tuple(fields) => self.below(fields, depth_left, steps_left),
            Shape::Named(link) => {
                let Some(definition) = link.direct() else { return true };
                let mut found = self.in_definition(definition);
                let mut index = 0;
                while let (false, Some(fields)) = (found, definition.contents_at(index)) {
                    found = self.below(fields, depth_left, steps_left);
                    index += 1;
                }
                found
                    || matches!(definition.body, Body::Converted(source) if self.in_tree(source, depth_left, steps_left))
            }
            Shape::Foreign(_) => matches!(self, Concern::Opaque),
            _ => false,
        }
    }

    const fn below(self, fields: &Fields, depth_left: u8, steps_left: &mut u32) -> bool {
        let mut rest = fields.list;
        while let [field, tail @ ..] = rest {
            if self.in_tree(field.shape, depth_left, steps_left) {
                return true;
            }
            rest = tail;
        }
        false
    }

    /// In the type itself, whatever is in the types of its fields.
    const fn in_definition(self, definition: &Definition) -> bool {
        let (mut evidence, mut normalize, mut other) = (false, false, !definition.rules.is_empty());
        let mut index = 0;
        while let Some(fields) = definition.contents_at(index) {
            other |= !fields.rules.is_empty();
            other |=
                matches!(definition.body, Body::Enum(of) if of.variants[index].abstain.is_some());
            let mut rest = fields.list;
            while let [field, tail @ ..] = rest {
                evidence |= field.evidence.is_some();
                normalize |= field.normalized;
                other |= !field.constraints.is_empty();
                rest = tail;
            }
            index += 1;
        }
        match self {
            Concern::Evidence => evidence,
            Concern::Normalize => normalize,
            Concern::Opaque => matches!(definition.body, Body::Converted(_)),
            Concern::Checks => evidence || normalize || other,
        }
    }
}
