//! Maps, as an object or as a list of entries.

use super::cursor::Reader;
use crate::contract::Contract;
use crate::shape::{ENTRY_KEYS, Field, Fields, Shape, Style};
use crate::verdict::{Expected, Fault};
use crate::walk::{At, Step};
use std::borrow::Cow;

/// The key as it was written, and the entry if both its halves could be read.
type Entry<'a, K, V> = (Cow<'a, str>, Option<(K, V)>);

impl<'a> Reader<'a> {
    /// `new` is told how many entries there are, since a hash table that grows hashes its keys
    /// again. `insert` says whether the key was new.
    pub(crate) fn map<M, K: Contract, V: Contract>(
        &mut self,
        shape: &'static Shape,
        at: &At<'_>,
        new: impl FnOnce(usize) -> M,
        insert: impl Fn(&mut M, K, V) -> bool,
    ) -> Option<M> {
        let listed = match self.peek() {
            b'{' => false,
            b'[' => true,
            _ => {
                self.wrong_type(at, Expected::Shape(shape));
                return None;
            }
        };
        self.enter();
        let (mut count, mut entries) = (0, Vec::new());
        while self.more(count == 0, if listed { b']' } else { b'}' }) {
            self.peek();
            let (name, entry) =
                if listed { self.listed_entry(count, at) } else { self.keyed_entry(count, at)? };
            entries.extend(entry.map(|entry| (name, entry)));
            count += 1;
        }
        let (mut map, mut whole) = (new(entries.len()), entries.len() == count);
        for (name, (key, value)) in entries {
            if !insert(&mut map, key, value) {
                self.misfit::<()>(self.pos, &at.child(Step::Key(&name)), &|| Fault::Duplicate);
                whole = false;
            }
        }
        whole.then_some(map)
    }

    fn keyed_entry<K: Contract, V: Contract>(
        &mut self,
        index: usize,
        at: &At<'_>,
    ) -> Option<Entry<'a, K, V>> {
        let start = self.pos;
        let name = self.key_name()?;
        let mut at = at.child(Step::Key(&name));
        at.index = index;
        // Once more as its own type, which may be a number or have checks.
        (self.pos, self.key_at) = (start, start);
        let recasing = std::mem::take(&mut self.recasing);
        let key = K::read(self, &at);
        (self.key_at, self.recasing) = (usize::MAX, recasing);
        self.colon()?;
        let entry = key.zip(V::read(self, &at));
        Some((name, entry))
    }

    fn listed_entry<K: Contract, V: Contract>(
        &mut self,
        index: usize,
        at: &At<'_>,
    ) -> Entry<'a, K, V> {
        let fields = const {
            &Fields::new(
                Style::Named,
                const { &[Field::new(ENTRY_KEYS[0], K::SHAPE), Field::new(ENTRY_KEYS[1], V::SHAPE)] },
            )
        };
        let mut item = at.child(Step::Item);
        let (mut name, mut key, mut value) = (Cow::Borrowed(""), None, None);
        if let Some(mut entry) = self.object::<1>(fields, item.select(index)) {
            while let Some(field) = entry.next_by_itself(self) {
                if field == 0 {
                    key = K::read(self, entry.at());
                    name = key
                        .as_ref()
                        .and_then(|key| Some(key.node().as_text()?.into_owned()))
                        .unwrap_or_default()
                        .into();
                } else {
                    // The same path as in an object, so that a path does not depend on the dialect.
                    value = V::read(self, at.child(Step::Key(&name)).select(index));
                }
            }
        }
        (name, key.zip(value))
    }
}
