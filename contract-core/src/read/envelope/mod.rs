//! Finding the one answer in a reply, among prose, fences and reasoning.

mod broken;
pub(super) mod marks;
mod search;

use super::cursor::{Halt, Reader};
use super::root::{ReadValue, Root, Subject};
use crate::contract::Contract;
use crate::rules::Grounds;
use crate::shape::Shape;
use crate::telemetry;
use crate::verdict::{Fault, Findings, Notes, Place, Rejection, Repair, TooLarge, Valid};
use crate::walk::At;
use search::Search;

/// Reads the answer into a `T`, if the reply has one beyond doubt.
#[inline(always)]
pub(crate) fn reply<T: Contract>(text: &str, grounds: &Grounds) -> Result<Valid<T>, Rejection<T>> {
    verdict(text, grounds, Subject::Reply(T::SHAPE), T::SHAPE.record().is_some(), T::read)
}

#[inline(always)]
pub(super) fn verdict<T>(
    text: &str,
    grounds: &Grounds,
    subject: Subject,
    is_record: bool,
    read: impl Fn(&mut Reader<'_>, &At<'_>) -> Option<T>,
) -> Result<Valid<T>, Rejection<T>> {
    let mut reader = Reader::new(text, grounds);
    // Most replies are a plain, valid answer and nothing else.
    let is_bare = is_record && reader.byte() == b'{' && text.len() <= grounds.limits().reply_bytes;
    let mut value = if is_bare { read(&mut reader, &At::root()) } else { None };
    if reader.has_nothing_to_tell()
        && let Some(value) = value
    {
        // It owns nothing, and code to drop it would be compiled for every contract.
        std::mem::forget(reader);
        if let Subject::Reply(shape) = subject {
            telemetry::plain_reply(shape);
        }
        return Ok(Valid::accept(value, Notes::NONE));
    }
    let read = &mut |reader: &mut Reader<'_>, at: &At<'_>| value = read(reader, at);
    let findings = look_closer(reader, is_bare, Root { subject, is_record, read });
    let verdict = findings.verdict(value, Some(text), grounds);
    match subject {
        Subject::Reply(_) => verdict,
        Subject::Arguments(_) => verdict.map_err(Rejection::of_call),
    }
}

#[inline(never)]
fn look_closer(reader: Reader<'_>, has_read: bool, mut root: Root<'_, '_>) -> Findings {
    let subject = root.subject;
    let findings = match has_read {
        true => conclude(reader, Some(0), &mut root, true),
        false => find(reader.text, reader.checker.grounds, root),
    };
    if let Subject::Reply(shape) = subject {
        telemetry::reply(shape, &findings);
    }
    findings
}

/// Runs `read` on the answer, if the reply has one beyond doubt.
pub(crate) fn findings(
    text: &str,
    grounds: &Grounds,
    shape: &'static Shape,
    read: &mut ReadValue<'_>,
) -> Findings {
    let is_record = shape.record().is_some();
    find(text, grounds, Root { subject: Subject::Reply(shape), is_record, read })
}

fn find(text: &str, grounds: &Grounds, mut root: Root<'_, '_>) -> Findings {
    let limit = grounds.limits().reply_bytes;
    if text.len() > limit {
        return Findings::without_draft(Fault::TooLarge(TooLarge::Bytes(limit)));
    }
    answer(text.strip_prefix('\u{feff}').unwrap_or(text), grounds, &mut root, true)
}

fn answer(text: &str, grounds: &Grounds, root: &mut Root<'_, '_>, may_decode: bool) -> Findings {
    let mut reader = Reader::new(text, grounds);
    reader.skip_blank();
    let read_from = (reader.byte() == b'{').then_some(reader.pos);
    if read_from.is_some() {
        root.read(&mut reader);
    }
    conclude(reader, read_from, root, may_decode)
}

/// `read_from` is where the reply's first value starts, if that has just been read as the answer.
fn conclude(
    mut reader: Reader<'_>,
    read_from: Option<usize>,
    root: &mut Root<'_, '_>,
    may_decode: bool,
) -> Findings {
    let (text, grounds) = (reader.text, reader.checker.grounds);
    let read_ahead = read_from.map(|start| (start, reader.pos));
    let mut span = read_from.unwrap_or(0)..text.len();
    reader.skip_blank();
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
