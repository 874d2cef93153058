//! Follows a schema as a constrained model would, with the `jsonschema` crate as the judge.

use conformance::Exhibit;
use jsonschema::Validator;
use llm_contract::Dialect;
use serde_json::{Map, Value, json};
use std::cell::RefCell;
use std::collections::HashMap;

pub struct Guide<'a> {
    pub root: &'a Value,
    validators: RefCell<HashMap<*const Value, Validator>>,
}

impl<'a> Guide<'a> {
    pub fn new(root: &'a Value) -> Self {
        Guide { root, validators: RefCell::default() }
    }

    /// Whether a value passes the whole schema or a part of it, formats included.
    pub fn passes(&self, part: &'a Value, value: &Value) -> bool {
        let mut validators = self.validators.borrow_mut();
        let validator = validators.entry(part).or_insert_with(|| {
            let mut schema = part.clone();
            if let Some(definitions) = self.root.get("$defs") {
                schema["$defs"] = definitions.clone();
            }
            jsonschema::draft202012::options().should_validate_formats(true).build(&schema).unwrap()
        });
        validator.is_valid(value)
    }

    pub fn resolve(&self, part: &'a Value) -> &'a Value {
        match part["$ref"].as_str() {
            Some(reference) => self.resolve(self.root.pointer(&reference[1..]).unwrap()),
            None => part,
        }
    }

    /// The exhibit's replies in the form that the schema asks for.
    pub fn replies(&self, exhibit: &Exhibit, dialect: Dialect) -> Vec<Value> {
        let respell = |reply: &Value| match dialect {
            Dialect::Standard => reply.clone(),
            _ if exhibit.shape.record().is_none() => {
                self.respell(self.root, &json!({ "result": reply }))
            }
            _ => self.respell(self.root, reply),
        };
        exhibit.replies.iter().map(respell).collect()
    }

    /// Changes only the form: tuples to objects, maps to lists, and absent keys to null.
    fn respell(&self, part: &'a Value, value: &Value) -> Value {
        let part = self.resolve(part);
        if let Some(branches) = part["anyOf"].as_array() {
            let mut attempts = branches.iter().map(|branch| (branch, self.respell(branch, value)));
            let fitting = attempts.find(|(branch, attempt)| self.passes(branch, attempt));
            return fitting.map_or_else(|| value.clone(), |(_, attempt)| attempt);
        }
        match (part["type"].as_str(), value) {
            (Some("object"), Value::Array(items)) if part["properties"].get("0").is_some() => {
                let keyed = items.iter().enumerate().map(|(at, it)| (at.to_string(), it.clone()));
                self.respell(part, &keyed.collect())
            }
            (Some("object"), Value::Object(given)) => self.respell_object(part, given.clone()),
            (Some("array"), Value::Object(map)) => {
                let is_numbered = part["items"]["properties"]["key"]["type"] == "integer";
                let entry = |(key, value): (&String, &Value)| {
                    let key = if is_numbered { key.parse().unwrap() } else { json!(key) };
                    self.respell(&part["items"], &json!({ "key": key, "value": value }))
                };
                map.iter().map(entry).collect()
            }
            (Some("array"), Value::Array(items)) => {
                let schema = |at: usize| part["prefixItems"].get(at).unwrap_or(&part["items"]);
                items.iter().enumerate().map(|(at, item)| self.respell(schema(at), item)).collect()
            }
            _ => value.clone(),
        }
    }

    fn respell_object(&self, part: &'a Value, mut given: Map<String, Value>) -> Value {
        let mut respelled = Map::new();
        for (key, schema) in part["properties"].as_object().into_iter().flatten() {
            let blank = is_required(part, key).then_some(Value::Null);
            if let Some(value) = given.shift_remove(key).or(blank) {
                respelled.insert(key.clone(), self.respell(schema, &value));
            }
        }
        for (key, value) in given {
            respelled.insert(key, self.respell(&part["additionalProperties"], &value));
        }
        respelled.into()
    }
}

pub fn is_required(object: &Value, key: &str) -> bool {
    object["required"].as_array().is_some_and(|keys| keys.iter().any(|each| each == key))
}
