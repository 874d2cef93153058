//! JSON that is still being written: each call goes on from where the last one stopped.
//!
//! What it builds is for display. Nothing here decides whether a reply is accepted.

use super::cursor::{Halt, Reader};
use super::envelope::marks::{Mark, end_of_reasoning, next_of_note};
use super::root::owns;
use super::string::Quotes;
use crate::rules::Grounds;
use crate::shape::Shape;
use crate::walk::At;
use serde_json::{Map, Value};
use std::ops::Range;

/// No mark around an answer is longer.
const LONGEST_MARK: usize = 24;

/// An unfinished token is tried again once it has grown by one part in so many, which keeps the cost
/// linear. So the display lags only behind a very long number or comment, and by little.
const PATIENCE: usize = 128;

pub(crate) struct Partial {
    shape: &'static Shape,
    pub value: Value,
    /// Each list that is reached by keys alone, by its path, with the spans of its finished items.
    pub lists: Vec<(String, Vec<Range<usize>>)>,
    /// The answer broke off in a way that nothing after it can mend.
    pub is_broken: bool,
    state: State,
    open: Vec<Container>,
    /// The key being read, or the one whose value is next.
    key: String,
    pos: usize,
    wait_for: usize,
    /// Only blanks have come since the reply, its reasoning or a fence began.
    at_block_start: bool,
    /// Prose came before the answer, so this may yet turn out to be a draft within reasoning.
    follows_prose: bool,
    has_answer: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Outside,
    Reasoning {
        close: &'static str,
    },
    Value,
    Key,
    Colon,
    /// A value has ended.
    Comma,
    String {
        quotes: Quotes,
        is_key: bool,
    },
}

struct Container {
    close: u8,
    /// Its place in `lists`, if it has one.
    list: Option<usize>,
    /// Its path, if that has no index in it.
    path: Option<String>,
    member_start: usize,
}

impl Partial {
    pub fn new(shape: &'static Shape) -> Self {
        Partial {
            shape,
            value: Value::Null,
            lists: Vec::new(),
            is_broken: false,
            state: State::Outside,
            open: Vec::new(),
            key: String::new(),
            pos: 0,
            wait_for: 0,
            at_block_start: true,
            follows_prose: false,
            has_answer: false,
        }
    }

    /// `text` is all of the reply so far.
    pub fn advance(&mut self, text: &str, grounds: &Grounds) {
        while !self.is_broken && text.len() > self.wait_for.max(self.pos) {
            let mut reader = Reader::new(text, grounds);
            reader.pos = self.pos;
            match (self.step(&mut reader), reader.halt) {
                (Some(()), None) => self.pos = reader.pos,
                (_, None | Some(Halt::Truncated)) => {
                    let pending = text.len() - self.pos;
                    self.wait_for = text.len() + pending / PATIENCE;
                }
                (_, Some(halt)) => self.give_up(halt),
            }
        }
    }

    fn give_up(&mut self, halt: Halt) {
        self.is_broken =
            matches!(halt, Halt::TooLarge(_)) || (self.has_answer && !self.follows_prose);
        if !self.has_answer {
            self.value = Value::Null;
        }
        (self.state, self.follows_prose, self.at_block_start, self.has_answer) =
            (State::Outside, true, false, false);
        self.open.clear();
    }

    /// Reads one token. `None` if more text is needed, or the reader has stopped.
    fn step(&mut self, reader: &mut Reader<'_>) -> Option<()> {
        match self.state {
            State::Outside => return self.outside(reader),
            State::Reasoning { close } => return self.reasoning(reader, close),
            State::String { quotes, is_key } => return self.string(reader, quotes, is_key),
            _ => {}
        }
        reader.skip_blank();
        self.pos = reader.pos;
        let byte = reader.peek();
        if reader.rest().is_empty() {
            return None;
        }
        let close = self.open.last().map_or(0, |container| container.close);
        match self.state {
            State::Colon => self.colon(reader)?,
            _ if byte == close && (self.state != State::Value || close == b']') => {
                reader.pos += 1;
                self.open.pop();
                self.finish_value(reader.pos);
            }
            State::Comma if reader.eat(b",") => {
                self.state = if close == b'}' { State::Key } else { State::Value }
            }
            State::Comma => reader.syntax(super::Syntax::Comma)?,
            State::Key => self.start_key(reader)?,
            _ => self.start_value(reader)?,
        }
        Some(())
    }

    fn outside(&mut self, reader: &mut Reader<'_>) -> Option<()> {
        reader.eat(b"\xef\xbb\xbf");
        reader.skip_blank();
        self.pos = reader.pos;
        let rest = reader.rest();
        let is_bare_root = self.at_block_start && self.shape.record().is_none();
        let may_be_mark = matches!(rest, [b'<' | b'`', ..] | [b'['] | [b'[', b'T' | b'/', ..]);
        if rest.is_empty()
            || (may_be_mark
                && rest.len() < LONGEST_MARK
                && !rest.iter().any(|byte| b">\n{".contains(byte)))
        {
            return None;
        }
        match (Mark::at(rest), rest[0]) {
            (Some(Mark::ReasoningStart { len, close }), _) => {
                (reader.pos, self.state) = (reader.pos + len, State::Reasoning { close })
            }
            (Some(Mark::ReasoningEnd(len)), _) => {
                *self = Partial {
                    pos: {
                        reader.pos += len;
                        reader.pos
                    },
                    ..Partial::new(self.shape)
                }
            }
            (Some(Mark::Fence(len) | Mark::Token(len)), _) => {
                (reader.pos, self.at_block_start) = (reader.pos + len, true)
            }
            (None, first)
                if !self.has_answer
                    && (first == b'{' || (is_bare_root && matches!(first, b'[' | b'"'))) =>
            {
                self.lists.clear();
                self.has_answer = first != b'{';
                return self.start_value(reader);
            }
            (None, _) => {
                reader.pos = next_of_note(reader.text.as_bytes(), reader.pos + 1);
                self.at_block_start = false;
                self.follows_prose |= !self.has_answer;
            }
        }
        Some(())
    }

    fn reasoning(&mut self, reader: &mut Reader<'_>, close: &str) -> Option<()> {
        let bytes = reader.text.as_bytes();
        let Some(end) = end_of_reasoning(bytes, self.pos, close) else {
            self.pos = self.pos.max(bytes.len().saturating_sub(close.len()));
            return None;
        };
        (reader.pos, self.state, self.at_block_start) = (end, State::Outside, true);
        Some(())
    }

    fn start_key(&mut self, reader: &mut Reader<'_>) -> Option<()> {
        self.key.clear();
        if let Some((quotes, width)) = Quotes::opening(reader.rest()) {
            (reader.pos, self.state) = (reader.pos + width, State::String { quotes, is_key: true });
            return Some(());
        }
        self.key.push_str(&reader.key_name()?);
        (!reader.rest().is_empty()).then(|| self.state = State::Colon)
    }

    fn colon(&mut self, reader: &mut Reader<'_>) -> Option<()> {
        reader.colon()?;
        self.has_answer |= self.open.len() == 1 && owns(self.shape, &self.key);
        if innermost(&mut self.value, self.open.len() - 1).get(&self.key).is_some() {
            // The reply will be refused for it, and the display could show only one of the two.
            return reader.syntax(super::Syntax::Key);
        }
        self.state = State::Value;
        Some(())
    }

    fn start_value(&mut self, reader: &mut Reader<'_>) -> Option<()> {
        if let Some(container) = self.open.last_mut() {
            container.member_start = reader.pos;
        }
        if let Some((quotes, width)) = Quotes::opening(reader.rest()) {
            (reader.pos, self.state) =
                (reader.pos + width, State::String { quotes, is_key: false });
            self.insert(Value::String(String::new()));
        } else if let bracket @ (b'{' | b'[') = reader.byte() {
            if self.open.len() >= reader.depth_left {
                reader.too_deep();
                return None;
            }
            reader.pos += 1;
            self.start_container(bracket);
        } else {
            let value = reader.value(&At::root());
            // More digits may come.
            if reader.rest().is_empty() && !matches!(value, Some(Value::Null | Value::Bool(_))) {
                return None;
            }
            self.insert(value.unwrap_or_default());
            self.finish_value(reader.pos);
        }
        Some(())
    }

    fn start_container(&mut self, bracket: u8) {
        let path = match self.open.last() {
            None => Some(String::new()),
            // A long path names nothing that a contract has, and each level would copy it.
            Some(Container { close: b'}', path: Some(path), .. }) if path.len() < 1024 => {
                Some(if path.is_empty() {
                    self.key.clone()
                } else {
                    format!("{path}.{}", self.key)
                })
            }
            Some(_) => None,
        };
        let is_list = bracket == b'[';
        let list = path.clone().filter(|_| is_list).map(|path| {
            self.lists.push((path, Vec::new()));
            self.lists.len() - 1
        });
        self.insert(if is_list { Value::Array(Vec::new()) } else { Value::Object(Map::new()) });
        self.open.push(Container {
            close: if is_list { b']' } else { b'}' },
            list,
            path,
            member_start: 0,
        });
        self.state = if is_list { State::Value } else { State::Key };
    }

    fn string(&mut self, reader: &mut Reader<'_>, quotes: Quotes, is_key: bool) -> Option<()> {
        let out = match innermost(&mut self.value, if is_key { 0 } else { self.open.len() }) {
            Value::String(text) if !is_key => text,
            _ => &mut self.key,
        };
        if let Err(whole_until) = reader.unescape_into(out, quotes) {
            self.pos = whole_until;
            return None;
        }
        if is_key {
            self.state = State::Colon
        } else {
            self.finish_value(reader.pos)
        }
        Some(())
    }

    fn insert(&mut self, value: Value) {
        match self.open.len().checked_sub(1).map(|depth| innermost(&mut self.value, depth)) {
            Some(Value::Array(items)) => items.push(value),
            Some(Value::Object(members)) => {
                _ = members.insert(std::mem::take(&mut self.key), value)
            }
            _ => self.value = value,
        }
    }

    fn finish_value(&mut self, end: usize) {
        self.state = if self.open.is_empty() { State::Outside } else { State::Comma };
        self.at_block_start = false;
        if let Some(&Container { list: Some(list), member_start, .. }) = self.open.last() {
            self.lists[list].1.push(member_start..end);
        }
    }
}

/// The last member of the last member, so many levels down.
fn innermost(mut value: &mut Value, depth: usize) -> &mut Value {
    for _ in 0..depth {
        let has_members = value.as_array().is_some_and(|it| !it.is_empty())
            || value.as_object().is_some_and(|it| !it.is_empty());
        if !has_members {
            break;
        }
        value = match value {
            Value::Array(items) => items.last_mut(),
            Value::Object(members) => members.values_mut().next_back(),
            _ => None,
        }
        .expect("it has members");
    }
    value
}
