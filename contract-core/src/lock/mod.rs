//! A record of contracts as they were, and what has changed since.

mod compare;
mod diff;
mod file;
mod view;

pub use diff::{Breaks, Change, Diff};
pub use file::LockError;

use crate::contract::LlmContract;
use crate::schema::Fingerprint;
use crate::schema::outline::Outline;
use crate::shape::Shape;
use std::collections::BTreeMap;

/// What some contracts were, by name. It displays as the text of a lock file, and parses from it.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Lock {
    contracts: BTreeMap<String, Locked>,
}

#[derive(Debug, Clone, PartialEq)]
struct Locked {
    fingerprint: Fingerprint,
    /// Under the name and version by which the contract goes.
    outline: Outline,
}

impl Lock {
    /// A lock with no contracts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records a contract as it is now, in place of any other of its name.
    #[must_use]
    pub fn with<T: LlmContract>(self) -> Self {
        self.with_shape(T::SHAPE)
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_shape(mut self, shape: &'static Shape) -> Self {
        let (outline, (name, version)) = (Outline::of(shape), shape.title());
        let fingerprint = outline.fingerprint();
        let outline = Outline { name: name.clone().into(), version, ..outline };
        self.contracts.insert(name, Locked { fingerprint, outline });
        self
    }

    /// Takes each contract of a newer lock, and keeps those that only this one has.
    pub fn update(&mut self, newer: &Lock) {
        self.contracts.extend(newer.contracts.clone());
    }

    /// What has changed from this lock to a newer one.
    pub fn diff(&self, newer: &Lock) -> Diff {
        let mut diff = Diff::default();
        for (name, new) in &newer.contracts {
            diff.add(name, self.contracts.get(name), Some(new));
        }
        for (name, old) in &self.contracts {
            if !newer.contracts.contains_key(name) {
                diff.add(name, Some(old), None);
            }
        }
        diff
    }
}
