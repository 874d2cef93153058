//! Lists, sets and maps.

use crate::contract::Contract;
use crate::read::Reader;
use crate::rules::Checker;
use crate::shape::{Concern, Constraints, List, Shape, require};
use crate::verdict::Fault;
use crate::walk::{At, Counter, Node, Step, Visit, Visitor, visit_entries, visit_items};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};

/// All but `read` and `normalize`, for anything with `iter` and `len`.
macro_rules! items {
    ($node:ident) => {
        fn node(&self) -> Node<'_> {
            Node::$node(self.len())
        }

        #[inline]
        fn count(&self, counter: &mut Counter<'_>, site: usize) {
            counter.each(site, self.iter());
        }

        fn visit(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
            let items: Vec<_> = self.iter().map(|item| item as &dyn Visit).collect();
            visit_items(self.node(), &items, visitor, at);
        }

        #[inline(always)]
        fn meets(&self, constraints: &'static Constraints, checker: &mut Checker<'_>, at: &At<'_>) {
            checker.items_meet(self.iter(), constraints, at);
        }
    };
}

macro_rules! list {
    (impl[$($generics:tt)*] $ty:ty, $len:expr, |$reader:ident, $at:ident| $read:expr) => {
        impl<T: Contract, $($generics)*> Contract for $ty {
            const SHAPE: &'static Shape = &Shape::List(List { item: T::SHAPE, len: $len, is_set: false });

            fn read($reader: &mut Reader<'_>, $at: &At<'_>) -> Option<Self> {
                $read
            }

            fn normalize(&mut self, checker: &mut Checker<'_>, at: &At<'_>) {
                let mut at = at.child(Step::Item);
                self.iter_mut().enumerate().for_each(|(index, item)| item.normalize(checker, at.select(index)));
            }

            items!(List);
        }
    };
}

list!(impl[] Vec<T>, None, |reader, at| reader.list(Self::SHAPE, at));
list!(impl[] VecDeque<T>, None, |reader, at| reader.list(Self::SHAPE, at).map(Self::from));
list!(impl[] Box<[T]>, None, |reader, at| reader.list(Self::SHAPE, at).map(Self::from));
list!(impl[const N: usize] [T; N], Some(N), |reader, at| reader.array(Self::SHAPE, at));

macro_rules! set {
    (impl[$($generics:tt)*] $ty:ty, $node:ident) => {
        impl<$($generics)*> Contract for $ty {
            const SHAPE: &'static Shape = &Shape::List(List { item: T::SHAPE, len: None, is_set: true });

            fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
                let mut set = Self::default();
                fill(reader.list(Self::SHAPE, at)?, |item| set.insert(item), reader.checks()?, at);
                Some(set)
            }

            fn normalize(&mut self, checker: &mut Checker<'_>, at: &At<'_>) {
                if const { T::SHAPE.may_hold(Concern::Normalize) } {
                    let mut items: Vec<T> = std::mem::take(self).into_iter().collect();
                    items.normalize(checker, at);
                    fill(items, |item| self.insert(item), checker, at);
                }
            }

            items!($node);
        }
    };
}

/// An item that a set would drop in silence is a violation.
fn fill<T>(
    items: Vec<T>,
    mut insert: impl FnMut(T) -> bool,
    checker: &mut Checker<'_>,
    at: &At<'_>,
) {
    for (index, item) in items.into_iter().enumerate() {
        if !insert(item) {
            checker.report(at, Fault::Unique { index, first: None });
        }
    }
}

set!(impl[T: Contract + Ord] BTreeSet<T>, Set);
set!(impl[T: Contract + Eq + Hash, S: BuildHasher + Default] HashSet<T, S>, Set);
#[cfg(feature = "indexmap")]
set!(impl[T: Contract + Eq + Hash, S: BuildHasher + Default] indexmap::IndexSet<T, S>, List);

macro_rules! map {
    (impl[$($generics:tt)*] $ty:ty, $new:expr) => {
        impl<V: Contract, $($generics)*> Contract for $ty {
            const SHAPE: &'static Shape = &Shape::Map { key: K::SHAPE, value: V::SHAPE };

            fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
                const { require(K::SHAPE.is_key(), "a map's keys must be strings, integers or an enum of bare names") };
                reader.map(Self::SHAPE, at, $new, |map: &mut Self, key, value| map.insert(key, value).is_none())
            }

            fn node(&self) -> Node<'_> {
                Node::Map(self.len())
            }

            #[inline]
            fn count(&self, counter: &mut Counter<'_>, site: usize) {
                counter.each(site, self.values());
            }

            fn visit(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
                let entries: Vec<_> = self.iter().map(|(key, value)| (key as &dyn Visit, value as &dyn Visit)).collect();
                visit_entries(&entries, visitor, at);
            }

            #[inline(always)]
            fn meets(&self, constraints: &'static Constraints, checker: &mut Checker<'_>, at: &At<'_>) {
                checker.entries_meet(self.iter(), constraints, at);
            }

            fn normalize(&mut self, checker: &mut Checker<'_>, at: &At<'_>) {
                if const { Self::SHAPE.may_hold(Concern::Normalize) } {
                    for (mut key, mut value) in std::mem::take(self) {
                        let name = key.node().as_text().unwrap_or_default().into_owned();
                        let at = at.child(Step::Key(&name));
                        key.normalize(checker, &at);
                        value.normalize(checker, &at);
                        if self.insert(key, value).is_some() {
                            checker.report(&at, Fault::Duplicate);
                        }
                    }
                }
            }
        }
    };
}

map!(impl[K: Contract + Ord] BTreeMap<K, V>, |_| Self::new());
map!(impl[K: Contract + Eq + Hash, S: BuildHasher + Default] HashMap<K, V, S>, |len| Self::with_capacity_and_hasher(len, S::default()));
#[cfg(feature = "indexmap")]
map!(impl[K: Contract + Eq + Hash, S: BuildHasher + Default] indexmap::IndexMap<K, V, S>, |len| Self::with_capacity_and_hasher(len, S::default()));
