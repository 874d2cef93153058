//! Where in a reply a violation is. Nothing of this is kept while reading: it is worked out on request.

use super::cursor::Reader;
use super::string::Quotes;
use crate::contract::LlmContract;
use crate::rules::Grounds;
use crate::shape::{RESULT_KEY, Shape};
use crate::verdict::{Code, Fault, Rejection, Segment, Violation};
use std::ops::Range;

impl<T: LlmContract> Rejection<T> {
    /// The bytes of the reply that one of its violations is about: the value, or an unknown key with its value.
    ///
    /// For a missing key, an alias, or a map sent as a list, it is the nearest value around. It is
    /// `None` where there is no answer to point into, as with `no_json`, and after
    /// [`Valid::unless`](crate::Valid::unless), since an accepted reply is not kept.
    pub fn span(&self, violation: &Violation) -> Option<Range<usize>> {
        let reply = self.report().reply.as_deref().filter(|reply| !reply.is_empty())?;
        let text = reply.strip_prefix('\u{feff}').unwrap_or(reply);
        let span = locate(text, self.report().log.answer_at, violation, T::SHAPE)?;
        let mark = reply.len() - text.len();
        Some(span.start + mark..span.end + mark)
    }
}

fn locate(
    text: &str,
    answer_at: Option<usize>,
    violation: &Violation,
    shape: &Shape,
) -> Option<Range<usize>> {
    // A place inside an answer that was encoded twice is a place in the decoded text.
    let is_encoded = answer_at.is_some_and(|at| Quotes::opening(&text.as_bytes()[at..]).is_some());
    match &violation.fault {
        Fault::Syntax { place, .. } if !is_encoded => return character(text, place.at),
        Fault::Truncated => return Some(text.trim_end().len()..text.trim_end().len()),
        _ => {}
    }
    let grounds = Grounds::new();
    let reader = Reader::new(text, &grounds);
    let mut value_at = answer_at?;
    let mut key_at = None;
    let is_wrapped = shape.record().is_none()
        && reader.aside(value_at).first_key().is_some_and(|key| key == RESULT_KEY);
    let wrapper = is_wrapped.then(|| Segment::Name(RESULT_KEY.into()));
    for segment in wrapper.iter().chain(violation.path().segments()) {
        let mut inside = reader.aside(value_at);
        key_at = inside.seek(segment);
        if key_at.is_none() {
            break;
        }
        inside.peek();
        value_at = inside.pos;
    }
    let start = key_at.filter(|_| violation.code() == Code::UnknownField).unwrap_or(value_at);
    let mut value = reader.aside(value_at);
    value.skip_value();
    if value.halt.is_some() { character(text, start) } else { Some(start..value.pos) }
}

fn character(text: &str, at: usize) -> Option<Range<usize>> {
    Some(at..at + text.get(at..)?.chars().next().map_or(0, char::len_utf8))
}
