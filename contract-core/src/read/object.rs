//! The fields of a struct, a variant or a tuple.
//!
//! Models write keys in schema order. So after each value the generated code asks whether the next
//! key [`follows`](Object::follows), which is one compare with a constant, and the books on which
//! keys were seen are kept only when such a run ends.

use super::cursor::{Read, Reader};
use crate::shape::{Field, Fields, Presence, Style};
use crate::verdict::{Expected, Fault, Stray, Written};
use crate::walk::{At, Step};
use std::ops::Range;

/// Hands out the fields of one object in the order written, and reports keys that are unknown,
/// repeated or missing. `WORDS` holds a bit for each field.
pub struct Object<'p, const WORDS: usize> {
    keys: Keys<'p>,
    seen: [u64; WORDS],
}

struct Keys<'p> {
    /// Its index is that of the last field of the run.
    at: At<'p>,
    fields: &'static Fields,
    /// The first field of the run that is not yet in `seen`.
    run: Option<usize>,
    /// That run began with the first field, and is all that the object has had.
    in_order: bool,
    part: Part,
    /// From the first key of a flattened struct to the end of the last one's value.
    flattened: Range<usize>,
}

/// The members of an object that are left to read, once a tag or another struct has had its own.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Where the object starts.
    pub object: usize,
    pub from: usize,
    pub until: usize,
    /// No comma comes before the next key.
    pub at_key: bool,
}

impl Part {
    pub const NONE: Part = Part { object: usize::MAX, from: 0, until: 0, at_key: false };
}

impl Reader<'_> {
    #[inline(always)]
    pub fn object<'p, const WORDS: usize>(
        &mut self,
        fields: &'static Fields,
        at: &'p At<'p>,
    ) -> Option<Object<'p, WORDS>> {
        let mut part = Part { object: self.pos, from: 0, until: usize::MAX, at_key: true };
        if self.byte() == b'{' && self.pos != self.part.object {
            self.enter();
        } else {
            part = self.enter_part(fields, at)?;
        }
        let keys = Keys {
            at: at.fields(fields),
            fields,
            run: None,
            in_order: false,
            part,
            flattened: 0..0,
        };
        Some(Object { keys, seen: [0; WORDS] })
    }

    #[inline(never)]
    fn enter_part(&mut self, fields: &'static Fields, at: &At<'_>) -> Option<Part> {
        if !matches!((self.peek(), fields.style), (b'{', _) | (b'[', Style::Tuple)) {
            self.wrong_type(at, Expected::Fields(fields));
            return None;
        }
        let whole = Part { object: self.pos, from: 0, until: usize::MAX, at_key: true };
        let part = if self.pos == self.part.object { self.part } else { whole };
        self.enter();
        self.pos = self.pos.max(part.from);
        Some(part)
    }

    /// Reads the null that a unit struct, or an untagged unit variant, stands for.
    pub fn unit(&mut self, at: &At<'_>) -> Option<()> {
        if self.null() {
            return Some(());
        }
        self.wrong_type(at, Expected::Fields(&Fields::UNIT));
        None
    }

    /// Moves to the field's value if its key is next, with any blanks around it.
    #[inline(never)]
    fn eat_key(&mut self, after_comma: bool, field: &Field) -> bool {
        let start = self.pos;
        if after_comma && self.byte() != b',' {
            return false;
        }
        let key = self.past_blanks(start + usize::from(after_comma));
        let found = self.has_literal(key, &field.key, field.name);
        if found {
            self.pos = self.past_blanks(key + field.key.len);
        }
        found
    }
}

impl<'p, const WORDS: usize> Object<'p, WORDS> {
    /// The field whose value comes first. `key` is the text `"name":` of the first field declared.
    #[inline(always)]
    pub fn first(&mut self, reader: &mut Reader<'_>, key: &[u8]) -> Option<usize> {
        let keys = &mut self.keys;
        if keys.part.at_key
            && reader.rest().strip_prefix(key).is_some_and(|value| value.first() > Some(&b' '))
        {
            reader.pos += key.len();
            (keys.run, keys.in_order, keys.part.at_key) = (Some(0), true, false);
            return Some(0);
        }
        keys.search(&mut self.seen, reader)
    }

    /// Whether this field's value is next, given that the one before it was just read. `key` is its
    /// text `,"name":`.
    #[inline(always)]
    pub fn follows(
        &mut self,
        reader: &mut Reader<'_>,
        index: usize,
        key: &[u8],
        field: &Field,
    ) -> bool {
        let follows =
            reader.eat(key) || (!reader.rest().starts_with(b",\"") && reader.eat_key(true, field));
        if follows {
            self.keys.at.index = index;
        }
        follows
    }

    /// The field whose value is next. `None` once the object has ended.
    #[inline(always)]
    pub fn next(&mut self, reader: &mut Reader<'_>) -> Option<usize> {
        let keys = &mut self.keys;
        if keys.in_order && keys.at.index + 1 == keys.fields.list.len() {
            let close = reader.past_blanks(reader.pos);
            if reader.byte_at(close) == b'}' {
                (reader.pos, reader.depth_left) = (close + 1, reader.depth_left + 1);
                return None;
            }
        }
        keys.search(&mut self.seen, reader)
    }

    /// As [`next`](Self::next), with no runs.
    #[inline]
    pub fn next_by_itself(&mut self, reader: &mut Reader<'_>) -> Option<usize> {
        if reader.byte_at(self.keys.part.object) == b'[' {
            return self.keys.next_item(reader);
        }
        self.keys.search(&mut self.seen, reader)
    }

    #[inline(always)]
    pub fn at(&mut self) -> &mut At<'p> {
        &mut self.keys.at
    }

    /// Goes back over the members that belong to flattened structs, for one of them.
    pub fn flattened<T>(
        &mut self,
        index: usize,
        reader: &mut Reader<'_>,
        read: Read<T>,
    ) -> Option<T> {
        let (object, Range { start: from, end: until }) =
            (self.keys.part.object, self.keys.flattened.clone());
        if reader.halt.is_some() || !reader.spend(until - from) {
            return None;
        }
        let (end, outer) = (reader.pos, reader.part);
        (reader.pos, reader.part) = (object, Part { object, from, until, at_key: until > 0 });
        let value = read(reader, self.keys.at.select(index));
        (reader.pos, reader.part) = (reader.pos.max(end), outer);
        value
    }
}

#[inline(always)]
fn is_set(bits: &[u64], index: usize) -> bool {
    bits.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
}

impl Keys<'_> {
    /// Ends the run, and finds the field of the next key, going past keys that have none.
    #[inline(never)]
    fn search(&mut self, seen: &mut [u64], reader: &mut Reader<'_>) -> Option<usize> {
        let (list, is_first) = (self.fields.list, self.run.is_none());
        self.end_run(seen, reader);
        let at_key = std::mem::take(&mut self.part.at_key);
        let (index, in_order) = match list.first() {
            Some(field)
                if is_first && reader.pos < self.part.until && reader.eat_key(!at_key, field) =>
            {
                (Some(0), true)
            }
            _ => (self.find_field(at_key, reader), false),
        };
        (self.run, self.in_order) = (index, in_order);
        match index {
            Some(index) => self.at.index = index,
            None => self.report_missing(seen, reader),
        }
        index
    }

    #[inline(always)]
    fn end_run(&mut self, seen: &mut [u64], reader: &mut Reader<'_>) {
        let Some(first) = self.run else { return };
        let last = self.at.index;
        for (word, seen) in seen.iter_mut().enumerate() {
            let from = |index: usize| {
                u64::MAX.unbounded_shl(index.saturating_sub(64 * word).min(64) as u32)
            };
            let run = from(first) & !from(last + 1);
            if *seen & run != 0 {
                self.report_repeated(*seen & run, 64 * word, reader);
            }
            *seen |= run;
        }
    }

    #[cold]
    fn report_repeated(&mut self, bits: u64, offset: usize, reader: &mut Reader<'_>) {
        for index in (0..64).filter(|bit| bits >> bit & 1 == 1).map(|bit| offset + bit) {
            if self.fields.list[index].presence != Presence::Flattened {
                reader.misfit::<()>(reader.pos, self.at.select(index), &|| Fault::Duplicate);
            }
        }
    }

    #[inline(always)]
    fn find_field(&mut self, mut at_key: bool, reader: &mut Reader<'_>) -> Option<usize> {
        let Fields { list, index, .. } = self.fields;
        loop {
            if reader.pos >= self.part.until {
                reader.depth_left += 1;
                return None;
            }
            if !reader.more(std::mem::take(&mut at_key), b'}') {
                return None;
            }
            let start = reader.pos;
            let (guess, closing) = reader.guess(index);
            if list
                .get(guess)
                .is_some_and(|field| reader.eat_guess(&field.key, field.name, closing, 2))
            {
                reader.skip_blank();
                return Some(guess);
            }
            let key = reader.key()?;
            match list.iter().position(|field| field.answers_to(&key)) {
                None => self.pass_stranger(&key, start, reader),
                found => return found,
            }
        }
    }

    /// Moves past a key that is not one of these fields, and reports it unless it is someone else's.
    #[inline(never)]
    fn pass_stranger(&mut self, key: &str, start: usize, reader: &mut Reader<'_>) {
        let has_field =
            |name: &str| self.fields.find(&mut |field| field.answers_to(name)).is_some();
        if has_field(key) {
            reader.skip_value();
            self.flattened =
                if self.flattened.is_empty() { start } else { self.flattened.start }..reader.pos;
            return;
        }
        let owner = self.at.owner();
        let mut sharers = owner.ancestry().take_while(|at| at.stays_in_place());
        let sharer = sharers.find(|at| {
            at.is_flattened() || matches!(at.step, Step::Tag { key: tag, .. } if tag == key)
        });
        if sharer.is_none() {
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

    /// For a tuple that is written as a list.
    fn next_item(&mut self, reader: &mut Reader<'_>) -> Option<usize> {
        let list = self.fields.list;
        let mut count = if std::mem::take(&mut self.part.at_key) { 0 } else { self.at.index + 1 };
        while reader.more(count == 0, b']') {
            if count < list.len() {
                self.at.index = count;
                return Some(count);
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

    #[inline(always)]
    fn report_missing(&mut self, seen: &[u64], reader: &mut Reader<'_>) {
        let count = seen.iter().map(|word| word.trailing_ones() as usize).sum::<usize>();
        if count == self.fields.list.len() {
            return;
        }
        for (index, field) in self.fields.list.iter().enumerate() {
            if is_required(field) & !is_set(seen, index) {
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
