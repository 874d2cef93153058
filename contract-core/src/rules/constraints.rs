//! Checking a value against its field's constraints.

use super::recheck::Phase;
use super::{Checker, formats};
use crate::contract::Contract;
use crate::shape::{Choices, Constraints, Integer, Len, Limit, Number, Shape};
use crate::verdict::{Allowed, Expected, Fault, Lack, Wanted, Written};
use crate::walk::{At, Node, Step, Visit, canonical};
use serde_json::Value;
use std::cmp::Ordering;
use std::collections::HashMap;

/// Checks the `index`th of the items that were read.
type CheckItem<'f> = dyn FnMut(usize, &'static Constraints, &mut Checker<'_>, &At<'_>) + 'f;

/// Up to this many strings or numbers are compared pair by pair, which allocates nothing.
const FEW_ITEMS: usize = 16;

impl Checker<'_> {
    pub(crate) fn node_meets(
        &mut self,
        node: &Node<'_>,
        constraints: &'static Constraints,
        at: &At<'_>,
    ) {
        match *node {
            Node::Number(number) => self.number_meets(number, constraints, at),
            Node::Text(ref text) => self.text_meets(text, constraints, at),
            Node::List(count) | Node::Set(count) | Node::Map(count) => {
                self.count_meets(count, constraints, at)
            }
            _ => {}
        }
    }

    #[inline(always)]
    pub(crate) fn number_meets(
        &mut self,
        number: Number,
        constraints: &'static Constraints,
        at: &At<'_>,
    ) {
        let fits = respects(&number, &constraints.min, Ordering::is_gt, Ordering::is_ge)
            && respects(&number, &constraints.max, Ordering::is_lt, Ordering::is_le)
            && constraints.multiple_of.as_ref().is_none_or(|step| number.is_multiple_of(*step));
        if !fits {
            self.out_of_range(number, constraints, at);
        }
    }

    #[cold]
    pub(super) fn out_of_range(
        &mut self,
        number: Number,
        constraints: &'static Constraints,
        at: &At<'_>,
    ) {
        let shape = match number {
            Number::Int(_) | Number::Large(_) => &Shape::Integer(Integer::ANY),
            _ => &Shape::Decimal,
        };
        let wanted = Wanted { constraints, ..Expected::Shape(shape).wanted() };
        self.report(at, Fault::Range { written: Written::token(&number.to_string()), wanted });
    }

    #[inline(always)]
    pub(crate) fn text_meets(
        &mut self,
        text: &str,
        constraints: &'static Constraints,
        at: &At<'_>,
    ) {
        // A character has one to four bytes, so most often there is no need to count them.
        if let Some(len) = constraints.len
            && !(len.admits(text.len()) && len.admits(text.len().div_ceil(4)))
        {
            self.characters_meet(text, len, constraints, at);
        }
        if constraints.pattern.is_some()
            || constraints.format.is_some()
            || constraints.choices.is_some()
        {
            self.spelling_meets(text, constraints, at);
        }
    }

    fn characters_meet(
        &mut self,
        text: &str,
        len: Len,
        constraints: &'static Constraints,
        at: &At<'_>,
    ) {
        let count = text.chars().count();
        if !len.admits(count) {
            let wanted = Wanted { constraints, ..Expected::Shape(&Shape::Text(None)).wanted() };
            self.report(at, Fault::Length { written: Written::counted(text, count), wanted });
        }
    }

    fn spelling_meets(&mut self, text: &str, constraints: &'static Constraints, at: &At<'_>) {
        let written = || Written::text(text);
        if let Some(pattern) = &constraints.pattern {
            match (pattern.is_match)(text) {
                Some(true) => {}
                Some(false) => {
                    self.report(at, Fault::Pattern { written: written(), pattern: pattern.source })
                }
                None => self.report(at, Fault::NoGrounds(Lack::Regex)),
            }
        }
        if let Some(format) = constraints.format.filter(|&format| !formats::admits(format, text)) {
            self.report(at, Fault::Format { written: written(), format });
        }
        let allowed = match constraints.choices {
            Some(Choices::Fixed(values)) if !values.contains(&text) => Allowed::Fixed(values),
            Some(Choices::From(name)) => match self.grounds.choice_list(name) {
                Some(list) if list.contains(text) => return,
                Some(list) => Allowed::Given(list.clone()),
                None => return self.report(at, Fault::NoGrounds(Lack::List(name))),
            },
            _ => return,
        };
        self.report(at, Fault::Enum { written: written(), allowed });
    }

    #[inline(always)]
    pub(crate) fn count_meets(
        &mut self,
        count: usize,
        constraints: &'static Constraints,
        at: &At<'_>,
    ) {
        if constraints.len.is_some_and(|len| !len.admits(count)) {
            self.wrong_count(count, constraints, at);
        }
    }

    #[cold]
    fn wrong_count(&mut self, count: usize, constraints: &'static Constraints, at: &At<'_>) {
        let wanted = Wanted { constraints, ..Expected::Collection.wanted() };
        self.report(at, Fault::Length { written: Written::Items(count), wanted });
    }

    #[inline(always)]
    pub(crate) fn items_meet<'v, T: Contract + 'v>(
        &mut self,
        items: impl ExactSizeIterator<Item = &'v T> + Clone,
        constraints: &'static Constraints,
        at: &At<'_>,
    ) {
        self.count_meets(items.len(), constraints, at);
        if constraints.unique && items.len() > 1 {
            self.unique(&mut items.clone().map(|item| item as &dyn Visit), at);
        }
        if let Some(each) = constraints.each {
            let mut at = at.child(Step::Item);
            for (index, item) in items.enumerate() {
                item.meets(each, self, at.select(index));
            }
        }
    }

    #[inline(always)]
    pub(crate) fn entries_meet<'v, K: Contract + 'v, V: Contract + 'v>(
        &mut self,
        entries: impl ExactSizeIterator<Item = (&'v K, &'v V)>,
        constraints: &'static Constraints,
        at: &At<'_>,
    ) {
        self.count_meets(entries.len(), constraints, at);
        if let Some(each) = constraints.each {
            for (key, value) in entries {
                value.meets(
                    each,
                    self,
                    &at.child(Step::Key(&key.node().as_text().unwrap_or_default())),
                );
            }
        }
    }

    /// Checks what was read of a list that has no value, since the items at `gaps` were faulty.
    #[cold]
    pub(crate) fn partial_list_meets(
        &mut self,
        count: usize,
        gaps: &[usize],
        at: &At<'_>,
        check: &mut CheckItem<'_>,
    ) {
        let (constraints, false) = at.constraints() else { return };
        self.count_meets(count, constraints, at);
        if let Some(each) = constraints.each {
            let mut at = at.child(Step::Item);
            let places = (0..count).filter(|place| gaps.binary_search(place).is_err());
            places
                .enumerate()
                .for_each(|(index, place)| check(index, each, self, at.select(place)));
        }
    }

    pub(crate) fn unique(
        &mut self,
        items: &mut dyn ExactSizeIterator<Item = &dyn Visit>,
        at: &At<'_>,
    ) {
        let mut few: [Option<&dyn Visit>; FEW_ITEMS] = [None; FEW_ITEMS];
        let count = items.len();
        few.iter_mut().zip(&mut *items).for_each(|(slot, item)| *slot = Some(item));
        let few = few.iter().flatten().copied();
        let differs_from_earlier = |(index, item): (usize, &dyn Visit)| {
            let node = item.as_node();
            few.clone().take(index).all(|earlier| plainly_differ(&node, &earlier.as_node()))
        };
        if count <= FEW_ITEMS && few.clone().enumerate().all(differs_from_earlier) {
            return;
        }
        let mut seen = HashMap::with_capacity(count);
        let (mut repeats, mut complete) = (Vec::new(), true);
        let mut note = |index: usize, item: &dyn Visit| {
            let json = canonical(item);
            complete &= json.complete;
            let first = *seen.entry(json.json).or_insert(index);
            if first != index {
                repeats.push((index, first));
            }
        };
        few.enumerate().for_each(|(index, item)| note(index, item));
        items.enumerate().for_each(|(index, item)| note(FEW_ITEMS + index, item));
        match (complete, self.phase) {
            (true, _) => self.repeated(&repeats, at),
            // The reader compares the text instead.
            (false, Phase::Reading | Phase::Normalized) => {}
            (false, _) => self.report(at, Fault::NoGrounds(Lack::Json)),
        }
    }

    /// Each pair is an item, and the earlier one that it equals.
    pub(crate) fn repeated(&mut self, repeats: &[(usize, usize)], at: &At<'_>) {
        for &(index, first) in repeats {
            self.report(at, Fault::Unique { index, first: Some(first) });
        }
    }

    /// No compile-time check saw this value's type, so a constraint for another kind of value fails
    /// here, where JSON Schema would pass over it.
    pub(crate) fn foreign_meets(
        &mut self,
        value: &Value,
        constraints: &'static Constraints,
        at: &At<'_>,
    ) {
        let asks_number =
            constraints.min.or(constraints.max).is_some() || constraints.multiple_of.is_some();
        let asks_text = constraints.pattern.is_some()
            || constraints.format.is_some()
            || constraints.choices.is_some();
        let wanted = match value {
            Value::Null => return,
            _ if asks_number && !value.is_number() => Expected::Shape(&Shape::F64),
            _ if asks_text && !value.is_string() => Expected::Shape(&Shape::Text(None)),
            Value::Array(items) => {
                self.count_meets(items.len(), constraints, at);
                if constraints.unique {
                    self.unique(&mut items.iter().map(|item| item as &dyn Visit), at);
                }
                let Some(each) = constraints.each else { return };
                let mut at = at.child(Step::Item);
                for (index, item) in items.iter().enumerate() {
                    self.foreign_meets(item, each, at.select(index));
                }
                return;
            }
            _ => return value.meets(constraints, self, at),
        };
        let written = match value {
            Value::String(text) => Written::text(text),
            other => Written::token(&other.to_string()),
        };
        self.report(at, Fault::Type { written, wanted: Wanted { constraints, ..wanted.wanted() } });
    }
}

#[inline(always)]
fn respects(
    number: &Number,
    limit: &Option<Limit>,
    exclusive: impl Fn(Ordering) -> bool,
    inclusive: impl Fn(Ordering) -> bool,
) -> bool {
    let Some(limit) = limit else { return true };
    let Some(order) = number.compare(&limit.value) else { return false };
    if limit.inclusive { inclusive(order) } else { exclusive(order) }
}

fn plainly_differ(a: &Node<'_>, b: &Node<'_>) -> bool {
    match (a, b) {
        (Node::Text(a), Node::Text(b)) => a != b,
        (Node::Number(Number::Int(a)), Node::Number(Number::Int(b))) => a != b,
        (Node::Variant(a), Node::Variant(b)) => !a.untagged && !b.untagged && a.name != b.name,
        _ => false,
    }
}
