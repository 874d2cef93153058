//! Fields and types that need more than their own reader: lists of strings, foreign and converted
//! types.

use super::cursor::{Read, Reader};
use crate::contract::Contract;
use crate::verdict::{Expected, Fault, Repair, one_line};
use crate::walk::{At, Step, Visit, canonical};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::borrow::Cow;
use std::fmt::Display;

impl<'a> Reader<'a> {
    /// Reads a field that has a list of allowed strings.
    #[inline]
    pub fn with_choices<T>(&mut self, at: &At<'_>, read: Read<T>) -> Option<T> {
        let recasing = std::mem::replace(&mut self.recasing, true);
        let value = read(self, at);
        self.recasing = recasing;
        value
    }

    /// A converted or foreign item cannot be compared as JSON, but the text that it came from can.
    pub(super) fn unique_as_written(
        &mut self,
        start: usize,
        items: &mut dyn Iterator<Item = &dyn Visit>,
        at: &At<'_>,
    ) {
        if at.each_constraints().any(|constraints| constraints.unique)
            && items.map(canonical).any(|json| !json.complete)
            && self.halt.is_none()
            && self.spend(self.pos - start)
            && let Some(Value::Array(items)) = self.aside(start).value(at)
        {
            self.checker.unique(&mut items.iter().map(|item| item as &dyn Visit), at);
        }
    }

    /// Finishes a string of the user's own, in the letter case of its list if it has one.
    #[inline(never)]
    pub(crate) fn other_text(
        &mut self,
        started: Result<&'a str, Option<usize>>,
        at: &At<'_>,
    ) -> Option<Cow<'a, str>> {
        let Some(text) =
            started.map_or_else(|until| self.other_string(until), |text| Some(text.into()))
        else {
            self.wrong_type(at, Expected::Shape(String::SHAPE));
            return None;
        };
        Some(if self.recasing { self.recase(text, at) } else { text })
    }

    fn recase(&mut self, text: Cow<'a, str>, at: &At<'_>) -> Cow<'a, str> {
        let listed = at
            .each_constraints()
            .find_map(|constraints| constraints.choices)
            .and_then(|choices| self.checker.grounds.recased(choices, &text));
        let Some(listed) = listed else { return text };
        self.note(Repair::EnumCase);
        Cow::Borrowed(listed)
    }

    /// Reads a field under `#[contract(serde)]`. Its constraints are checked on its JSON.
    pub fn foreign<T: DeserializeOwned>(&mut self, at: &At<'_>) -> Option<T> {
        self.peek();
        let start = self.pos;
        let value = self.foreign_json(at)?;
        // From the text where that is strict JSON, since a `Value` rounds long numbers.
        let read =
            serde_json::from_str(self.since(start)).or_else(|_| serde_json::from_value(value));
        read.map_or_else(|error| self.misfit(start, at, &|| Fault::Foreign(one_line(&error))), Some)
    }

    fn foreign_json(&mut self, at: &At<'_>) -> Option<Value> {
        let value = self.value(at)?;
        let checker = self.checks()?;
        at.each_constraints()
            .for_each(|constraints| checker.foreign_meets(&value, constraints, at));
        Some(value)
    }

    /// Reads a type under `#[serde(from)]` or `#[serde(try_from)]`.
    pub fn converted<S, T, E: Display>(
        &mut self,
        at: &At<'_>,
        read: Read<S>,
        convert: fn(S) -> Result<T, E>,
    ) -> Option<T> {
        let start = self.pos;
        let trial = at.child(Step::Attempt);
        let source = read(self, &trial);
        // The conversion is the user's code, and may count on the source's constraints.
        if !trial.sound(u128::MAX) || self.halt.is_some() {
            at.mark_flawed();
            return None;
        }
        convert(source?).map_or_else(
            |error| self.misfit(start, at, &|| Fault::Conversion(one_line(&error))),
            Some,
        )
    }
}
