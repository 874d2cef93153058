//! Keys that do not come in order: finding their fields, and reporting those that are unknown,
//! repeated or missing.

use super::cursor::{Read, Reader};
use crate::shape::{Field, Fields, Presence};
use crate::verdict::{Expected, Fault, Stray, Written};
use crate::walk::{At, Step};

pub(super) struct Keys<'p> {
    /// Its index is that of the last field of the run.
    pub at: At<'p>,
    pub fields: &'static Fields,
    /// The first field of the run that is not yet in `seen`.
    pub run: Option<usize>,
    /// That run began with the first field, and is all that the object has had.
    pub in_order: bool,
    pub part: Part,
}

/// An object that a struct shares with a tag, or with the struct that it is flattened into.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Where the object starts.
    pub object: usize,
    /// Where the struct starts reading.
    pub from: usize,
    /// No comma comes before the next key.
    pub at_key: bool,
    /// A flattened struct stops once it has all its keys, unless it has gone past another's. It
    /// clears this in the reader to say that it did.
    pub may_stop: bool,
    /// A tag that is not first, from the end of the member before it to its own end.
    pub tag: (usize, usize),
}

impl Part {
    pub const NONE: Part = Part::whole(usize::MAX);

    #[inline(always)]
    pub const fn whole(object: usize) -> Part {
        Part { object, from: 0, at_key: true, may_stop: false, tag: (0, 0) }
    }
}

#[inline(always)]
pub(super) fn is_set(bits: &[u64], index: usize) -> bool {
    bits.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
}

impl Keys<'_> {
    /// Also says whether the struct stopped after its last key, short of the object's end.
    pub fn read_part<T>(
        &self,
        from: usize,
        reader: &mut Reader<'_>,
        read: Read<T>,
    ) -> (Option<T>, bool) {
        let part = Part { from, at_key: true, may_stop: true, ..self.part };
        let outer = std::mem::replace(&mut reader.part, part);
        let depth_left = reader.depth_left;
        (reader.pos, reader.depth_left) = (part.object, depth_left + 1);
        let value = read(reader, &self.at);
        reader.depth_left = depth_left;
        (value, !std::mem::replace(&mut reader.part, outer).may_stop)
    }

    /// Ends the run, and finds the field of the next key, going past keys that have none.
    #[inline(always)]
    pub fn search(
        &mut self,
        seen: &mut [u64],
        scattered: &[u64],
        reader: &mut Reader<'_>,
    ) -> Option<usize> {
        self.end_run(seen, reader);
        if self.part.may_stop && self.has_all(seen) && scattered.iter().all(|&word| word == 0) {
            reader.part.may_stop = false;
            return None;
        }
        if reader.pos == self.part.tag.0 {
            reader.pos = self.part.tag.1;
        }
        let index = self.find_field(seen, scattered, reader);
        (self.run, self.in_order) = (index, false);
        match index {
            Some(index) => self.at.index = index,
            None if self.has_all(seen) => {}
            None => self.report_missing(seen, reader),
        }
        index
    }

    #[inline(always)]
    fn has_all(&self, seen: &[u64]) -> bool {
        seen.iter().map(|word| word.trailing_ones() as usize).sum::<usize>()
            == self.fields.list.len()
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
            reader.misfit::<()>(reader.pos, self.at.select(index), &|| Fault::Duplicate);
        }
    }

    #[inline(always)]
    fn find_field(
        &mut self,
        seen: &[u64],
        scattered: &[u64],
        reader: &mut Reader<'_>,
    ) -> Option<usize> {
        let Fields { list, index, .. } = self.fields;
        while reader.more(std::mem::take(&mut self.part.at_key), b'}') {
            let (guess, closing) = reader.guess(index);
            if list.get(guess).is_some_and(|it| reader.eat_guess(&it.key, it.name, closing, 2)) {
                reader.skip_blank();
                return Some(guess);
            }
            if let found @ Some(_) = self.look_up(seen, scattered, reader) {
                return found;
            }
            self.part.may_stop = false;
        }
        None
    }

    /// The field of the key that is next. If it has none, moves past its value.
    #[inline(never)]
    fn look_up(&self, seen: &[u64], scattered: &[u64], reader: &mut Reader<'_>) -> Option<usize> {
        let (list, start) = (self.fields.list, reader.pos);
        let key = reader.key()?;
        if let found @ Some(_) = list.iter().position(|field| field.answers_to(&key)) {
            return found;
        }
        let flattened = list.iter().enumerate().find_map(|(index, field)| {
            let fields =
                (field.presence == Presence::Flattened).then(|| field.shape.record())??;
            Some((index, fields.find(&mut |field| field.answers_to(&key))?))
        });
        match flattened {
            None => self.pass_stranger(&key, start, reader),
            Some((index, _)) if !is_set(seen, index) => {
                reader.pos = start;
                return Some(index);
            }
            Some((index, field)) => {
                if !is_set(scattered, index) {
                    let at = self.at.owner().child(Step::Name(field.name));
                    reader.misfit::<()>(start, &at, &|| Fault::Duplicate);
                }
                reader.skip_value();
            }
        }
        None
    }

    /// Moves past a key that is not one of these fields, and reports it unless it is someone else's.
    fn pass_stranger(&self, key: &str, start: usize, reader: &mut Reader<'_>) {
        let has_field =
            |name: &str| self.fields.find(&mut |field| field.answers_to(name)).is_some();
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
    pub fn next_item(&mut self, reader: &mut Reader<'_>) -> Option<usize> {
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

    #[inline(never)]
    fn report_missing(&mut self, seen: &[u64], reader: &mut Reader<'_>) {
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
