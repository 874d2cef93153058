//! Lists and arrays.

use super::cursor::Reader;
use crate::contract::Contract;
use crate::shape::{Concern, Shape};
use crate::verdict::{Expected, Fault, Written};
use crate::walk::{At, Step, Visit};

/// Steps through the items of one list.
pub(crate) struct Items<'p> {
    pub at: At<'p>,
    pub count: usize,
}

impl Items<'_> {
    #[inline(always)]
    pub fn next(&mut self, reader: &mut Reader<'_>) -> bool {
        let more = reader.more(self.count == 0, b']');
        self.at.index = self.count;
        self.count += usize::from(more);
        more
    }
}

impl Reader<'_> {
    #[inline(always)]
    pub(crate) fn items<'p>(&mut self, shape: &'static Shape, at: &'p At<'p>) -> Option<Items<'p>> {
        if self.byte() != b'[' && !self.finds_bracket(shape, at) {
            return None;
        }
        self.enter();
        Some(Items { at: at.child(Step::Item), count: 0 })
    }

    #[inline(never)]
    fn finds_bracket(&mut self, shape: &'static Shape, at: &At<'_>) -> bool {
        self.peek() == b'[' || (self.wrong_type(at, Expected::Shape(shape)), false).1
    }

    #[inline]
    pub(crate) fn list<T: Contract>(
        &mut self,
        shape: &'static Shape,
        at: &At<'_>,
    ) -> Option<Vec<T>> {
        let (start, first_evidence) = (self.pos, self.checker.evidence.len());
        let mut items = self.items(shape, at)?;
        if !items.next(self) {
            return Some(Vec::new());
        }
        let (mut values, mut gaps) = (Vec::with_capacity(4), Vec::new());
        loop {
            if values.len() == values.capacity() {
                values.reserve_exact(self.items_to_expect(start, values.len()));
            }
            match T::read(self, &items.at) {
                Some(value) => values.push(value),
                None => gaps.push(items.at.index),
            }
            if !items.next(self) {
                break;
            }
        }
        if !gaps.is_empty() {
            self.checks()?.partial_list_meets(
                items.count,
                &gaps,
                at,
                &mut |index, each, checker, at| {
                    values[index].meets(each, checker, at);
                },
            );
            return None;
        }
        if values.capacity() > 2 * values.len() + 4 {
            values.shrink_to_fit();
        }
        self.compare_items(&values, start, first_evidence, at);
        Some(values)
    }

    /// How many more items a full list may get: a long one often fills the rest of the reply.
    #[inline]
    fn items_to_expect(&self, start: usize, count: usize) -> usize {
        let would_fit = self.rest().len() / ((self.pos - start) / count + 1);
        (would_fit + would_fit / 4 + 1).clamp(count / 2, 7 * count)
    }

    pub(crate) fn array<T: Contract, const N: usize>(
        &mut self,
        shape: &'static Shape,
        at: &At<'_>,
    ) -> Option<[T; N]> {
        let (start, first_evidence) = (self.pos, self.checker.evidence.len());
        let mut items = self.items(shape, at)?;
        let mut slots = [const { None }; N];
        while items.next(self) {
            match slots.get_mut(items.at.index) {
                Some(slot) => *slot = T::read(self, &items.at),
                None => self.skip_value(),
            }
        }
        if items.count != N {
            let wanted = Expected::Shape(shape).wanted();
            return self.misfit(self.pos, at, &|| Fault::Length {
                written: Written::Items(items.count),
                wanted,
            });
        }
        if slots.iter().any(Option::is_none) {
            return None;
        }
        let values = slots.map(|slot| slot.expect("every slot is filled"));
        self.compare_items(&values, start, first_evidence, at);
        Some(values)
    }

    #[inline(always)]
    fn compare_items<T: Contract>(
        &mut self,
        values: &[T],
        start: usize,
        first_evidence: usize,
        at: &At<'_>,
    ) {
        // Decided at compile time, so that most lists build none of this.
        if const { T::SHAPE.may_hold(Concern::Opaque) } && values.len() > 1 {
            self.unique_as_written(start, &mut values.iter().map(|item| item as &dyn Visit), at);
        }
        if const { T::SHAPE.may_hold(Concern::Evidence) }
            && let Some(checker) = self.checks()
        {
            checker.separate_repeats(
                first_evidence,
                &|index| values.get(index).map(|value| value as &dyn Visit),
                at,
            );
        }
    }
}
