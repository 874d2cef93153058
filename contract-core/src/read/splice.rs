//! Changing one value in the text of an answer. Going through a `Value` would round the others.

use super::cursor::Reader;
use crate::rules::Grounds;
use crate::verdict::{Path, Segment};
use serde_json::Value;

/// `None` if the path leads nowhere. Only its last key may be one that the answer lacks.
pub(crate) fn with_value_at(
    answer: &str,
    path: &Path,
    json: &str,
    grounds: &Grounds,
) -> Option<String> {
    let mut reader = Reader::new(answer, grounds);
    let mut segments = path.segments().iter();
    while let Some(segment) = segments.next() {
        let is_object = reader.peek() == b'{';
        let inside = reader.pos + 1;
        if reader.seek(segment).is_none() {
            let key = Value::from(segment.as_key());
            let added = || format!("{}{key}:{json},{}", &answer[..inside], &answer[inside..]);
            return (is_object && segments.len() == 0).then(added);
        }
    }
    reader.peek();
    let start = reader.pos;
    reader.skip_value();
    Some([&answer[..start], json, &answer[reader.pos..]].concat())
}

impl Reader<'_> {
    /// Moves from the start of an object or a list to the value of one of its members, and gives
    /// where that member starts.
    pub(super) fn seek(&mut self, segment: &Segment) -> Option<usize> {
        let close = match self.peek() {
            b'{' => b'}',
            b'[' => b']',
            _ => return None,
        };
        self.enter();
        let (wanted, mut index) = (segment.as_key(), 0);
        while self.more(index == 0, close) {
            self.peek();
            let start = self.pos;
            let found = if close == b'}' {
                self.key().is_some_and(|key| key == wanted)
            } else {
                *segment == Segment::Index(index)
            };
            if found {
                return Some(start);
            }
            self.skip_value();
            index += 1;
        }
        None
    }
}
