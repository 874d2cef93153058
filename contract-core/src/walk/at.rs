//! Where the reader is. The chain lives on the call stack, and becomes a `Path` only when needed.

use crate::shape::{Constraints, Field, Fields, Presence, Shape, Style};
use crate::verdict::{Path, Segment};
use std::cell::Cell;

pub struct At<'a> {
    parent: Option<&'a At<'a>>,
    pub(crate) step: Step<'a>,
    /// Which field or item.
    pub(crate) index: usize,
    /// A bit for each field that was not read, or broke a constraint. Rules that name it wait.
    flawed: Cell<u128>,
}

#[derive(Clone, Copy)]
pub(crate) enum Step<'a> {
    Root,
    Field(&'static Fields),
    Item,
    /// A key that the model chose.
    Key(&'a str),
    /// The key of a tag, or of a variant's contents.
    Name(&'static str),
    /// The object also holds this tag, whose value ends at this byte.
    Tag {
        key: &'static str,
        end: usize,
    },
    /// A variant that may yet be given up, so that flaws stop here.
    Attempt,
}

impl<'a> At<'a> {
    #[inline]
    pub const fn root() -> Self {
        At { parent: None, step: Step::Root, index: 0, flawed: Cell::new(0) }
    }

    #[inline]
    pub(crate) fn child(&'a self, step: Step<'a>) -> Self {
        At { parent: Some(self), step, index: 0, flawed: Cell::new(0) }
    }

    #[inline]
    pub fn fields(&'a self, fields: &'static Fields) -> Self {
        self.child(Step::Field(fields))
    }

    /// Moves to a sibling field or item.
    #[inline]
    pub fn select(&mut self, index: usize) -> &Self {
        self.index = index;
        self
    }

    /// The place of the value that holds this field or item.
    #[inline]
    pub fn owner(&self) -> &At<'a> {
        self.parent.unwrap_or(self)
    }

    /// Where a rule is reported: at the field that it is written on, if any.
    #[inline]
    pub fn field_or_owner(&mut self, field: Option<usize>) -> &Self {
        match field {
            Some(index) => self.select(index),
            None => self.owner(),
        }
    }

    /// The place of the enum whose variant holds this field.
    pub fn owning_enum(&self) -> &At<'a> {
        match self.owner() {
            contents @ At { step: Step::Name(_), .. } => contents.owner(),
            owner => owner,
        }
    }

    /// Whether none of these fields is flawed. All past the 127th share the last bit.
    #[inline]
    pub fn sound(&self, fields: u128) -> bool {
        self.flawed.get() & fields == 0
    }

    pub(crate) fn mark_flawed(&self) {
        for at in self.ancestry() {
            at.flawed.set(at.flawed.get() | 1 << at.index.min(127));
            if let Step::Attempt = at.step {
                break;
            }
        }
    }

    /// From here up to the root.
    pub(crate) fn ancestry(&self) -> impl Iterator<Item = &At<'a>> {
        std::iter::successors(Some(self), |at| at.parent)
    }

    pub(crate) fn field(&self) -> Option<&'static Field> {
        let Step::Field(fields) = self.step else { return None };
        fields.list.get(self.index)
    }

    /// Whether null is allowed here.
    pub(crate) fn is_nullable(&self) -> bool {
        self.field().is_some_and(|field| matches!(field.shape, Shape::Option(_)))
    }

    /// The constraints on the value here, and whether it is normalised before they apply.
    pub(crate) fn constraints(&self) -> (&'static Constraints, bool) {
        match (self.step, self.field()) {
            (Step::Field(fields), Some(field))
                if field.constraints.is_empty() && fields.carrier == Some(self.index) =>
            {
                self.owner().constraints()
            }
            (_, Some(field)) => (field.constraints, field.normalized),
            (Step::Item | Step::Key(_), _) => {
                let (constraints, normalized) = self.owner().constraints();
                (constraints.each.unwrap_or(&Constraints::NONE), normalized)
            }
            _ => (&Constraints::NONE, false),
        }
    }

    /// All the constraints on the value here: its field's, and those that pass to it from outside.
    pub(crate) fn each_constraints(&self) -> impl Iterator<Item = &'static Constraints> {
        let passes_on = |at: &At<'_>| match at.step {
            Step::Field(fields) => fields.carrier == Some(at.index),
            step => matches!(step, Step::Item | Step::Key(_)),
        };
        let chain =
            std::iter::successors(Some(self), move |at| at.parent.filter(|_| passes_on(at)));
        let mut depth = 0;
        chain.filter_map(move |at| {
            depth += usize::from(matches!(at.step, Step::Item | Step::Key(_)));
            (0..depth).try_fold(at.field()?.constraints, |constraints, _| constraints.each)
        })
    }

    pub(crate) fn is_flattened(&self) -> bool {
        self.field().is_some_and(|field| field.presence == Presence::Flattened)
    }

    /// Whether this step leads to the same JSON value as the one before it.
    pub(crate) fn stays_in_place(&self) -> bool {
        match self.step {
            Step::Field(fields) => fields.style == Style::Newtype || self.is_flattened(),
            Step::Root | Step::Tag { .. } | Step::Attempt => true,
            Step::Item | Step::Key(_) | Step::Name(_) => false,
        }
    }

    pub(crate) fn path(&self) -> Path {
        let mut segments: Vec<_> = self.ancestry().filter_map(At::segment).collect();
        segments.reverse();
        Path::new(segments)
    }

    fn segment(&self) -> Option<Segment> {
        match self.step {
            _ if self.stays_in_place() => None,
            Step::Field(Fields { style: Style::Tuple, .. }) | Step::Item => {
                Some(Segment::Index(self.index))
            }
            Step::Key(key) => Some(Segment::Key(key.into())),
            Step::Name(name) => Some(Segment::Name(name.into())),
            _ => self.field().map(|field| Segment::Name(field.name.into())),
        }
    }

    /// A hash of the path without its indices and keys: equal for the same place in each item.
    pub(crate) fn site(&self) -> u64 {
        let mix =
            |hash: u64, word: u64| (hash.rotate_left(5) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.ancestry().fold(0, |hash, at| match (at.step, at.field()) {
            (Step::Name(name), _) => name.bytes().map(u64::from).fold(hash, mix),
            (_, Some(field)) => {
                [field.key.bytes as u64, (field.key.bytes >> 64) as u64, at.index as u64]
                    .into_iter()
                    .fold(hash, mix)
            }
            _ => mix(hash, 1),
        })
    }
}
