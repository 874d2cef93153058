//! JSON of any shape: passed over, or kept as a `Value`.

use super::cursor::{Reader, Syntax};
use super::numeral::Numeral;
use super::string::Quotes;
use crate::shape::Shape;
use crate::verdict::Fault;
use crate::walk::{At, Step};
use serde_json::{Map, Number, Value};
use std::borrow::Cow;

/// How a number is held in a `Value`; `None` if it cannot be.
type Convert = fn(Numeral<'_>) -> Option<Value>;

impl<'a> Reader<'a> {
    /// Moves past a value, checking only its syntax.
    pub(crate) fn skip_value(&mut self) {
        match self.peek() {
            b'{' => {
                self.enter();
                if self.more(true, b'}') {
                    self.skip_members();
                }
            }
            b'[' => {
                self.enter();
                let mut first = true;
                while self.more(std::mem::take(&mut first), b']') {
                    self.skip_value();
                }
            }
            b'"' => _ = self.string(),
            b'-' | b'0'..=b'9' => match self.short(self.pos, true) {
                Some(short) => self.pos = short.end,
                None => _ = self.numeral(),
            },
            _ if Quotes::opening(self.rest()).is_some() => _ = self.string(),
            _ if self.null() || self.bool().is_some() => {}
            _ => self.no_value(),
        }
    }

    /// Moves from a key to past the end of its object.
    pub(super) fn skip_members(&mut self) {
        while self.key().is_some() {
            self.skip_value();
            if !self.more(false, b'}') {
                break;
            }
        }
    }

    #[cold]
    fn no_value(&mut self) {
        let rest = self.rest();
        let cut = ["true", "false", "null", "True", "False", "None"]
            .iter()
            .any(|word| word.as_bytes().starts_with(rest));
        let _: Option<()> = if cut { self.cut_short() } else { self.syntax(Syntax::Value) };
    }

    /// The first key of the object that is next, without moving.
    pub(super) fn first_key(&self) -> Option<Cow<'a, str>> {
        let mut ahead = self.aside(self.pos);
        (ahead.peek() == b'{').then(|| ahead.pos += 1)?;
        ahead.key()
    }

    /// As serde_json reads it.
    pub(crate) fn value(&mut self, at: &At<'_>) -> Option<Value> {
        self.value_with(at, |numeral| number(numeral).map(Value::Number))
    }

    /// As [`value`](Self::value), with its digits as a string for a number that would be rounded.
    pub(super) fn exact_value(&mut self, at: &At<'_>) -> Option<Value> {
        self.value_with(at, |numeral| {
            let is_exact = |number: &Number| {
                let digits = number.to_string();
                Numeral::parse(&digits).is_ok_and(|it| it.significand() == numeral.significand())
            };
            Some(
                number(numeral).filter(is_exact).map_or_else(|| numeral.text.into(), Value::Number),
            )
        })
    }

    /// For comparing: each number stays as it was spelt, since a float could make two of them equal.
    pub(super) fn verbatim_value(&mut self, at: &At<'_>) -> Option<Value> {
        self.value_with(at, |numeral| Some(Value::String(format!("\0{}", numeral.text))))
    }

    fn value_with(&mut self, at: &At<'_>, convert: Convert) -> Option<Value> {
        match self.peek() {
            b'{' => self.members(at, convert).map(Value::Object),
            b'[' => {
                let mut items = self.items(&Shape::Any, at)?;
                let mut values = Vec::new();
                while items.next(self) {
                    values.extend(self.value_with(&items.at, convert));
                }
                (values.len() == items.count).then_some(Value::Array(values))
            }
            b'-' | b'0'..=b'9' => {
                let start = self.pos;
                convert(self.numeral()?).or_else(|| self.out_of_range(start, &Shape::F64, at))
            }
            _ if Quotes::opening(self.rest()).is_some() => {
                Some(Value::String(self.string()?.into_owned()))
            }
            _ if self.null() => Some(Value::Null),
            _ => self.bool().map(Value::Bool).or_else(|| (self.no_value(), None).1),
        }
    }

    fn members(&mut self, at: &At<'_>, convert: Convert) -> Option<Map<String, Value>> {
        self.enter();
        let (mut members, mut count) = (Map::new(), 0);
        while self.more(count == 0, b'}') {
            let start = self.pos;
            let key = self.key()?;
            let at = at.child(Step::Key(&key));
            if let Some(value) = self.value_with(&at, convert)
                && members.insert(key.as_ref().to_owned(), value).is_some()
            {
                self.misfit::<()>(start, &at, &|| Fault::Duplicate);
            }
            count += 1;
        }
        (members.len() == count).then_some(members)
    }
}

fn number(numeral: Numeral<'_>) -> Option<Number> {
    let integer = match (numeral.is_plain_integer(), numeral.negative) {
        (true, false) => numeral.text.parse::<u64>().ok().map(Number::from),
        (true, true) => {
            numeral.text.parse::<i64>().ok().filter(|&value| value < 0).map(Number::from)
        }
        (false, _) => None,
    };
    integer.or_else(|| Number::from_f64(numeral.text.parse().ok()?))
}
