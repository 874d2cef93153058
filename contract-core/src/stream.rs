//! A reply as it arrives, at a cost linear in its length.

use crate::contract::LlmContract;
use crate::read::{Partial, Reader, Syntax};
use crate::rules::Grounds;
use crate::shape::RESULT_KEY;
use crate::verdict::{Fault, Findings, Place, Rejection, Valid};
use crate::walk::At;
use serde_json::Value;
use std::collections::HashMap;
use std::fmt;
use std::marker::PhantomData;

/// The blanks at the end of a text that comes in pieces.
#[derive(Debug, Default)]
pub struct TrailingBlanks(usize);

impl TrailingBlanks {
    /// Takes the next piece.
    pub fn push(&mut self, piece: &str) {
        let said = piece.trim_ascii_end().len();
        self.0 = piece.len() - said + if said == 0 { self.0 } else { 0 };
    }

    /// So many are a model stuck in a loop, which would go on to the end of its budget.
    pub fn is_flood(&self) -> bool {
        self.0 > 1024
    }
}

/// Takes a reply piece by piece, and shows it as far as it has come.
///
/// Only [`finish`](Self::finish) gives a value that may be acted on.
pub struct ReplyStream<T> {
    text: String,
    partial: Partial,
    grounds: Grounds,
    /// The first bytes of a character whose others are yet to come.
    split_character: Vec<u8>,
    /// Where the first bytes that were not UTF-8 stood.
    invalid_at: Option<usize>,
    trailing_blanks: TrailingBlanks,
    /// For each list, where the last item that was handed out starts.
    handed_out: HashMap<String, usize>,
    contract: PhantomData<fn() -> T>,
}

/// An item of a list that is still being written. The reply may yet be rejected, so do not act on it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Provisional<I> {
    /// Its place in the list.
    pub index: usize,
    /// It has the right shape and meets its own constraints. Its rules and evidence may have failed.
    pub item: I,
}

impl<T: LlmContract> ReplyStream<T> {
    pub(crate) fn new(grounds: Grounds) -> Self {
        ReplyStream {
            text: String::new(),
            partial: Partial::new(T::SHAPE),
            grounds,
            split_character: Vec::new(),
            invalid_at: None,
            trailing_blanks: TrailingBlanks::default(),
            handed_out: HashMap::new(),
            contract: PhantomData,
        }
    }

    /// Adds the next piece, which may end anywhere.
    pub fn push(&mut self, piece: &str) {
        if !self.split_character.is_empty() {
            return self.push_bytes(piece.as_bytes());
        }
        self.text.push_str(piece);
        self.trailing_blanks.push(piece);
        if !self.is_too_large() {
            self.partial.advance(&self.text, &self.grounds);
        }
    }

    /// As [`push`](Self::push), for UTF-8 that may be split inside a character.
    pub fn push_bytes(&mut self, piece: &[u8]) {
        let bytes = [&std::mem::take(&mut self.split_character), piece].concat();
        let error = std::str::from_utf8(&bytes).err();
        let (whole, rest) = bytes.split_at(error.map_or(bytes.len(), |error| error.valid_up_to()));
        self.push(&String::from_utf8_lossy(whole));
        match error.and_then(|error| error.error_len()) {
            Some(_) => _ = self.invalid_at.get_or_insert(self.text.len()),
            None => self.split_character = rest.into(),
        }
    }

    /// The answer as far as it has come, the string being written included; null until it starts.
    ///
    /// For display only: nothing in it has been checked.
    pub fn snapshot(&self) -> &Value {
        let value = &self.partial.value;
        if self.is_wrapped() { &value[RESULT_KEY] } else { value }
    }

    /// The items of the list at `path` that were finished since the last call, leaving out faulty ones.
    ///
    /// The path is in wire names, such as `"lines"` or `"order.lines"`, and `""` for a root that is a list.
    pub fn new_items<I: LlmContract>(&mut self, path: &str) -> Vec<Provisional<I>> {
        let is_wrapped = self.is_wrapped();
        let is_asked_for = |known: &str| match known.strip_prefix(RESULT_KEY).filter(|_| is_wrapped)
        {
            Some(within) => within.trim_start_matches('.') == path,
            None => known == path,
        };
        let Some((_, spans)) = self.partial.lists.iter().find(|(known, _)| is_asked_for(known))
        else {
            return Vec::new();
        };
        let last = self.handed_out.entry(path.into()).or_default();
        let first = spans.partition_point(|span| span.start <= *last);
        *last = spans.last().map_or(*last, |span| span.start);
        let read = |index: usize| {
            let at = At::root();
            let item =
                I::read(&mut Reader::new(&self.text[spans[index].clone()], &self.grounds), &at)?;
            at.sound(u128::MAX).then_some(Provisional { index, item })
        };
        (first..spans.len()).filter_map(read).collect()
    }

    /// Whether the rest is not worth waiting for: the answer has a syntax error, the reply is past a
    /// limit, or it has run into a flood of over a thousand blanks.
    pub fn is_hopeless(&self) -> bool {
        self.partial.is_broken
            || self.is_too_large()
            || self.invalid_at.is_some()
            || self.trailing_blanks.is_flood()
    }

    /// All that was pushed.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What [`from_reply_with`](LlmContract::from_reply_with) gives for all that was pushed.
    pub fn finish(self, grounds: &Grounds) -> Result<Valid<T>, Rejection<T>> {
        let fault = match self.invalid_at {
            Some(at) => {
                Fault::Syntax { cause: Syntax::Encoding, place: Place::new(&self.text, at) }
            }
            None if self.split_character.is_empty() => {
                return T::from_reply_with(&self.text, grounds);
            }
            None => Fault::Truncated,
        };
        let findings = Findings::without_draft(fault);
        crate::telemetry::reply(T::SHAPE, &findings);
        findings.verdict(None, Some(&self.text), grounds)
    }

    fn is_too_large(&self) -> bool {
        self.text.len() > self.grounds.limits().reply_bytes
    }

    fn is_wrapped(&self) -> bool {
        let sole_key = self.partial.value.as_object().filter(|members| members.len() == 1);
        T::SHAPE.record().is_none()
            && sole_key.is_some_and(|members| members.contains_key(RESULT_KEY))
    }
}

impl<T> fmt::Debug for ReplyStream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReplyStream").field("bytes", &self.text.len()).finish_non_exhaustive()
    }
}
