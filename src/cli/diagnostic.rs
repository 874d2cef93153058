//! A verdict as `check` shows it: drawn as a compiler would, on one line, or as JSON.

use super::contract::Verdict;
use super::output::inert_lines;
use super::record::{Form, Reply};
use crate::text::{array_hint, inert};
use crate::{Action, Code, Decision, Evidence, Labels, Repair, Violation};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use serde::Serialize;
use serde_json::{Value, json};
use std::fmt::{self, Write};
use std::ops::Range;

/// How many violations of one reply are drawn, or named on its line.
const MOST_SHOWN: usize = 20;

/// Each drawing goes through the whole reply, so a longer one has its faults only named.
const MOST_DRAWN_BYTES: usize = 1 << 18;

/// A longer line is cut down to the part around the fault.
const WIDTH: usize = 100;

/// Where a reply came from.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub file: &'a str,
    pub line: u64,
    pub form: Form,
}

impl Origin<'_> {
    pub fn unreadable(self, cause: &str) -> String {
        format!("{self}: unreadable: {}\n", inert(cause))
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.form {
            Form::Whole => f.write_str(self.file),
            Form::Lines | Form::Records => write!(f, "{}:{}", self.file, self.line),
        }
    }
}

/// It holds none of the reply.
pub(super) fn push_line(out: &mut String, origin: Origin<'_>, verdict: &Verdict) {
    _ = write!(out, "{origin}: {}", verdict.decision);
    for (index, (violation, _)) in verdict.violations.iter().take(MOST_SHOWN).enumerate() {
        _ = write!(out, "{} {violation}", if index == 0 { ":" } else { ";" });
    }
    out.push_str(if verdict.violations.len() > MOST_SHOWN { "; and more\n" } else { "\n" });
}

pub(super) fn draw(reply: &str, origin: Origin<'_>, verdict: &Verdict, has_colour: bool) -> String {
    let shown = inert_lines(reply);
    let (path, first_line) = match origin.form {
        Form::Whole | Form::Lines => (origin.file.into(), origin.line as usize),
        Form::Records => (format!("{origin}, reply"), 1),
    };
    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
    let renderer = renderer.term_width(WIDTH);
    let mut drawing = String::new();
    for (violation, span) in verdict.violations.iter().take(MOST_SHOWN) {
        let group = heading(violation);
        let group = match span.clone().filter(|_| reply.len() <= MOST_DRAWN_BYTES) {
            Some(span) => {
                let snippet = Snippet::source(&shown).path(&path).line_start(first_line);
                group.element(snippet.annotation(AnnotationKind::Primary.span(span)))
            }
            None => group.element(annotate_snippets::Origin::path(origin.to_string())),
        };
        let help = help(violation, reply, origin).map(|help| Level::HELP.message(help));
        drawing.extend([&renderer.render(&[group.elements(help)]), "\n\n"]);
    }
    if let more @ 1.. = verdict.violations.len().saturating_sub(MOST_SHOWN) {
        _ = writeln!(drawing, "{origin}: and {more} more\n");
    }
    drawing
}

fn heading(violation: &Violation) -> Group<'static> {
    let level = match violation.action() {
        Action::Fail | Action::Retry => Level::ERROR,
        action => Level::WARNING.with_name(action.as_str()),
    };
    Group::with_title(level.primary_title(sentence(violation)).id(violation.code().as_str()))
}

/// Where it is, and what is wrong.
pub(super) fn sentence(violation: &Violation) -> String {
    let path = violation.path().with_keys().to_string();
    let colon = if path.is_empty() { "" } else { ": " };
    inert(&format!("{path}{colon}{}", violation.message())).into()
}

/// Some violations are more often the fault of the call than of the model.
fn help(violation: &Violation, reply: &str, origin: Origin<'_>) -> Option<&'static str> {
    match (violation.code(), origin.form) {
        (Code::Ambiguous, Form::Whole) => Some("if the file holds one reply a line, add --lines"),
        (Code::NoGrounds, Form::Whole | Form::Lines) => {
            Some("sources are given with --source FILE, or in --records")
        }
        (Code::UnknownField, Form::Whole | Form::Lines)
            if violation.path().with_keys().to_string() == "\"reply\"" =>
        {
            Some("if each line is a record that holds a reply, add --records")
        }
        (_, Form::Lines) if origin.line == 1 => array_hint(reply),
        _ => None,
    }
}

#[derive(Serialize)]
pub(super) struct Line<'a> {
    line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a Value>,
    #[serde(skip_serializing_if = "Labels::is_empty")]
    labels: &'a Labels,
    ok: bool,
    action: Decision,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    repairs: &'a [Repair],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    violations: Vec<Value>,
    #[serde(skip_serializing_if = "str::is_empty")]
    feedback: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    evidence: Vec<Value>,
}

pub(super) fn json<'a>(line: u64, reply: &'a Reply<'_>, verdict: &'a Verdict) -> Line<'a> {
    Line {
        line,
        id: reply.context.as_ref().and_then(|context| context.id.as_ref()),
        labels: reply.labels(),
        ok: verdict.decision == Decision::Accept,
        action: verdict.decision,
        repairs: &verdict.repairs,
        violations: verdict.violations.iter().map(violation_json).collect(),
        feedback: &verdict.feedback,
        value: verdict.value.as_ref().map(|(value, _)| value),
        evidence: verdict.value.iter().flat_map(|(_, all)| all).map(evidence_json).collect(),
    }
}

pub(super) fn unreadable_json(line: u64, cause: &str) -> Value {
    json!({"line": line, "ok": false, "error": cause})
}

fn violation_json((violation, span): &(Violation, Option<Range<usize>>)) -> Value {
    json!({
        "code": violation.code(),
        "path": violation.path().with_keys().to_string(),
        "rule": violation.rule(),
        "action": violation.action(),
        "message": violation.message(),
        "span": span,
    })
}

fn evidence_json(evidence: &Evidence) -> Value {
    let path = evidence.path().with_keys().to_string();
    json!({"path": path, "source_id": evidence.source_id(), "span": evidence.span()})
}
