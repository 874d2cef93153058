//! A gallery of awkward contracts, for tests in which other software judges their schemas.

mod gallery;
pub mod laws;
mod verdict;

pub use gallery::{SOURCE, gallery, grounds};
pub use verdict::Verdict;

use llm_contract::shape::Shape;
use llm_contract::{Dialect, Fingerprint, Grounds, LlmContract, Unfit};
use schemars::Schema;
use serde_json::Value;

/// One contract, with its type erased.
pub struct Exhibit {
    /// Unique in the gallery.
    pub name: &'static str,
    /// Replies that the contract accepts, in the form of the standard schema.
    pub replies: Vec<Value>,
    /// The dialects that have no way to express it.
    pub unfit: &'static [Dialect],
    /// Its constant description.
    pub shape: &'static Shape,
    /// The contract's fingerprint.
    pub fingerprint: Fingerprint,
    schema: fn(Dialect, &Grounds) -> Result<Schema, Unfit>,
    instructions: fn(Dialect, &Grounds) -> String,
    read: fn(&str) -> Verdict,
    stream: fn(&mut dyn Iterator<Item = &[u8]>) -> Verdict,
}

impl Exhibit {
    fn of<T: LlmContract>(name: &'static str, replies: impl Into<Vec<Value>>) -> Self {
        Exhibit {
            name,
            replies: replies.into(),
            unfit: &[],
            shape: T::SHAPE,
            fingerprint: T::fingerprint(),
            schema: T::schema_with,
            instructions: T::instructions_with,
            read: |reply| Verdict::of(T::from_reply_with(reply, &grounds())),
            stream: |pieces| {
                let mut stream = T::stream();
                pieces.for_each(|piece| stream.push_bytes(piece));
                stream.new_items::<Value>("");
                Verdict::of(stream.finish(&grounds()))
            },
        }
    }

    fn unfit_for(self, unfit: &'static [Dialect]) -> Self {
        Exhibit { unfit, ..self }
    }

    /// Its schema, given the gallery's [`grounds`].
    pub fn schema(&self, dialect: Dialect) -> Result<Value, Unfit> {
        (self.schema)(dialect, &grounds()).map(Schema::to_value)
    }

    /// Its instructions, given the gallery's [`grounds`].
    pub fn instructions(&self, dialect: Dialect) -> String {
        (self.instructions)(dialect, &grounds())
    }

    /// The code of each violation in a reply. None if it is accepted.
    pub fn violations(&self, reply: &str) -> Vec<&'static str> {
        self.read(reply).codes
    }

    /// What comes of a reply, given the gallery's [`grounds`].
    pub fn read(&self, reply: &str) -> Verdict {
        (self.read)(reply)
    }

    /// The same, for a reply that arrives in these pieces.
    pub fn stream<'a>(&self, mut pieces: impl Iterator<Item = &'a [u8]>) -> Verdict {
        (self.stream)(&mut pieces)
    }
}

/// Each contract that can be sent in the dialect, with its schema.
pub fn sendable(dialect: Dialect) -> impl Iterator<Item = (Exhibit, Value)> {
    let fitting = gallery().into_iter().filter(move |exhibit| !exhibit.unfit.contains(&dialect));
    fitting.map(move |exhibit| {
        let schema = exhibit.schema(dialect);
        let schema = schema.unwrap_or_else(|unfit| panic!("{}: {unfit}", exhibit.name));
        (exhibit, schema)
    })
}
