//! The text of a lock file: JSON, laid out so that a small change is a small diff.
//!
//! It is each outline as serde writes it, with three differences. A reference gives its type's name,
//! where a position would shift with each type added. A field or a type has the members of its
//! node as its own. A field that is required does not say so.

use super::{Lock, Locked};
use crate::schema::Fingerprint;
use crate::schema::outline::Outline;
use crate::stored::Format;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::fmt;
use std::str::FromStr;

const WIDTH: usize = 100;

/// The keys that the outline gives to a node and to nothing else.
const NODE_KEYS: [&str; 5] = ["kind", "docs", "bounds", "rules", "evidence"];

const ABSENCE: &str = "absence";
const USUAL_ABSENCE: &str = "refused";

#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with `format` and `contracts`")]
struct File {
    format: Format<1>,
    contracts: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    version: u32,
    fingerprint: Fingerprint,
    root: Value,
    types: Vec<Value>,
}

/// Why some text is not a lock file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LockError(String);

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let contracts = self.contracts.values().map(Entry::new).collect();
        lay_out(&json(&File { format: Format, contracts }), 0, 0, f)?;
        writeln!(f)
    }
}

impl FromStr for Lock {
    type Err = LockError;

    fn from_str(text: &str) -> Result<Self, LockError> {
        let file: File = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(
            |error| match text.lines().position(|line| line.starts_with("<<<<<<<")) {
                Some(line) => LockError(format!("it has a merge conflict at line {}", line + 1)),
                None => LockError(error.to_string()),
            },
        )?;
        let mut lock = Lock::new();
        for entry in file.contracts {
            let name = entry.name.clone();
            let fault = |cause: &dyn fmt::Display| LockError(format!("{name:?} {cause}"));
            let locked = entry.read().map_err(|error| fault(&format!("is damaged: {error}")))?;
            if lock.contracts.insert(name.clone(), locked).is_some() {
                return Err(fault(&"is there twice"));
            }
        }
        Ok(lock)
    }
}

impl Entry {
    fn new(Locked { fingerprint, outline }: &Locked) -> Self {
        let (mut root, mut types) =
            (json(&outline.root), Vec::from_iter(outline.types.iter().map(json)));
        for value in types.iter_mut().chain([&mut root]) {
            each_object(value, &mut |object| {
                if let Some(Value::Object(node)) = object.shift_remove("node") {
                    object.extend(node);
                }
                object.retain(|key, value| {
                    (&**key, value.as_str()) != (ABSENCE, Some(USUAL_ABSENCE))
                });
                if let Some(place) = object.get("reference").and_then(Value::as_u64) {
                    object["reference"] = outline.types[place as usize].name.as_ref().into();
                }
            });
        }
        let (name, version) = (outline.name.to_string(), outline.version);
        Entry { name, version, fingerprint: *fingerprint, root, types }
    }

    fn read(self) -> Result<Locked, serde_json::Error> {
        let Entry { name, version, fingerprint, root, types } = self;
        let names: Vec<_> = types.iter().map(|named| named["name"].clone()).collect();
        let mut outline =
            serde_json::json!({ "name": name, "version": version, "root": root, "types": types });
        each_object(&mut outline, &mut |object| {
            if object.contains_key("name") && object.contains_key("kind") {
                let node = NODE_KEYS.iter().filter_map(|&key| object.shift_remove_entry(key));
                let node = Value::Object(node.collect());
                object.insert("node".into(), node);
                object.entry(ABSENCE).or_insert(USUAL_ABSENCE.into());
            }
            if let Some(reference) = object.get_mut("reference") {
                // Anything but a place in `types` is left for serde to refuse.
                let place = names.iter().position(|name| name == reference);
                *reference =
                    place.map_or_else(|| format!("no type {reference}").into(), Value::from);
            }
        });
        Ok(Locked { fingerprint, outline: Outline::deserialize(outline)? })
    }
}

fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value)
        .expect("an outline has no map, and so no key that JSON could refuse")
}

fn each_object(value: &mut Value, change: &mut dyn FnMut(&mut Map<String, Value>)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_object(item, change)),
        Value::Object(object) => {
            change(object);
            object.values_mut().for_each(|member| each_object(member, change));
        }
        _ => {}
    }
}

/// On one line if it fits after `column`, and otherwise with a line for each member.
fn lay_out(value: &Value, indent: usize, column: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let line = one_line(value);
    let Some((open, members, close)) = members(value).filter(|_| column + line.len() >= WIDTH)
    else {
        return f.write_str(&line);
    };
    f.write_str(open)?;
    for (position, (key, member)) in members.into_iter().enumerate() {
        let (comma, indent) = (if position == 0 { "" } else { "," }, indent + 2);
        write!(f, "{comma}\n{:indent$}{key}", "")?;
        lay_out(member, indent, indent + key.len(), f)?;
    }
    write!(f, "\n{:indent$}{close}", "")
}

fn one_line(value: &Value) -> String {
    let Some((open, members, close)) = members(value) else { return value.to_string() };
    let members: Vec<_> = members.into_iter().map(|(key, it)| key + &one_line(it)).collect();
    format!("{open}{}{close}", members.join(", "))
}

/// Each value in a container, after the text that leads it.
type Members<'a> = Vec<(String, &'a Value)>;

/// The members of a container that has any, between its brackets.
fn members(value: &Value) -> Option<(&str, Members<'_>, &str)> {
    let (open, members, close): (_, Vec<_>, _) = match value {
        Value::Array(items) => ("[", items.iter().map(|item| (String::new(), item)).collect(), "]"),
        Value::Object(all) => {
            ("{", all.iter().map(|(key, it)| (format!("{key:?}: "), it)).collect(), "}")
        }
        _ => return None,
    };
    (!members.is_empty()).then_some((open, members, close))
}

impl fmt::Display for LockError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "not a lock file that can be read: {}", self.0.replace(char::is_control, " "))
    }
}

impl std::error::Error for LockError {}
