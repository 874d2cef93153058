//! The message that goes back to the model: a line for each fault, within a limit.

use super::message::Message;
use super::{Code, Fault, Log, Stray, Violation};
use crate::shape::Action;
use std::collections::HashMap;
use std::fmt::Write;

/// The words around the faults.
pub(crate) struct Frame {
    opening: &'static str,
    /// What a fault with no path is said of.
    whole: &'static str,
    closing: &'static str,
}

impl Frame {
    pub const REPLY: Frame = Frame {
        opening: "Your reply was not accepted:\n",
        whole: "the reply",
        closing: "Reply with the whole corrected JSON and nothing else. Do not change a true fact to satisfy a rule.",
    };
    pub const CALL: Frame = Frame {
        opening: "Your call was not accepted, and nothing was run:\n",
        whole: "the call",
        closing: "Call again with this mended. Do not invent or change a fact to satisfy a rule.",
    };
}

const SILENCE: &str =
    "Where the source does not say, null or [] is a right answer if the schema allows it.\n";

/// Up to this many of one fault each get a line.
const UNFOLDED: usize = 2;

/// How many more places a folded line names.
const PLACES_SHOWN: usize = 5;

/// Room kept for the line that counts what was left out.
const TALLY_ROOM: usize = 32;

/// One fault, wherever it is repeated.
struct Line<'v> {
    first: &'v Violation,
    others: Vec<&'v Violation>,
    count: usize,
}

pub(super) fn render(log: &Log, frame: &Frame, most_chars: usize) -> String {
    let lines = fold(log);
    if lines.is_empty() {
        return String::new();
    }
    let chars = |text: &str| text.chars().count();
    let silence =
        if lines.iter().any(|line| line.first.code() == Code::Evidence) { SILENCE } else { "" };
    let mut room = most_chars
        .saturating_sub(frame.opening.len() + silence.len() + frame.closing.len() + TALLY_ROOM);
    // Every fault is named before any is explained, so that a long line hides no other.
    let briefs: Vec<_> = lines
        .iter()
        .map(|line| line.brief(frame))
        .map_while(|brief| room.checked_sub(chars(&brief)).map(|left| (room = left, brief).1))
        .collect();
    let left_out = log.omitted + lines[briefs.len()..].iter().map(|line| line.count).sum::<usize>();
    let mut feedback = String::from(frame.opening);
    // A suggestion may search a whole source, so few are made in vain.
    let mut tries_left = 3;
    for (line, brief) in lines.iter().zip(&briefs) {
        let full = if tries_left > 0 { line.full(frame) } else { String::new() };
        match (room + chars(brief)).checked_sub(chars(&full)) {
            Some(left) if !full.is_empty() => {
                room = left;
                feedback.push_str(&full);
            }
            _ => {
                tries_left -= 1;
                feedback.push_str(brief);
            }
        }
    }
    if left_out > 0 {
        _ = writeln!(feedback, "- and {left_out} more");
    }
    feedback.extend([silence, frame.closing]);
    if feedback.len() > most_chars {
        feedback.truncate(
            feedback.char_indices().nth(most_chars).map_or(feedback.len(), |(end, _)| end),
        );
    }
    feedback
}

/// What is sent elsewhere than back to the model is never told to it.
fn fold(log: &Log) -> Vec<Line<'_>> {
    let mut lines = Vec::<Line<'_>>::new();
    let mut by_kind = HashMap::new();
    let is_stray = |violation: &Violation, kind| matches!(violation.fault, Fault::UnknownField { stray, .. } if stray == kind);
    // One line says enough of an echoed schema's keywords.
    let echo = log.violations.iter().find(|it| is_stray(it, Stray::SchemaEchoed));
    let is_told = |it: &Violation| {
        let is_keyword = echo.is_some_and(|echo| it.path().is_key_beside(echo.path()));
        it.action() == Action::Retry && !(is_keyword && is_stray(it, Stray::Key))
    };
    for (violation, tally) in log.violations.iter().zip(&log.tallies).filter(|(it, _)| is_told(it))
    {
        let index = *by_kind.entry(tally.kind).or_insert(lines.len());
        match lines.get_mut(index) {
            Some(line) => {
                line.count += tally.count;
                line.others.push(violation);
            }
            None => lines.push(Line { first: violation, others: Vec::new(), count: tally.count }),
        }
    }
    lines.into_iter().flat_map(Line::unfolded).collect()
}

impl<'v> Line<'v> {
    fn unfolded(self) -> Vec<Line<'v>> {
        // The keys of one object are each their own fault, with their own suggestion.
        let has_one_owner =
            self.others.iter().all(|other| other.path().is_key_beside(self.first.path()));
        if self.count > 1 + self.others.len()
            || self.count > if has_one_owner { PLACES_SHOWN } else { UNFOLDED }
        {
            return vec![self];
        }
        [self.first]
            .into_iter()
            .chain(self.others)
            .map(|first| Line { first, others: Vec::new(), count: 1 })
            .collect()
    }

    fn start(&self, frame: &Frame) -> String {
        let path = self.first.path();
        if path.segments().is_empty() {
            format!("- {}: ", frame.whole)
        } else {
            format!("- {}: ", path.with_keys())
        }
    }

    fn brief(&self, frame: &Frame) -> String {
        let mut text = self.start(frame);
        text.push_str(self.first.rule().unwrap_or(self.first.code().as_str()));
        if self.count > 1 {
            _ = write!(text, ", and {} more", self.count - 1);
        }
        text + "\n"
    }

    fn full(&self, frame: &Frame) -> String {
        let mut text = self.start(frame);
        _ = write!(text, "{}", Message { violation: self.first, quotes_reply: true });
        if !text.ends_with(['.', '?', '!']) {
            text.push('.');
        }
        if self.count > 1 {
            _ = write!(text, " Likewise in {} more places", self.count - 1);
            let places = self
                .others
                .iter()
                .filter(|other| other.path() != self.first.path())
                .take(PLACES_SHOWN);
            let mut shown = 0;
            for other in places {
                _ = write!(
                    text,
                    "{}{}",
                    if shown == 0 { ": " } else { ", " },
                    other.path().with_keys()
                );
                shown += 1;
            }
            text.push_str(if shown > 0 && shown < self.count - 1 { ", and so on." } else { "." });
        }
        text + "\n"
    }
}
