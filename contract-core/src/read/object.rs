//! The fields of a struct, a variant or a tuple.
//!
//! Models write keys in schema order. So after each value the generated code asks whether the next
//! key [`follows`](Object::follows), which is one compare with a constant, and the books on which
//! keys were seen are kept only when such a run ends.

use super::cursor::{Read, Reader};
use super::keys::{Keys, Part, is_set};
use super::scan::{self, block_at};
use crate::shape::{Fields, Style};
use crate::verdict::Expected;
use crate::walk::At;

/// Hands out the fields of one object in the order written, and reports keys that are unknown,
/// repeated or missing. `WORDS` holds a bit for each field.
pub struct Object<'p, const WORDS: usize> {
    keys: Keys<'p>,
    seen: [u64; WORDS],
    /// The flattened structs whose keys were not side by side, and which were read to the end.
    scattered: [u64; WORDS],
}

impl Reader<'_> {
    #[inline(always)]
    pub fn object<'p, const WORDS: usize>(
        &mut self,
        fields: &'static Fields,
        at: &'p At<'p>,
    ) -> Option<Object<'p, WORDS>> {
        let part = Part::whole(self.pos);
        let mut keys = Keys { at: at.fields(fields), fields, run: None, in_order: true, part };
        if self.byte() == b'{' && self.pos != self.part.object {
            self.enter();
        } else {
            keys.part = self.enter_part(fields, at)?;
            keys.in_order = !keys.part.may_stop;
        }
        Some(Object { keys, seen: [0; WORDS], scattered: [0; WORDS] })
    }

    #[inline(never)]
    fn enter_part(&mut self, fields: &'static Fields, at: &At<'_>) -> Option<Part> {
        if !matches!((self.peek(), fields.style), (b'{', _) | (b'[', Style::Tuple)) {
            self.wrong_type(at, Expected::Fields(fields));
            return None;
        }
        let part = if self.pos == self.part.object { self.part } else { Part::whole(self.pos) };
        self.enter();
        self.pos = self.pos.max(part.from);
        Some(part)
    }

    /// Reads an object that may have no key of its own.
    pub(super) fn empty_object(&mut self, at: &At<'_>) -> Option<()> {
        self.object::<0>(const { &Fields::new(Style::Named, &[]) }, at)?.next_by_itself(self);
        Some(())
    }

    /// Reads the null that a unit struct, or an untagged unit variant, stands for.
    pub fn unit(&mut self, at: &At<'_>) -> Option<()> {
        if self.null() {
            return Some(());
        }
        self.wrong_type(at, Expected::Fields(&Fields::UNIT));
        None
    }

    /// Moves to the value if the text `,"name":` is next with blanks in it, or without its comma.
    #[inline(never)]
    fn eat_spaced<const N: usize>(&mut self, key: &[u8; N], with_comma: bool) -> bool {
        if with_comma && self.byte() != b',' {
            return false;
        }
        let bytes = self.text.as_bytes();
        let start = scan::past_most_blanks(bytes, self.pos + usize::from(with_comma));
        match block_at::<N>(bytes, start).and_then(|text| text.split_last()) {
            Some((b' ', text)) if text == &key[1..] => self.pos = start + N,
            Some((_, text)) if text == &key[1..] => self.pos = start + N - 1,
            _ => return false,
        }
        true
    }
}

impl<'p, const WORDS: usize> Object<'p, WORDS> {
    /// The field whose value comes first. `key` is the text `,"name":` of the first field declared.
    #[inline(always)]
    pub fn first<const N: usize>(
        &mut self,
        reader: &mut Reader<'_>,
        key: &[u8; N],
    ) -> Option<usize> {
        let keys = &mut self.keys;
        let is_tight = |text: &[u8; N]| text[..N - 1] == key[1..] && text[N - 1] != b' ';
        if keys.part.at_key && reader.block().is_some_and(is_tight) {
            reader.pos += N - 1;
        } else if !reader.eat_spaced(key, !keys.part.at_key) {
            return self.search(reader);
        }
        (keys.run, keys.part.at_key) = (Some(0), false);
        Some(0)
    }

    /// Whether this field's value is next, given that the one before it was just read. `key` is its
    /// text `,"name":`.
    #[inline(always)]
    pub fn follows<const N: usize>(
        &mut self,
        reader: &mut Reader<'_>,
        index: usize,
        key: &[u8; N],
    ) -> bool {
        let follows =
            reader.eat(key) || (reader.block() != Some(b",\"") && reader.eat_spaced(key, true));
        if follows {
            self.keys.at.index = index;
        }
        follows
    }

    /// The field whose value is next. `None` once the object has ended.
    #[inline(always)]
    pub fn next(&mut self, reader: &mut Reader<'_>) -> Option<usize> {
        let keys = &self.keys;
        if keys.in_order && keys.at.index + 1 >= keys.fields.optional_from {
            let close = reader.past_blanks(reader.pos);
            if reader.byte_at(close) == b'}' {
                (reader.pos, reader.depth_left) = (close + 1, reader.depth_left + 1);
                return None;
            }
        }
        self.search(reader)
    }

    /// As [`next`](Self::next), with no runs.
    #[inline]
    pub fn next_by_itself(&mut self, reader: &mut Reader<'_>) -> Option<usize> {
        if reader.byte_at(self.keys.part.object) == b'[' {
            return self.keys.next_item(reader);
        }
        self.search(reader)
    }

    #[inline(never)]
    fn search(&mut self, reader: &mut Reader<'_>) -> Option<usize> {
        self.keys.search(&mut self.seen, &self.scattered, reader)
    }

    #[inline(always)]
    pub fn at(&mut self) -> &mut At<'p> {
        &mut self.keys.at
    }

    /// Reads a flattened struct from its first key, which is next.
    pub fn flattened<T>(&mut self, reader: &mut Reader<'_>, read: Read<T>) -> Option<T> {
        let from = reader.pos;
        let (value, has_stopped) = self.keys.read_part(from, reader, read);
        if !has_stopped && reader.rewind(from) {
            let index = self.keys.at.index;
            self.scattered[index / 64] |= 1 << (index % 64);
            self.keys.part.at_key = true;
        }
        value
    }

    /// Once the object has ended, reads a flattened struct if none of its keys came.
    pub fn unless_met<T>(
        &mut self,
        index: usize,
        met: Option<T>,
        reader: &mut Reader<'_>,
        read: Read<T>,
    ) -> Option<T> {
        if is_set(&self.seen, index) || reader.halt.is_some() {
            return met;
        }
        let end = reader.pos;
        self.keys.at.index = index;
        let (value, _) = self.keys.read_part(end - 1, reader, read);
        reader.pos = reader.pos.max(end);
        value
    }
}
