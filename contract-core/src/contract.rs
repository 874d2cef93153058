//! The trait that users call, and the one beneath it that the derive implements.

use crate::read::{self, Reader};
use crate::rules::{Checker, Grounds};
use crate::schema::{self, Dialect, Fingerprint, Unfit};
use crate::shape::{Concern, Constraints, Shape};
use crate::stream::ReplyStream;
use crate::telemetry;
use crate::verdict::{Fault, Findings, Rejection, Valid};
use crate::walk::{At, Counter, Node, Visit, Visitor};
use crate::wire::Response;
use schemars::Schema;

/// A type that a model's reply can be read into and checked against.
///
/// Derive it. The standard types that JSON can hold have it already.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a contract",
    note = "add `#[derive(LlmContract)]` to the type"
)]
pub trait LlmContract: Contract {
    /// Finds the JSON in a model's raw reply, reads it and checks it.
    ///
    /// A contract with evidence, `with(..)` rules or run-time lists needs
    /// [`from_reply_with`](Self::from_reply_with).
    fn from_reply(reply: &str) -> Result<Valid<Self>, Rejection<Self>> {
        Self::from_reply_with(reply, const { &Grounds::new() })
    }

    /// Finds the JSON in a model's raw reply, reads it and checks it against the grounds.
    fn from_reply_with(reply: &str, grounds: &Grounds) -> Result<Valid<Self>, Rejection<Self>> {
        read::reply(reply, grounds)
    }

    /// As [`from_reply_with`](Self::from_reply_with), on the text of a provider's response.
    ///
    /// Any stop but `Complete` is a rejection with no draft, whatever the text.
    fn from_response(
        response: &Response,
        grounds: &Grounds,
    ) -> Result<Valid<Self>, Rejection<Self>> {
        match Fault::of_stop(response.stop()) {
            None => Self::from_reply_with(response.text(), grounds),
            Some(fault) => {
                let findings = Findings::without_draft(fault);
                telemetry::reply(Self::SHAPE, &findings);
                findings.verdict(None, Some(response.text()), grounds)
            }
        }
    }

    /// Takes a reply piece by piece, and shows it as far as it has come.
    fn stream() -> ReplyStream<Self> {
        Self::stream_with(&Grounds::new())
    }

    /// As [`stream`](Self::stream), under the grounds' limits, and with their lists for provisional items.
    fn stream_with(grounds: &Grounds) -> ReplyStream<Self> {
        ReplyStream::new(grounds.clone())
    }

    /// The JSON Schema to send, in a form that the provider takes.
    ///
    /// What the provider cannot enforce is told in the descriptions, and enforced on reading.
    fn schema(dialect: Dialect) -> Result<Schema, Unfit> {
        Self::schema_with(dialect, &Grounds::new())
    }

    /// As [`schema`](Self::schema), with the lists that the grounds give to `#[enum_closed(from)]`.
    fn schema_with(dialect: Dialect, grounds: &Grounds) -> Result<Schema, Unfit> {
        schema::schema(Self::SHAPE, dialect, grounds)
    }

    /// A compact prompt that states the shape, the descriptions and the rules.
    fn instructions() -> String {
        Self::instructions_with(Dialect::Standard, &Grounds::new())
    }

    /// As [`instructions`](Self::instructions), for the dialect's wire form and with the grounds' lists.
    fn instructions_with(dialect: Dialect, grounds: &Grounds) -> String {
        schema::instructions(Self::SHAPE, dialect, grounds)
    }

    /// A stable hash of the version, wire shape, bounds, descriptions and rule sentences.
    fn fingerprint() -> Fingerprint {
        schema::fingerprint(Self::SHAPE)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Contract> LlmContract for T {}

/// How a type is read and checked. Kept apart so that its methods stay out of users' scope.
#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a contract",
    label = "a model's reply cannot be read into this type",
    note = "add `#[derive(LlmContract)]` to the type, or `#[contract(serde)]` to the field if the type has `Deserialize` and `JsonSchema`",
    note = "types of chrono, jiff, uuid, url, indexmap and rust_decimal need the llm-contract feature of that name"
)]
pub trait Contract: Sized {
    const SHAPE: &'static Shape;

    /// Whether [`absent`](Self::absent) gives a value.
    const OPTIONAL: bool = false;

    /// Reads one value and moves past it, faulty or not. `None` only after a fault was reported.
    fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self>;

    /// Reads the contents of one of an enum's variants, which the caller has told by its tag.
    fn read_variant(_index: usize, _reader: &mut Reader<'_>, _at: &At<'_>) -> Option<Self> {
        None
    }

    /// The value of a field whose key is left out.
    #[inline]
    fn absent() -> Option<Self> {
        None
    }

    /// Puts a field's default through the checks that reading it would have run.
    #[inline]
    fn checked_default(mut self, reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
        if const { Self::SHAPE.may_hold(Concern::Checks) } {
            reader.checks()?.recheck(&mut self, at);
        }
        Some(self)
    }

    /// Runs again the checks within a value that its field's `normalize` has just changed.
    #[inline]
    fn normalized(&self, checker: &mut Checker<'_>, at: &At<'_>) {
        if const { Self::SHAPE.may_hold(Concern::Checks) } {
            checker.recheck_normalized(self, at);
        }
    }

    #[inline]
    fn erased(&self) -> &dyn Visit {
        self
    }

    /// What this value is, without what it holds.
    fn node(&self) -> Node<'_>;

    /// Shows the visitor this value and all that it holds.
    #[inline]
    fn visit(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
        visitor.node(at, self.node());
    }

    /// Adds this value and all that it holds to the monitor's counts.
    #[inline]
    fn count(&self, counter: &mut Counter<'_>, site: usize) {
        if const { matches!(Self::SHAPE, Shape::Bool | Shape::Text(None)) } {
            match self.node() {
                Node::Bool(value) => _ = counter.add(site, value.into()),
                Node::Text(text) => counter.text(site, &text),
                _ => {}
            }
        }
    }

    /// Checks the constraints of the field that holds this value.
    ///
    /// Inlined where they are constants, so that only the tests asked for remain.
    #[inline]
    fn meets(&self, constraints: &'static Constraints, checker: &mut Checker<'_>, at: &At<'_>) {
        checker.node_meets(&self.node(), constraints, at);
    }

    /// Runs each `normalize` within a value that was built in code.
    #[inline]
    fn normalize(&mut self, _checker: &mut Checker<'_>, _at: &At<'_>) {}
}
