//! Labels, of which there can only be so many.

use super::Origin;
use crate::shape::Shape;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{PoisonError, RwLock};

/// A name and a value. One whose value is empty is left out.
pub(super) type Label = (&'static str, &'static str);

/// OpenTelemetry's word for a value that is not among those known.
pub(super) const OTHER: &str = "_OTHER";

const MAX_VALUES: usize = 1000;
const MAX_BYTES: usize = 256;

/// The label, with [`OTHER`] for a value that is too long or is one too many for its name.
pub(super) fn bounded(name: &'static str, value: &str) -> Label {
    static KNOWN: RwLock<BTreeMap<&str, BTreeSet<&str>>> = RwLock::new(BTreeMap::new());
    let settled = |values: &BTreeSet<&'static str>| {
        let has_room = values.len() < MAX_VALUES && value.len() <= MAX_BYTES;
        values.get(value).copied().or((!has_room).then_some(OTHER))
    };
    let known = KNOWN.read().unwrap_or_else(PoisonError::into_inner).get(name).and_then(settled);
    let add = || {
        let mut known = KNOWN.write().unwrap_or_else(PoisonError::into_inner);
        let values = known.entry(name).or_default();
        settled(values).unwrap_or_else(|| {
            let value = &*value.to_owned().leak();
            values.insert(value);
            value
        })
    };
    (name, known.unwrap_or_else(add))
}

/// The labels that say which contract it is, and who was asked.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub contract: [Label; 3],
    pub origin: Origin,
}

impl Subject {
    pub fn of(shape: &'static Shape, origin: Origin) -> Self {
        // By address: a shape may have several, but no more than the program has room for.
        static CONTRACTS: RwLock<BTreeMap<usize, [Label; 3]>> = RwLock::new(BTreeMap::new());
        let address = std::ptr::from_ref(shape).addr();
        let known = CONTRACTS.read().unwrap_or_else(PoisonError::into_inner).get(&address).copied();
        let contract = known.unwrap_or_else(|| {
            let (name, version) = shape.title();
            let contract = [
                bounded("llm_contract.name", &name),
                bounded("llm_contract.version", &version.to_string()),
                bounded("llm_contract.fingerprint", &crate::schema::fingerprint(shape).to_string()),
            ];
            CONTRACTS.write().unwrap_or_else(PoisonError::into_inner).insert(address, contract);
            contract
        });
        Subject { contract, origin }
    }

    pub fn and<const N: usize>(self, more: [Label; N]) -> impl Iterator<Item = Label> {
        self.contract.into_iter().chain(self.origin.labels()).chain(more)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_has_only_so_many_values() {
        let values = BTreeSet::from_iter((0..5000).map(|n| bounded("test", &n.to_string()).1));
        assert_eq!(values.len(), MAX_VALUES + 1);
        assert_eq!([bounded("test", "0").1, bounded("test", "4999").1], ["0", OTHER]);
    }
}
