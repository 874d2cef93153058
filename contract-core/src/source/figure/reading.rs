//! One way to read a figure, and when it holds.

use std::ops::Range;

use crate::source::{Conventions, Date, DateOrder, Doubt, Number, Place};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::source) enum Value {
    Number(Number),
    Date(Date),
}

pub(in crate::source) struct Reading {
    pub value: Value,
    pub span: Range<usize>,
    pub(super) needs: Needs,
    /// A doubt that no convention removes.
    pub(super) doubt: Option<Doubt>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    Point,
    Comma,
}

impl Mark {
    pub fn of(c: char) -> Option<Self> {
        match c {
            '.' => Some(Self::Point),
            ',' => Some(Self::Comma),
            _ => None,
        }
    }
}

/// The convention that a reading depends on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Needs {
    Nothing,
    /// This decimal mark. `unsettled` is the doubt if nothing says which the source uses.
    Mark {
        mark: Mark,
        unsettled: Option<Doubt>,
    },
    /// This order. `swaps` if day and month could change places, `year_first` if the year could
    /// lead.
    Order {
        order: DateOrder,
        swaps: bool,
        year_first: bool,
    },
    /// That a space separates thousands, or that it does not.
    Spacing {
        groups: bool,
    },
}

impl Reading {
    /// Where this stands, unless the conventions rule it out. `habits` is asked only if they leave
    /// it open.
    pub fn place(&self, given: Conventions, habits: impl FnOnce() -> Habits) -> Option<Place> {
        let doubt = match self.needs {
            Needs::Nothing => None,
            Needs::Mark { mark, unsettled } => weigh(
                mark,
                given.decimal_mark.and_then(Mark::of).or_else(|| habits().mark),
                unsettled,
            )?,
            Needs::Order { order, year_first: true, .. }
                if given.date_order == Some(DateOrder::YearFirst) =>
            {
                weigh(order, given.date_order, None)?
            }
            Needs::Order { order: DateOrder::YearFirst, .. } => return None,
            Needs::Order { swaps: false, .. } => None,
            Needs::Order { order, .. } => {
                let given = given.date_order.filter(|&order| order != DateOrder::YearFirst);
                weigh(order, given.or_else(|| habits().order), Some(Doubt::DateOrder))?
            }
            Needs::Spacing { groups } => {
                weigh(groups, habits().spaces_group, Some(Doubt::Spacing))?
            }
        };
        Some(Place { span: self.span.clone(), doubt: doubt.or(self.doubt) })
    }
}

/// `None` if the matter is settled the other way; else the doubt that is left.
fn weigh<T: PartialEq>(
    needed: T,
    settled: Option<T>,
    unsettled: Option<Doubt>,
) -> Option<Option<Doubt>> {
    settled.map_or(Some(unsettled), |settled| (settled == needed).then_some(None))
}

/// The conventions that a source shows in the figures that can be read in only one way.
#[derive(Clone, Copy)]
pub(in crate::source) struct Habits {
    mark: Option<Mark>,
    order: Option<DateOrder>,
    spaces_group: Option<bool>,
}

#[derive(Default)]
pub(super) struct Votes {
    pub point: Tally,
    pub day_first: Tally,
    pub spaces_group: Tally,
}

impl Votes {
    pub fn habits(&self) -> Habits {
        Habits {
            mark: self.point.outcome().map(|yes| if yes { Mark::Point } else { Mark::Comma }),
            order: self
                .day_first
                .outcome()
                .map(|yes| if yes { DateOrder::DayFirst } else { DateOrder::MonthFirst }),
            spaces_group: self.spaces_group.outcome(),
        }
    }
}

#[derive(Default)]
pub(super) struct Tally {
    yes: usize,
    no: usize,
}

impl Tally {
    pub fn add(&mut self, yes: bool) {
        *if yes { &mut self.yes } else { &mut self.no } += 1;
    }

    /// One misread mark does not unsettle a scan, but a source that mixes conventions settles
    /// nothing.
    fn outcome(&self) -> Option<bool> {
        (self.yes.max(self.no) > 4 * self.yes.min(self.no)).then_some(self.yes > self.no)
    }
}
