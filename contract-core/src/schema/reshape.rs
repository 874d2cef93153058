//! Puts an outline into the forms that a dialect has, all of which the reader takes.

use super::dialect::Abilities;
use super::outline::{Absence, Amount, Bound, Kind, Node, Outline, Property};
use super::{Dialect, Root};
use crate::shape::{ENTRY_KEYS, RESULT_KEY};
use std::mem;

pub(super) struct Reshaped {
    pub outline: Outline,
    /// How many references there are to each type.
    pub uses: Vec<usize>,
}

impl Reshaped {
    pub fn new(root: Root, dialect: Dialect) -> Self {
        let (mut outline, abilities) = (Outline::of_root(root), dialect.abilities());
        if !abilities.validates && !root.is_record() {
            let result = Property::required(RESULT_KEY, outline.root);
            outline.root = Kind::Record(vec![result]).into();
        }
        let mut uses = vec![0; outline.types.len()];
        let types = outline.types.iter_mut().map(|named| &mut named.node);
        for node in types.chain([&mut outline.root]) {
            node.visit(&mut |node| {
                if let Kind::Reference(place) = node.kind {
                    uses[place] += 1;
                }
                state_range(node, abilities);
                if !abilities.validates {
                    change_form(node, abilities);
                }
            });
        }
        Reshaped { outline, uses }
    }

    /// What an error calls it.
    pub fn name(&self) -> &str {
        if self.outline.name.is_empty() { RESULT_KEY } else { &self.outline.name }
    }
}

/// Makes bounds of an integer type's range. A model is told only the ends that it might pass.
fn state_range(node: &mut Node, abilities: &Abilities) {
    let Kind::Integer(range) = &mut node.kind else { return };
    let Some((min, max)) = range.take() else { return };
    let matters = |end: &Amount| match abilities.validates {
        true => end.to_json().is_some(),
        false => end.approximate().abs() <= u16::MAX.into(),
    };
    if matters(&min) {
        node.bound(Bound::Min { value: min, inclusive: true });
    }
    if matters(&max) {
        node.bound(Bound::Max { value: max, inclusive: true });
    }
}

fn change_form(node: &mut Node, abilities: &Abilities) {
    node.kind = match mem::take(&mut node.kind) {
        // No provider holds the keys of an object to a schema, so only plain text stays a key.
        Kind::Map { key, value, foreign: false }
            if !abilities.maps || *key != Kind::Text.into() =>
        {
            node.docs.push("Each key at most once.".into());
            let entry = ENTRY_KEYS.into_iter().zip([*key, *value]);
            let entry = entry.map(|(name, side)| Property::required(name, side)).collect();
            Kind::List(Box::new(Kind::Record(entry).into()))
        }
        Kind::Tuple { items, foreign: false } if !abilities.tuples || items.is_empty() => {
            let numbered = |(at, item): (usize, Node)| Property::required(at.to_string(), item);
            Kind::Record(items.into_iter().enumerate().map(numbered).collect())
        }
        Kind::Record(mut properties) => {
            // A key that can only be null or absent says nothing.
            properties.retain(|key| key.absence == Absence::Refused || key.node.kind != Kind::Null);
            Kind::Record(properties)
        }
        kind => kind,
    };
}
