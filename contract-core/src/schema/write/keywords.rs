//! Each bound becomes a keyword if the dialect enforces it, and words if not.

use super::pattern;
use super::writer::{Object, Writer};
use crate::schema::outline::{Amount, Bound, Kind, Node};
use crate::schema::words::{self, Notes, Voice};
use crate::shape::Format;
use serde_json::{Value, json};
use std::collections::HashSet;

/// Beyond this, some engines round a bound and others fail to compile it.
const LARGEST_SAFE_NUMBER: f64 = ((1_u64 << 53) - 1) as f64;

impl Writer<'_, '_, '_> {
    pub fn constrain(&mut self, node: &Node, schema: &mut Object, notes: &mut Notes) {
        // Held to bounds that are meant for its normal form, a model could not copy a quote.
        let is_raw = node.evidence.as_ref().is_some_and(|evidence| evidence.normalized);
        let mut unsent = Vec::new();
        for bound in &node.bounds {
            let is_free = !is_raw && self.has_room_for(bound, schema);
            match is_free.then(|| self.keyword(bound, &node.kind)).flatten() {
                Some((keyword, value)) if !schema.contains_key(keyword) => {
                    schema.insert(keyword.into(), value);
                }
                Some((keyword, value)) if self.abilities.validates => {
                    let others = schema.entry("allOf").or_insert(json!([])).as_array_mut();
                    others.into_iter().for_each(|all| all.push(json!({ keyword: value })));
                }
                _ => unsent.push(bound),
            }
        }
        if !unsent.is_empty() {
            let phrase = words::bounds(&unsent, &node.kind, Voice::Full, self.request.grounds);
            notes.push(words::sentence(if is_raw {
                format!("once tidied: {phrase}")
            } else {
                phrase
            }));
        }
    }

    /// Where a string obeys only one kind of rule, the first that was sent is the one.
    fn has_room_for(&self, bound: &Bound, schema: &Object) -> bool {
        let rivals: &[&str] = match bound {
            _ if self.abilities.combines_string_rules => &[],
            Bound::MinLen(_) | Bound::MaxLen(_) => &["enum", "pattern", "format"],
            _ => &["enum", "pattern", "format", "minLength", "maxLength"],
        };
        !rivals.iter().any(|rival| schema.contains_key(*rival))
    }

    fn keyword(&mut self, bound: &Bound, kind: &Kind) -> Option<(&'static str, Value)> {
        let abilities = self.abilities;
        let count = |keyword, count: usize, largest: Option<usize>| {
            (count <= largest?).then(|| (keyword, count.into()))
        };
        match (bound, kind) {
            (Bound::Min { value, inclusive }, _) => {
                self.limit(["exclusiveMinimum", "minimum"], value, *inclusive, kind)
            }
            (Bound::Max { value, inclusive }, _) => {
                self.limit(["exclusiveMaximum", "maximum"], value, *inclusive, kind)
            }
            (Bound::MultipleOf(step), _) if abilities.multiple_of => {
                Some(("multipleOf", self.number(step, kind)?))
            }
            (&Bound::MinLen(len), Kind::Text) => count("minLength", len, abilities.length),
            (&Bound::MaxLen(len), Kind::Text) => count("maxLength", len, abilities.length),
            (&Bound::MinLen(len), Kind::List(_)) => count("minItems", len, abilities.min_items),
            (&Bound::MaxLen(len), Kind::List(_)) => count("maxItems", len, abilities.max_items),
            (Bound::Pattern(source), Kind::Text) => {
                Some(("pattern", pattern::spell(source, abilities.patterns)?.into()))
            }
            (Bound::Format(format), Kind::Text) if abilities.formats.contains(format) => {
                Some(("format", format.keyword()?.into()))
            }
            (Bound::OneOf(values), Kind::Text) => Some(("enum", self.enumeration(values)?)),
            (Bound::InList(name), Kind::Text) if self.sends_lists => {
                Some(("enum", self.enumeration(self.request.grounds.list(name)?)?))
            }
            _ if abilities.validates => validators_keyword(bound, kind),
            _ => None,
        }
    }

    fn limit(
        &self,
        keywords: [&'static str; 2],
        value: &Amount,
        inclusive: bool,
        kind: &Kind,
    ) -> Option<(&'static str, Value)> {
        let number = self.number(value, kind)?;
        (inclusive || self.abilities.exclusive_bounds)
            .then_some((keywords[usize::from(inclusive)], number))
    }

    fn number(&self, amount: &Amount, kind: &Kind) -> Option<Value> {
        let is_enforced = match kind {
            Kind::Integer(_) => self.abilities.integer_bounds,
            Kind::F32 | Kind::F64 | Kind::Decimal => self.abilities.float_bounds,
            _ => false,
        };
        let is_safe = self.abilities.validates || amount.approximate().abs() <= LARGEST_SAFE_NUMBER;
        (is_enforced && is_safe).then(|| amount.to_json()).flatten().map(Value::Number)
    }

    /// The value of `enum`, unless the dialect would refuse it.
    pub fn enumeration(&mut self, values: &[impl AsRef<str>]) -> Option<Value> {
        let mut seen = HashSet::with_capacity(values.len());
        let values: Vec<_> =
            values.iter().map(AsRef::as_ref).filter(|it| seen.insert(*it)).collect();
        let characters = values.iter().map(|value| value.chars().count()).sum();
        let is_escaped = |value: &&str| value.contains(|c: char| c == '"' || c.is_control());
        if values.is_empty()
            || !self.abilities.long_enum.allows(values.len(), characters)
            || !self.abilities.escapes_in_enums && values.iter().any(is_escaped)
        {
            return None;
        }
        self.text.enum_values += values.len();
        self.text.characters += characters;
        Some(values.into())
    }
}

/// The keywords that validators have and no provider does.
fn validators_keyword(bound: &Bound, kind: &Kind) -> Option<(&'static str, Value)> {
    Some(match (bound, kind) {
        (&Bound::MinLen(len), Kind::Map { .. }) => ("minProperties", len.into()),
        (&Bound::MaxLen(len), Kind::Map { .. }) => ("maxProperties", len.into()),
        (Bound::Unique, _) => ("uniqueItems", true.into()),
        (Bound::NotZero, _) => ("not", json!({ "const": 0 })),
        (Bound::Format(Format::Ip), _) => {
            ("anyOf", json!([{ "format": "ipv4" }, { "format": "ipv6" }]))
        }
        // A reference would point into the foreign schema's own definitions.
        (Bound::Other { keyword, json }, _) if !json.contains("\"$ref\"") => {
            ("allOf", json!([{ keyword: json.parse::<Value>().ok()? }]))
        }
        _ => return None,
    })
}
