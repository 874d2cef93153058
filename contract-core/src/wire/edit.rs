//! Edits of a JSON value that cannot panic, whatever a server put there.

use serde_json::{Map, Value};

/// Builds an object from values that are moved in. `json!` would serialise each one, which copies
/// a document once for every level around it.
macro_rules! object {
    ($($key:literal: $value:expr),* $(,)?) => {
        $crate::wire::edit::object_of(vec![$(($key, ::serde_json::Value::from($value))),*])
    };
}
pub(super) use object;

/// Null fields are left out, so that an `Option` makes an optional field.
pub(super) fn object_of(fields: Vec<(&str, Value)>) -> Value {
    let present = fields.into_iter().filter(|(_, value)| !value.is_null());
    Value::Object(present.map(|(key, value)| (key.into(), value)).collect())
}

/// The value at a dotted path, made on the way if it is not there.
pub(super) fn at<'v>(value: &'v mut Value, path: &str) -> &'v mut Value {
    path.split('.').fold(value, field)
}

pub(super) fn field<'v>(value: &'v mut Value, key: &str) -> &'v mut Value {
    if !value.is_object() {
        *value = Map::new().into();
    }
    &mut value[key]
}

pub(super) fn list(value: &mut Value) -> &mut Vec<Value> {
    match value {
        Value::Array(items) => items,
        other => {
            *other = Value::Array(Vec::new());
            list(other)
        }
    }
}

/// Removes the value at a dotted path.
pub(super) fn take(value: &mut Value, path: &str) -> Value {
    let found = path.split('.').try_fold(value, |value, key| value.get_mut(key));
    found.map_or(Value::Null, Value::take)
}

pub(super) fn take_list(value: &mut Value, path: &str) -> Vec<Value> {
    std::mem::take(list(&mut take(value, path)))
}

/// An object's fields, but for those that are null or empty.
pub(super) fn filled(value: Value) -> impl Iterator<Item = (String, Value)> {
    let fields = if let Value::Object(fields) = value { fields } else { Map::new() };
    fields.into_iter().filter(|(_, value)| {
        !value.is_null() && value != "" && !value.as_array().is_some_and(Vec::is_empty)
    })
}

/// Copies what `from` has to say over `target`.
pub(super) fn update(target: &mut Value, from: Value) {
    for (key, value) in filled(from) {
        *field(target, &key) = value;
    }
}

/// Continues a string or a list; anything else is replaced.
pub(super) fn append(target: &mut Value, more: Value) {
    match (target, more) {
        (Value::String(text), Value::String(more)) => text.push_str(&more),
        (Value::Array(items), Value::Array(more)) => items.extend(more),
        (_, Value::Null) => {}
        (target, more) => *target = more,
    }
}

/// Sets a field as JSON Merge Patch does: objects merge, null removes, the rest replaces.
pub(super) fn patch(target: &mut Value, key: &str, change: &Value) {
    match change {
        Value::Null => drop(target.as_object_mut().map(|fields| fields.shift_remove(key))),
        Value::Object(changes) if target[key].is_object() => {
            changes.iter().for_each(|(inner, change)| patch(&mut target[key], inner, change));
        }
        _ => *field(target, key) = change.clone(),
    }
}

pub(super) fn non_empty(items: impl IntoIterator<Item = Value>) -> Option<Vec<Value>> {
    Some(Vec::from_iter(items)).filter(|items| !items.is_empty())
}
