//! Metrics and traces, through the `metrics` and `tracing` crates. Without either, none of it runs.
//!
//! No text from a reply may get here. Paths are cut down to what the contract declares, and every
//! other label is a `&'static str` or is [`bounded`](labels::bounded).

mod labels;
mod meter;
mod origin;
mod span;

pub use origin::Origin;
pub use span::Span;

use crate::declared::declared;
use crate::exchange::{Attempt, Cause, History};
use crate::shape::{Action, Shape};
use crate::verdict::{Findings, Log, Repairs, Violation};
use labels::{Subject, bounded};
use meter::Metric;
use std::time::Duration;

const METRICS: bool = cfg!(feature = "metrics");
const ANY: bool = METRICS || cfg!(feature = "tracing");

/// A reply has been judged.
#[inline(always)]
pub(crate) fn reply(shape: &'static Shape, findings: &Findings) {
    if ANY {
        judged(shape, findings.log.as_deref(), findings.repairs);
    }
}

/// A reply has been accepted as it was.
#[inline(always)]
pub(crate) fn plain_reply(shape: &'static Shape) {
    if ANY {
        judged(shape, None, Repairs::default());
    }
}

fn judged(shape: &'static Shape, log: Option<&Log>, repairs: Repairs) {
    if Origin::current().is_internal {
        return;
    }
    let outcome = outcome(log.and_then(|log| log.action));
    span::judged(shape, outcome, log, repairs);
    if METRICS {
        let subject = Subject::of(shape, Origin::current());
        Metric::Replies.add(1, subject.and([("llm_contract.outcome", outcome)]));
        for repair in repairs.to_vec() {
            Metric::Repairs.add(1, subject.and([("llm_contract.repair", repair.as_str())]));
        }
        log.into_iter().for_each(|log| violations(shape, log));
    }
}

/// For the library's own reading of JSON, and for a reply that has been reported once already.
pub fn unreported<R>(read: impl FnOnce() -> R) -> R {
    Origin { is_internal: true, ..Origin::new() }.scope(read)
}

/// These were found in a reply, or were held against it later.
pub(crate) fn violations(shape: &'static Shape, log: &Log) {
    if METRICS {
        let subject = Subject::of(shape, Origin::current());
        for (violation, tally) in log.violations.iter().zip(&log.tallies) {
            Metric::Violations.add(tally.count as u64, subject.and(describe(shape, violation)));
        }
    }
}

fn describe(shape: &Shape, violation: &Violation) -> [labels::Label; 3] {
    [
        ("llm_contract.code", violation.code().as_str()),
        bounded("llm_contract.path", &declared(shape, violation.path())),
        bounded("llm_contract.rule", violation.rule().unwrap_or_default()),
    ]
}

/// A model has been asked once, whether or not it answered.
pub(crate) fn attempt(shape: &'static Shape, origin: Origin, attempt: &Attempt) {
    if METRICS {
        let (subject, usage) = (Subject::of(shape, origin), attempt.usage());
        Metric::AttemptDuration.record(attempt.delivery.elapsed.as_secs_f64(), subject.and([]));
        for (kind, tokens) in [("input", usage.input_tokens), ("output", usage.output_tokens)] {
            Metric::Tokens.add(tokens, subject.and([("gen_ai.token.type", kind)]));
        }
    }
}

/// The retry loop has ended, with a value or with this failure.
pub(crate) fn task(
    shape: &'static Shape,
    origin: Origin,
    history: &History,
    failure: Option<(Action, &Cause)>,
) {
    let outcome = outcome(failure.map(|(action, _)| action));
    let (cause, attempts) =
        (failure.map_or("", |(_, cause)| name(cause)), history.attempts().len());
    span::finished(shape, origin, outcome, cause, attempts);
    if METRICS {
        let (subject, outcome) = (Subject::of(shape, origin), ("llm_contract.outcome", outcome));
        let retried = ("llm_contract.retried", if attempts > 1 { "true" } else { "false" });
        Metric::Tasks.add(1, subject.and([outcome, retried, ("llm_contract.cause", cause)]));
        Metric::TaskAttempts.record(attempts as f64, subject.and([outcome]));
        Metric::TaskDuration.record(history.elapsed().as_secs_f64(), subject.and([outcome]));
    }
}

/// A model's call of a tool has been dealt with. `tool` is `None` for one that does not exist.
pub(crate) fn tool_call(
    tools: &'static Shape,
    origin: Origin,
    tool: Option<&'static str>,
    outcome: &'static str,
) {
    if METRICS {
        let tool = ("gen_ai.tool.name", tool.unwrap_or(labels::OTHER));
        let subject = Subject::of(tools, origin);
        Metric::ToolCalls.add(1, subject.and([tool, ("llm_contract.outcome", outcome)]));
    }
}

/// A tool's handler has run, and has failed if there is an `error`.
pub fn tool_run(tool: &'static str, elapsed: Duration, error: Option<&'static str>) {
    if METRICS {
        let labels = [("gen_ai.tool.name", tool), ("error.type", error.unwrap_or_default())];
        Metric::ToolDuration.record(elapsed.as_secs_f64(), labels);
    }
}

fn outcome(action: Option<Action>) -> &'static str {
    action.map_or("accept", Action::as_str)
}

fn name(cause: &Cause) -> &'static str {
    match cause {
        Cause::Rejected => "rejected",
        Cause::AttemptsUsedUp => "attempts_used_up",
        Cause::Repeated => "repeated",
        Cause::Truncated => "truncated",
        Cause::ChangedFact(_) => "changed_fact",
        Cause::DroppedFact(_) => "dropped_fact",
        Cause::EarlierAttempt => "earlier_attempt",
        Cause::Api(_) => "api",
        Cause::Transport(_) => "transport",
    }
}
