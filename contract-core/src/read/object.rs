//! The fields of a struct, a variant or a tuple.

use super::cursor::{Read, Reader};
use crate::shape::{Field, Fields, Presence, Style};
use crate::verdict::{Expected, Fault, Stray, Written};
use crate::walk::{At, Step};

/// Hands out the fields of one object in the order written, and reports keys that are unknown,
/// repeated or missing. `WORDS` holds a bit for each field.
pub struct Object<'p, const WORDS: usize> {
    keys: Keys<'p>,
    seen: [u64; WORDS],
}

struct Keys<'p> {
    at: At<'p>,
    fields: &'static Fields,
    /// Models write keys in schema order, so this one is tested first.
    expected: usize,
    first: bool,
    start: usize,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn object<'p, const WORDS: usize>(
        &mut self,
        fields: &'static Fields,
        at: &'p At<'p>,
    ) -> Option<Object<'p, WORDS>> {
        if self.byte() != b'{' && !self.finds_opening(fields, at) {
            return None;
        }
        let start = self.pos;
        self.enter();
        let first = start != self.past_tag.0;
        if !first {
            self.pos = self.pos.max(self.past_tag.1);
        }
        Some(Object {
            keys: Keys { at: at.fields(fields), fields, expected: 0, first, start },
            seen: [0; WORDS],
        })
    }

    #[inline(never)]
    fn finds_opening(&mut self, fields: &'static Fields, at: &At<'_>) -> bool {
        let found = matches!((self.peek(), fields.style), (b'{', _) | (b'[', Style::Tuple));
        if !found {
            self.wrong_type(at, Expected::Fields(fields));
        }
        found
    }

    /// Reads the null that a unit struct, or an untagged unit variant, stands for.
    pub fn unit(&mut self, at: &At<'_>) -> Option<()> {
        if self.null() {
            return Some(());
        }
        self.wrong_type(at, Expected::Fields(&Fields::UNIT));
        None
    }
}

impl<'p, const WORDS: usize> Object<'p, WORDS> {
    /// The field whose value is next. `None` once the object has ended.
    #[inline(always)]
    pub fn next(&mut self, reader: &mut Reader<'_>) -> Option<usize> {
        let keys = &mut self.keys;
        if !reader.more(std::mem::take(&mut keys.first), b'}') {
            return self.finish(reader);
        }
        let expected = keys.expected;
        if let Some(field) = keys.fields.list.get(expected)
            && !is_set(&self.seen, expected)
            && reader.eat_literal(&field.key, field.name)
        {
            return Some(keys.take(expected, &mut self.seen, reader));
        }
        keys.search(&mut self.seen, reader).or_else(|| self.finish(reader))
    }

    /// As [`next`](Self::next), for fields that may also be written as a list.
    #[inline]
    pub fn next_in_tuple(&mut self, reader: &mut Reader<'_>) -> Option<usize> {
        self.keys.next_in_tuple(&mut self.seen, reader)
    }

    #[inline(always)]
    fn finish(&mut self, reader: &mut Reader<'_>) -> Option<usize> {
        let all = |word: usize| {
            u64::MAX.unbounded_shr(
                64_usize.saturating_sub(self.keys.fields.list.len() - 64 * word) as u32
            )
        };
        if (0..WORDS).any(|word| self.seen[word] != all(word)) {
            self.keys.report_missing(&self.seen, reader);
        }
        None
    }

    #[inline(always)]
    pub fn at(&mut self) -> &mut At<'p> {
        &mut self.keys.at
    }

    /// Reads the object once more, for the keys of a flattened struct.
    pub fn flattened<T>(
        &mut self,
        index: usize,
        reader: &mut Reader<'_>,
        read: Read<T>,
    ) -> Option<T> {
        if reader.rewind(self.keys.start) { read(reader, self.keys.at.select(index)) } else { None }
    }
}

#[inline(always)]
fn is_set(bits: &[u64], index: usize) -> bool {
    bits.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
}

impl Keys<'_> {
    #[inline(always)]
    fn take(&mut self, index: usize, seen: &mut [u64], reader: &mut Reader<'_>) -> usize {
        if let Some(word) = seen.get_mut(index / 64) {
            *word |= 1 << (index % 64);
        }
        self.expected = index + 1;
        self.at.index = index;
        reader.skip_blank();
        index
    }

    /// Finds the field of a key that was not the one expected, going past keys that have none.
    #[inline(never)]
    fn search(&mut self, seen: &mut [u64], reader: &mut Reader<'_>) -> Option<usize> {
        let list = self.fields.list;
        loop {
            if let Some(index) = self.eat_unseen(seen, reader) {
                return Some(self.take(index, seen, reader));
            }
            let start = reader.pos;
            let key = reader.key()?;
            match list.iter().position(|field| field.answers_to(&key)) {
                Some(index) if !is_set(seen, index) => return Some(self.take(index, seen, reader)),
                Some(index) => {
                    reader.misfit::<()>(start, self.at.select(index), &|| Fault::Duplicate);
                    reader.skip_value();
                }
                None => self.pass_stranger(&key, start, reader),
            }
            if !reader.more(false, b'}') {
                return None;
            }
        }
    }

    /// Tries the fields not yet seen, from the expected one round: most often a few were left out.
    #[inline(always)]
    fn eat_unseen(&self, seen: &[u64], reader: &mut Reader<'_>) -> Option<usize> {
        let list = self.fields.list;
        let later = self.expected.min(list.len());
        (later..list.len()).chain(0..later).find(|&index| {
            !is_set(seen, index) && reader.eat_literal(&list[index].key, list[index].name)
        })
    }

    /// Moves past a key that is not one of these fields, and reports it unless it is someone else's.
    fn pass_stranger(&self, key: &str, start: usize, reader: &mut Reader<'_>) {
        let owner = self.at.owner();
        let mut sharers = owner.ancestry().take_while(|at| at.stays_in_place());
        let sharer = sharers.find(|at| {
            at.is_flattened() || matches!(at.step, Step::Tag { key: tag, .. } if tag == key)
        });
        let has_field =
            |name: &str| self.fields.find(&mut |field| field.answers_to(name)).is_some();
        if sharer.is_none() && !has_field(key) {
            let wraps =
                reader.attempts == 0 && reader.first_key().is_some_and(|inner| has_field(&inner));
            let stray = match key {
                "properties" | "$schema" | "$defs" => Stray::SchemaEchoed,
                _ if wraps => Stray::Wrapper,
                _ => Stray::Key,
            };
            let fault = || Fault::UnknownField { fields: self.fields, stray };
            reader.misfit::<()>(start, &owner.child(Step::Key(key)), &fault);
        }
        reader.skip_value();
        if let Some(At { step: Step::Tag { key, end }, .. }) = sharer
            && reader.pos != *end
        {
            reader.misfit::<()>(start, &owner.child(Step::Name(key)), &|| Fault::Duplicate);
        }
    }

    fn next_in_tuple(&mut self, seen: &mut [u64], reader: &mut Reader<'_>) -> Option<usize> {
        let first = std::mem::take(&mut self.first);
        if reader.byte_at(self.start) == b'{' {
            let index = if reader.more(first, b'}') { self.search(seen, reader) } else { None };
            if index.is_none() {
                self.report_missing(seen, reader);
            }
            return index;
        }
        let list = self.fields.list;
        let mut count = self.expected;
        while reader.more(count == 0, b']') {
            if count < list.len() {
                return Some(self.take(count, seen, reader));
            }
            reader.skip_value();
            count += 1;
        }
        if list.get(count..).is_none_or(|unwritten| unwritten.iter().any(is_required)) {
            let wanted = Expected::Fields(self.fields).wanted();
            reader.misfit::<()>(reader.pos, self.at.owner(), &|| Fault::Length {
                written: Written::Items(count),
                wanted,
            });
        }
        None
    }

    #[inline(never)]
    fn report_missing(&mut self, seen: &[u64], reader: &mut Reader<'_>) {
        for (index, field) in self.fields.list.iter().enumerate() {
            if !is_set(seen, index) && is_required(field) {
                let at = self.at.select(index);
                reader.misfit::<()>(reader.pos, at, &|| {
                    Fault::Missing(Expected::Shape(field.shape).wanted_at(at))
                });
            }
        }
    }
}

fn is_required(field: &Field) -> bool {
    field.presence == Presence::Required
}
