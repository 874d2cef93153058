//! One pass over a reply that is more than its answer, weighing each piece of JSON in it.

use super::broken;
use super::fault_of;
use super::marks::{Mark, end_of_reasoning, ends_block, is_mid_sentence, next_of_note};
use crate::read::cursor::{Halt, Reader, Syntax};
use crate::read::root::Root;
use crate::verdict::{Fault, Repair, Repairs, TooLarge};
use crate::walk::At;
use serde_json::Value;
use std::ops::Range;

pub(super) struct Search<'s, 'a, 'r, 'f> {
    /// Holds the findings of the value last read into the contract.
    reader: &'s mut Reader<'a>,
    root: &'s mut Root<'r, 'f>,
    /// Where that value starts and ends.
    last_read: Option<(usize, usize)>,
    found: Found,
    wrapping: Repairs,
    in_fence: bool,
    /// Where the last reasoning ended, or zero.
    after_reasoning: usize,
}

/// What has been met since any reasoning ended.
#[derive(Default)]
struct Found {
    answer: Option<Candidate>,
    /// The answer, read for comparing others with it.
    answer_value: Option<Option<Value>>,
    /// The longest JSON with none of the contract's keys, judged only if there is no answer.
    stranger: Option<Candidate>,
    /// No prose comes before the answer, as it would before a draft.
    opens_reply: bool,
    /// An end of reasoning followed it, so it counts only if it is given again.
    awaits_repeat: bool,
    ambiguous: bool,
    truncated: bool,
}

struct Candidate {
    span: Range<usize>,
    /// Why it does not parse.
    broken: Option<Halt>,
}

impl<'s, 'a, 'r, 'f> Search<'s, 'a, 'r, 'f> {
    pub fn new(
        reader: &'s mut Reader<'a>,
        root: &'s mut Root<'r, 'f>,
        last_read: Option<(usize, usize)>,
    ) -> Self {
        let (found, wrapping) = Default::default();
        Search { reader, root, last_read, found, wrapping, in_fence: false, after_reasoning: 0 }
    }

    /// Leaves the reader with the answer's findings, and gives its span.
    pub fn run(mut self) -> Result<Range<usize>, Fault> {
        let text = self.reader.text;
        self.scan().map_err(Fault::TooLarge)?;
        let Found { answer, stranger, awaits_repeat, ambiguous, truncated, .. } =
            std::mem::take(&mut self.found);
        let Candidate { span, broken } = match answer.or(stranger).filter(|_| !awaits_repeat) {
            _ if truncated => return Err(Fault::Truncated),
            _ if ambiguous => return Err(Fault::Ambiguous),
            None => return Err(Fault::NoJson),
            Some(candidate) => candidate,
        };
        self.read(span.start);
        if let (Some(halt), None) = (broken, self.reader.halt) {
            return Err(fault_of(halt, text));
        }
        self.reader.repairs.extend(self.wrapping);
        Ok(span)
    }

    fn scan(&mut self) -> Result<(), TooLarge> {
        let bytes = self.reader.text.as_bytes();
        let mut pos = self.block(0)?;
        while pos < bytes.len() {
            let next = next_of_note(bytes, pos);
            if !bytes[pos..next].trim_ascii_start().is_empty() {
                self.wrapping.insert(Repair::Prose);
            }
            pos = match (Mark::at(&bytes[next..]), bytes.get(next)) {
                (Some(mark), _) => self.mark(mark, next)?,
                (None, Some(b'{' | b'[')) => self.in_prose(next)?,
                (None, _) => self.prose(next),
            };
        }
        Ok(())
    }

    fn prose(&mut self, pos: usize) -> usize {
        if pos < self.reader.text.len() {
            self.wrapping.insert(Repair::Prose);
        }
        pos + 1
    }

    fn mark(&mut self, mark: Mark, pos: usize) -> Result<usize, TooLarge> {
        let text = self.reader.text;
        let after_reasoning = match mark {
            Mark::Token(len) => return self.block(pos + len),
            Mark::Fence(len) => {
                self.wrapping.insert(Repair::Fence);
                self.in_fence = !self.in_fence;
                return if self.in_fence { self.block(pos + len) } else { Ok(pos + len) };
            }
            Mark::ReasoningStart { len, close } => {
                let end = end_of_reasoning(text.as_bytes(), pos + len, close);
                self.found.truncated |= end.is_none();
                end.unwrap_or(text.len())
            }
            // The tag may be one that the reply quotes, so what follows must not replace an answer.
            Mark::ReasoningEnd(len)
                if self.found.answer.is_some() && is_mid_sentence(text, pos..pos + len) =>
            {
                return Ok(self.prose(pos));
            }
            Mark::ReasoningEnd(len) if self.found.opens_reply => {
                self.found.awaits_repeat = true;
                pos + len
            }
            // The prompt's template opened the reasoning, so all before this was a draft.
            Mark::ReasoningEnd(len) if self.after_reasoning == 0 => {
                (self.found, self.wrapping, self.in_fence) = Default::default();
                pos + len
            }
            Mark::ReasoningEnd(len) => {
                self.found.ambiguous |= self.found.answer.is_some();
                pos + len
            }
        };
        self.after_reasoning = after_reasoning;
        self.wrapping.insert(Repair::Reasoning);
        self.block(after_reasoning)
    }

    /// At the start of the reply or of a fenced block, where a value of any kind may be all there is.
    fn block(&mut self, pos: usize) -> Result<usize, TooLarge> {
        let text = self.reader.text;
        let rest = text[pos..].trim_ascii_start();
        let start = text.len() - rest.len();
        let is_empty_object =
            rest.strip_prefix('{').is_some_and(|inner| inner.trim_ascii_start().starts_with('}'));
        let may_start = is_empty_object || !rest.starts_with(['{', '<', '`', '#']);
        if rest.is_empty() || !may_start || Mark::at(rest.as_bytes()).is_some() {
            return Ok(start);
        }
        let competes = is_empty_object || !self.root.is_record;
        let candidate = self.measure(start, competes)?;
        let Candidate { span: Range { end, .. }, broken } = candidate;
        let is_json = match broken {
            None => true,
            Some(_) => rest.starts_with("\"{") || (competes && rest.starts_with(['[', '"'])),
        };
        if !is_json
            || !ends_block(text.as_bytes(), end)
            || (rest.starts_with('[') && !competes && text[start..end].contains('{'))
        {
            return self.spend(end - start).map(|()| start);
        }
        // With its fence still open, a number may be only the start of one.
        self.found.truncated |=
            self.in_fence && end == text.len() && text.ends_with(|c: char| c.is_ascii_digit());
        // A string that holds the answer competes as the answer would.
        let encoded = rest.starts_with("\"{")
            && broken::seeming_keys(&text[start..end].replace('\\', ""))
                .any(|key| self.root.owns(key));
        self.weigh(candidate, competes || encoded)?;
        Ok(end)
    }

    /// At a bracket that may or may not start JSON.
    fn in_prose(&mut self, start: usize) -> Result<usize, TooLarge> {
        let text = self.reader.text;
        let is_object = text.as_bytes()[start] == b'{';
        if is_object && !broken::opens_object(&text[start + 1..]) {
            return Ok(self.prose(start));
        }
        let leads_with_own_key = is_object
            && self.reader.aside(start).first_key().is_some_and(|key| self.root.owns(&key));
        let mut candidate = self.measure(start, leads_with_own_key)?;
        let end = candidate.span.end;
        let json = &text[start..end];
        if !is_object {
            // A list matters only so that an object within it is not taken for the answer.
            let parsed = if let Some(Halt::Syntax { at, .. }) = candidate.broken {
                &text[start..at.min(end)]
            } else {
                json
            };
            if !parsed.contains('{') || !self.root.is_record && candidate.broken.is_none() {
                self.spend(parsed.len())?;
                return Ok(self.prose(if parsed.contains('{') { end - 1 } else { start }));
            }
        }
        let competes = leads_with_own_key
            || match (is_object, candidate.broken) {
                (true, None) => self.has_own_key(start),
                _ => broken::seeming_keys(json).any(|key| self.root.owns(key)),
            };
        let (before, after) = (&text[self.after_reasoning..start], &text[end..]);
        let has_own_key = |text| broken::seeming_keys(text).any(|key| self.root.owns(key));
        let outside = [
            (start, broken::follows_key(&text[..start]) || broken::is_enclosed(before, after)),
            (
                end,
                broken::continues_with_key(after)
                    || broken::up_to_stray_brace(after).is_some_and(has_own_key),
            ),
        ];
        if let Some(&(at, _)) = outside.iter().find(|(_, stray_keys)| *stray_keys) {
            candidate.broken.get_or_insert(Halt::Syntax { cause: Syntax::Brace, at, depth: 0 });
        }
        self.weigh(candidate, competes)?;
        Ok(end)
    }

    /// Finds where the JSON at `start` ends. The likely answer is read into the contract at once,
    /// so that it is passed over only once.
    fn measure(&mut self, start: usize, likely_answer: bool) -> Result<Candidate, TooLarge> {
        let bytes = self.reader.text.as_bytes();
        let (end, halt) = if likely_answer && self.found.answer.is_none() {
            (self.read(start), self.reader.halt)
        } else {
            let mut ahead = self.reader.aside(start);
            ahead.skip_value();
            (ahead.pos, ahead.halt)
        };
        let mut end = match halt {
            None => return Ok(Candidate { span: start..end, broken: None }),
            Some(Halt::TooLarge(limit)) => return Err(limit),
            // Prose has many brackets that start no JSON, and those are not followed to their end.
            Some(Halt::Syntax { at, .. })
                if bytes[start] != b'{' && !likely_answer && !bytes[start..at].contains(&b'{') =>
            {
                at
            }
            Some(Halt::Syntax { at, depth, .. }) => broken::rough_end(bytes, at, depth),
            Some(_) => bytes.len(),
        };
        let follows_prose =
            !self.in_fence && self.after_reasoning == 0 && self.wrapping.contains(Repair::Prose);
        if follows_prose && let Some(line) = broken::swallowed_end_of_reasoning(bytes, start..end) {
            self.spend(end - line)?;
            end = line;
        }
        Ok(Candidate { span: start..end, broken: halt })
    }

    /// Reads the value at `start` into the contract, unless that was the last one read. Gives its end.
    fn read(&mut self, start: usize) -> usize {
        if let Some((_, end)) = self.last_read.filter(|&(last, _)| last == start) {
            return end;
        }
        *self.reader = Reader { budget: self.reader.budget, ..self.reader.aside(start) };
        self.root.read(self.reader);
        self.last_read = Some((start, self.reader.pos));
        self.reader.pos
    }

    fn has_own_key(&self, start: usize) -> bool {
        let mut ahead = self.reader.aside(start + 1);
        let mut first = true;
        while ahead.more(std::mem::take(&mut first), b'}') {
            if ahead.key().is_some_and(|key| self.root.owns(&key)) {
                return true;
            }
            ahead.skip_value();
        }
        false
    }

    fn weigh(&mut self, candidate: Candidate, competes: bool) -> Result<(), TooLarge> {
        self.found.truncated |= candidate.broken == Some(Halt::Truncated);
        if !competes {
            if self
                .found
                .stranger
                .as_ref()
                .is_none_or(|longest| longest.span.len() < candidate.span.len())
            {
                self.found.stranger = Some(candidate);
            }
            self.wrapping.insert(Repair::Prose);
            return Ok(());
        }
        let Some(first) = &self.found.answer else {
            self.found.opens_reply = !self.wrapping.contains(Repair::Prose);
            self.found.answer = Some(candidate);
            return Ok(());
        };
        match (first.broken, candidate.broken) {
            (Some(_), Some(_)) => {}
            (None, None)
                if !self.found.ambiguous && self.repeats(first.span.clone(), candidate.span)? =>
            {
                self.wrapping.insert(Repair::Repeated);
                self.found.awaits_repeat = false;
            }
            _ => self.found.ambiguous = true,
        }
        Ok(())
    }

    fn repeats(&mut self, first: Range<usize>, second: Range<usize>) -> Result<bool, TooLarge> {
        if self.reader.text[first.clone()] == self.reader.text[second.clone()] {
            return Ok(true);
        }
        self.spend(second.len())?;
        let value = |span: Range<usize>| self.reader.aside(span.start).verbatim_value(&At::root());
        let first = self.found.answer_value.get_or_insert_with(|| value(first));
        Ok(first.is_some() && *first == value(second))
    }

    fn spend(&mut self, bytes: usize) -> Result<(), TooLarge> {
        if self.reader.spend(bytes) { Ok(()) } else { Err(TooLarge::Rereading) }
    }
}
