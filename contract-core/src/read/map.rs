//! Maps, as an object or as a list of entries.

use super::cursor::Reader;
use crate::contract::Contract;
use crate::shape::{ENTRY_KEYS, Field, Fields, Shape, Style};
use crate::verdict::{Expected, Fault};
use crate::walk::{At, Step};
use std::borrow::Cow;

impl<'a> Reader<'a> {
    /// `insert` says whether the key was new.
    pub(crate) fn map<K: Contract, V: Contract>(
        &mut self,
        shape: &'static Shape,
        at: &At<'_>,
        mut insert: impl FnMut(K, V) -> bool,
    ) -> Option<()> {
        let listed = match self.peek() {
            b'{' => false,
            b'[' => true,
            _ => {
                self.wrong_type(at, Expected::Shape(shape));
                return None;
            }
        };
        self.enter();
        let (mut count, mut whole) = (0, true);
        while self.more(count == 0, if listed { b']' } else { b'}' }) {
            self.peek();
            let start = self.pos;
            let (name, entry) =
                if listed { self.listed_entry(count, at) } else { self.keyed_entry(count, at)? };
            whole &= entry.is_some();
            if entry.is_some_and(|(key, value)| !insert(key, value)) {
                self.misfit::<()>(start, &at.child(Step::Key(&name)), &|| Fault::Duplicate);
                whole = false;
            }
            count += 1;
        }
        whole.then_some(())
    }

    fn keyed_entry<K: Contract, V: Contract>(
        &mut self,
        index: usize,
        at: &At<'_>,
    ) -> Option<(Cow<'a, str>, Option<(K, V)>)> {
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
    ) -> (Cow<'a, str>, Option<(K, V)>) {
        let fields = const {
            &Fields::new(
                Style::Named,
                const { &[Field::new(ENTRY_KEYS[0], K::SHAPE), Field::new(ENTRY_KEYS[1], V::SHAPE)] },
            )
        };
        let mut item = at.child(Step::Item);
        let (mut name, mut key, mut value) = (Cow::Borrowed(""), None, None);
        if let Some(mut entry) = self.object::<1>(fields, item.select(index)) {
            while let Some(field) = entry.next(self) {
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
