//! `Valid<T>` as serde and schemars know it, so that it drops into libraries that take their traits.

use super::message::Message;
use super::{Code, Rejection, Valid, Violation};
use crate::contract::LlmContract;
use crate::schema::Dialect;
use crate::shape::{Action, Shape};
use crate::walk::canonical;
use indexmap::IndexMap;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::value::MapAccessDeserializer;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::fmt;

/// Writes the JSON that the contract reads. `T` needs no `Serialize` of its own.
///
/// It fails if the value holds a `#[contract(serde)]` field or a converted type, whose JSON is gone.
impl<T: LlmContract> Serialize for Valid<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let wire = canonical(&**self);
        if !wire.complete {
            return Err(ser::Error::custom(
                "this `Valid` holds a foreign or converted value: derive `Serialize` and serialize `*valid`",
            ));
        }
        parse::<Json, S>(&wire.json)?.serialize(serializer)
    }
}

/// JSON text that any serializer can take. Through a `Value`, long numbers would lose digits.
#[derive(Deserialize)]
#[serde(transparent)]
struct Json<'a>(#[serde(borrow)] &'a RawValue);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.0.get();
        if text.starts_with('{') {
            parse::<IndexMap<String, Json>, S>(text)?.serialize(serializer)
        } else if text.starts_with('[') {
            parse::<Vec<Json>, S>(text)?.serialize(serializer)
        } else if let Ok(integer) = text.parse() {
            serializer.serialize_u64(integer)
        } else if let Ok(integer) = text.parse() {
            serializer.serialize_i64(integer)
        } else if let Some(float) = text.parse().ok().filter(|it: &f64| it.to_string() == text) {
            serializer.serialize_f64(float)
        } else if let Ok(integer) = text.parse() {
            serializer.serialize_u128(integer)
        } else if let Ok(integer) = text.parse() {
            serializer.serialize_i128(integer)
        } else if let Ok(float) = text.parse() {
            serializer.serialize_f64(float)
        } else {
            parse::<Value, S>(text)?.serialize(serializer)
        }
    }
}

fn parse<'a, T: Deserialize<'a>, S: Serializer>(json: &'a str) -> Result<T, S::Error> {
    serde_json::from_str(json).map_err(ser::Error::custom)
}

/// Runs every check, with no [`Grounds`](crate::Grounds): a check that needs them fails.
///
/// The error gives paths and what is allowed. It holds nothing that was written and nothing of a
/// rule with an `else`, so it may go to a log or back to the model.
impl<'de, T: LlmContract> Deserialize<'de> for Valid<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = deserializer.deserialize_newtype_struct(RAW_VALUE, JsonText)?;
        T::from_reply(&json).map_err(|rejection| de::Error::custom(what_is_allowed(&rejection)))
    }
}

/// Asked for by this name, serde_json hands over its text as written, with every digit. Any other
/// format, or a buffer of serde's, sees a plain newtype.
const RAW_VALUE: &str = "$serde_json::private::RawValue";

struct JsonText;

impl<'de> de::Visitor<'de> for JsonText {
    type Value = Box<str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_map<M: de::MapAccess<'de>>(self, raw: M) -> Result<Box<str>, M::Error> {
        Box::<RawValue>::deserialize(MapAccessDeserializer::new(raw)).map(Into::into)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Box<str>, D::Error> {
        let json = serde_json::to_string(&serde_transcode::Transcoder::new(inner));
        json.map(Into::into).map_err(de::Error::custom)
    }
}

fn what_is_allowed<T>(rejection: &Rejection<T>) -> String {
    const SHOWN: usize = 20;
    let may_be_told = |violation: &&Violation| {
        violation.action() == Action::Retry
            || matches!(violation.code(), Code::NoGrounds | Code::TooLarge)
    };
    let line = |violation: &Violation| {
        let message = Message { violation, quotes_reply: false };
        match violation.path().segments() {
            [] => format!("\n- {message}"),
            _ => format!("\n- {}: {message}", violation.path()),
        }
    };
    let lines = rejection.violations().iter().filter(may_be_told).take(SHOWN).map(line);
    format!("rejected ({}){}", rejection.action(), String::from_iter(lines))
}

/// The contract's [`Standard`](Dialect::Standard) schema.
impl<T: LlmContract> JsonSchema for Valid<T> {
    fn schema_name() -> Cow<'static, str> {
        if let Shape::Named(link) = T::SHAPE { link.get().name.into() } else { "Valid".into() }
    }

    fn schema_id() -> Cow<'static, str> {
        std::any::type_name::<Self>().into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let suffix = format!("_{:.8}", T::fingerprint().to_string());
        T::schema(Dialect::Standard).map_or(false.into(), |it| embed(it, &suffix, generator))
    }
}

/// Moves a schema's definitions among the generator's, where the suffix keeps them from clashing.
fn embed(mut schema: Schema, suffix: &str, generator: &mut SchemaGenerator) -> Schema {
    let home = generator.settings().definitions_path.trim_matches(['#', '/']).to_owned();
    let repoint = |schema: &mut Schema| {
        let name = schema.get("$ref").and_then(|it| it.as_str()?.strip_prefix("#/$defs/"));
        if let Some(reference) = name.map(|name| format!("#/{home}/{name}{suffix}")) {
            schema.insert("$ref".into(), reference.into());
        }
    };
    RecursiveTransform(repoint).transform(&mut schema);
    schema.remove("$schema");
    if let Some(Value::Object(definitions)) = schema.remove("$defs") {
        generator.definitions_mut().extend(definitions.into_iter().map(|(k, v)| (k + suffix, v)));
    }
    schema
}
