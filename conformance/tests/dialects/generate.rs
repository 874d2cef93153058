//! Whatever fits a dialect's schema has a shape that the reader takes.

use crate::guide::{Guide, is_required};
use conformance::sendable;
use fastrand::Rng;
use llm_contract::Dialect;
use serde_json::{Map, Value, json};

const VALUES_PER_SCHEMA: usize = 60;

/// From here down, only the smallest values are made, so that recursion ends.
const DEEP: usize = 7;

#[test]
fn values_that_fit_a_schema_have_the_right_shape() {
    for &dialect in Dialect::ALL {
        for (exhibit, schema) in sendable(dialect) {
            let mut scalars = json!([
                null,
                true,
                false,
                0,
                1,
                -1,
                5,
                300,
                -70000,
                0.5,
                -2.25,
                1e30,
                u64::MAX,
                i64::MIN,
                "",
                "a",
                "7",
                "result",
                "two \"words\"\n",
                "ÀÉ"
            ]);
            let scalars = scalars.as_array_mut().unwrap();
            exhibit.replies.iter().for_each(|reply| collect_scalars(reply, scalars));
            let guide = Guide::new(&schema);
            let mut maker = Maker { guide: &guide, scalars, random: Rng::with_seed(7) };

            // The maker knows nothing of `uniqueItems` or of aliases, so the judge sifts its work.
            let made = (0..100 * VALUES_PER_SCHEMA).map(|_| maker.value(&schema, 0));
            let fitting = made.filter(|value| guide.passes(&schema, value));
            // A bare map whose sole key is `result` is read as the wrapper.
            let is_bare = dialect == Dialect::Standard && exhibit.shape.record().is_none();
            let fitting = fitting.filter(|value| !(is_bare && looks_wrapped(value)));
            let values: Vec<_> = fitting.take(VALUES_PER_SCHEMA).collect();
            assert_eq!(values.len(), VALUES_PER_SCHEMA, "{} in {dialect}", exhibit.name);
            for value in values {
                let mut codes = exhibit.violations(&value.to_string());
                codes.retain(|code| {
                    ["type", "missing", "unknown_field", "syntax", "no_json"].contains(code)
                });
                assert!(codes.is_empty(), "{} in {dialect}: {codes:?} for {value}", exhibit.name);
            }
        }
    }
}

fn looks_wrapped(value: &Value) -> bool {
    value.as_object().is_some_and(|map| map.keys().eq(["result"]))
}

fn collect_scalars(value: &Value, scalars: &mut Vec<Value>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| collect_scalars(item, scalars)),
        Value::Object(map) => map.iter().for_each(|(key, value)| {
            scalars.push(json!(key));
            collect_scalars(value, scalars);
        }),
        scalar => scalars.push(scalar.clone()),
    }
}

struct Maker<'a> {
    guide: &'a Guide<'a>,
    scalars: &'a [Value],
    random: Rng,
}

impl<'a> Maker<'a> {
    fn value(&mut self, part: &'a Value, depth: usize) -> Value {
        let part = self.guide.resolve(part);
        match (part["type"].as_str(), part["anyOf"].as_array()) {
            (Some("object"), _) => self.object(part, depth + 1),
            (Some("array"), _) => {
                let schema = |at: usize| part["prefixItems"].get(at).unwrap_or(&part["items"]);
                let len = self.count(&part["minItems"], &part["maxItems"], depth);
                (0..len).map(|at| self.value(schema(at), depth + 1)).collect()
            }
            (None, Some(branches)) => {
                let ends = |branch: &&Value| !branch.to_string().contains("$ref");
                let ending = branches.iter().find(ends).filter(|_| depth > DEEP);
                let branch = ending.or(self.random.choice(branches)).unwrap();
                self.value(branch, depth)
            }
            _ => self.scalar(part),
        }
    }

    fn object(&mut self, part: &'a Value, depth: usize) -> Value {
        let mut object = Map::new();
        for (key, schema) in part["properties"].as_object().into_iter().flatten() {
            if is_required(part, key) || depth <= DEEP && self.random.bool() {
                object.insert(key.clone(), self.value(schema, depth));
            }
        }
        if part["additionalProperties"] != false {
            for _ in 0..self.count(&part["minProperties"], &part["maxProperties"], depth) {
                if let Value::String(key) = self.scalar(&part["propertyNames"]) {
                    object.insert(key, self.value(&part["additionalProperties"], depth));
                }
            }
        }
        object.into()
    }

    fn count(&mut self, min: &Value, max: &Value, depth: usize) -> usize {
        let min = min.as_u64().unwrap_or(0);
        let max = max.as_u64().unwrap_or(u64::MAX).min(if depth > DEEP { min } else { min + 3 });
        self.random.u64(min..=max) as usize
    }

    fn scalar(&mut self, part: &'a Value) -> Value {
        let own = [&part["minimum"], &part["maximum"]].into_iter().filter(|end| end.is_number());
        let listed = part["enum"].as_array().into_iter().flatten();
        let fits = |value: &&Value| !part.is_object() || self.guide.passes(part, value);
        let fitting: Vec<_> = self.scalars.iter().chain(own).chain(listed).filter(fits).collect();
        self.random.choice(fitting).unwrap_or_else(|| panic!("no sample fits {part}")).clone()
    }
}
