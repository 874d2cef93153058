//! Finding the one answer in a reply, among prose, fences and reasoning.

mod broken;
pub(super) mod marks;
mod search;

use super::cursor::{Halt, Reader};
use super::root::{ReadValue, Root, Subject};
use crate::rules::Grounds;
use crate::shape::Shape;
use crate::verdict::{Fault, Findings, Place, Repair, TooLarge};
use search::Search;

/// Runs `read` on the answer, if the reply has one beyond doubt.
pub(crate) fn reply(
    text: &str,
    grounds: &Grounds,
    shape: &'static Shape,
    read: &mut ReadValue<'_>,
) -> Findings {
    let is_record = shape.record().is_some();
    find(text, grounds, Root { subject: Subject::Reply(shape), is_record, read })
}

#[inline]
pub(super) fn find(text: &str, grounds: &Grounds, mut root: Root<'_, '_>) -> Findings {
    let limit = grounds.limits().reply_bytes;
    if text.len() > limit {
        return Findings::without_draft(Fault::TooLarge(TooLarge::Bytes(limit)));
    }
    answer(text.strip_prefix('\u{feff}').unwrap_or(text), grounds, &mut root, true)
}

fn answer(text: &str, grounds: &Grounds, root: &mut Root<'_, '_>, may_decode: bool) -> Findings {
    let mut reader = Reader::new(text, grounds);
    reader.skip_blank();
    let mut span = reader.pos..text.len();
    let mut read_ahead = None;
    // Most replies are the answer and nothing else.
    if reader.byte() == b'{' {
        root.read(&mut reader);
        read_ahead = Some((span.start, reader.pos));
        reader.skip_blank();
    }
    if read_ahead.is_none() || reader.halt.is_some() || reader.pos < text.len() {
        match Search::new(&mut reader, root, read_ahead).run() {
            Ok(found) => span = found,
            Err(fault) => return Findings::without_draft(fault),
        }
    }
    if reader.halt.is_none() && reader.checker.has_faults() && may_decode {
        let decoded = reader
            .aside(span.start)
            .string()
            .filter(|text| text.trim_ascii_start().starts_with(['{', '[']));
        if let Some(decoded) = decoded {
            let mut findings = answer(&decoded, grounds, root, false);
            findings.repairs.extend(reader.repairs);
            findings.repairs.insert(Repair::DoubleEncoded);
            return findings.of_answer_at(span.start);
        }
    }
    let mut findings = reader.checker.into_findings(reader.repairs);
    match reader.halt {
        None => {}
        Some(halt @ Halt::Syntax { .. }) => {
            findings.lead_with(fault_of(halt, text), grounds.limits().violations)
        }
        Some(halt) => findings = Findings::without_draft(fault_of(halt, text)),
    }
    findings.of_answer_at(span.start)
}

#[cold]
fn fault_of(halt: Halt, text: &str) -> Fault {
    match halt {
        Halt::Syntax { cause, at, .. } => Fault::Syntax { cause, place: Place::new(text, at) },
        Halt::TooLarge(limit) => Fault::TooLarge(limit),
        Halt::Truncated | Halt::Misfit(_) => Fault::Truncated,
    }
}
