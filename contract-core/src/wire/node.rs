//! A borrowed JSON tree that answers any question, with nothing if need be.
//!
//! Servers that claim one API disagree on which fields are absent, null or of another type. One
//! forgiving tree serves them all, is far quicker to build than a `Value`, and compiles once.

use std::{borrow::Cow, fmt, ops::Index};

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

pub(super) enum Node<'a> {
    /// Null, absent, or a number that is no count.
    Nothing,
    Flag(bool),
    Count(u64),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Object(Vec<(Cow<'a, str>, Node<'a>)>),
    /// JSON left as it was written.
    Raw(&'a str),
}

/// Tool arguments must reach the contract as written, duplicate keys and long numbers included.
/// The rest are large and never read.
fn stays_raw(key: &str) -> bool {
    matches!(key, "arguments" | "input" | "args")
        || matches!(key, "tools" | "logprobs" | "annotations" | "citations" | "groundingMetadata")
        || matches!(key, "signature" | "thoughtSignature" | "encrypted_content" | "instructions")
}

impl<'a> Node<'a> {
    pub fn parse(json: &'a str) -> Option<Self> {
        serde_json::from_str(json.trim_start_matches('\u{feff}')).ok()
    }

    /// The text, or `""`.
    pub fn str(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    /// The text, unless it is empty: some servers write `""` for null.
    pub fn text(&self) -> Option<&str> {
        Some(self.str()).filter(|text| !text.is_empty())
    }

    pub fn string(&self) -> Option<String> {
        self.text().map(Into::into)
    }

    /// The count, or 0.
    pub fn count(&self) -> u64 {
        match self {
            Self::Count(count) => *count,
            _ => self.str().parse().unwrap_or(0),
        }
    }

    pub fn is_true(&self) -> bool {
        matches!(self, Self::Flag(true))
    }

    pub fn list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn items(&self) -> &[Self] {
        self.list().unwrap_or_default()
    }

    pub fn first(&self) -> &Self {
        self.items().first().unwrap_or(&Node::Nothing)
    }

    pub fn object(&self) -> Option<&Self> {
        matches!(self, Self::Object(_)).then_some(self)
    }

    /// A tool's arguments as JSON text, whether they came as an object or inside a string.
    pub fn arguments(&self) -> String {
        match self {
            Self::Raw(json) if !matches!(*json, "null" | "\"\"") => {
                let unquoted = json.starts_with('"').then(|| serde_json::from_str(json).ok());
                unquoted.flatten().unwrap_or_else(|| (*json).into())
            }
            _ => "{}".into(),
        }
    }
}

impl Index<&str> for Node<'_> {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        let Self::Object(fields) = self else { return &Node::Nothing };
        fields.iter().find(|(name, _)| name == key).map_or(&Node::Nothing, |(_, value)| value)
    }
}

impl<'a> Deserialize<'a> for Node<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'a> Visitor<'a> for NodeVisitor {
    type Value = Node<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<Node<'a>, E> {
        Ok(Node::Nothing)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Node<'a>, E> {
        Ok(Node::Flag(flag))
    }

    fn visit_u64<E: Error>(self, count: u64) -> Result<Node<'a>, E> {
        Ok(Node::Count(count))
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<Node<'a>, E> {
        Ok(Node::Nothing)
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<Node<'a>, E> {
        Ok(Node::Nothing)
    }

    fn visit_borrowed_str<E: Error>(self, text: &'a str) -> Result<Node<'a>, E> {
        Ok(Node::Text(text.into()))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Node<'a>, E> {
        Ok(Node::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Node<'a>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Node::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Node<'a>, A::Error> {
        let mut fields = Vec::with_capacity(12);
        while let Some(Node::Text(key)) = object.next_key()? {
            let value = if stays_raw(&key) {
                Node::Raw(object.next_value::<&RawValue>()?.get())
            } else {
                object.next_value()?
            };
            if !matches!(value, Node::Nothing) {
                fields.push((key, value));
            }
        }
        Ok(Node::Object(fields))
    }
}
