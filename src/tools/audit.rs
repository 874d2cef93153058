//! The audit trail: one `tracing` event for each call.

use std::time::Duration;

use contract_core::{Approval, CallKey, CallPlace, CallRecord, ToolOutput};

use super::{LedgerError, RunError};

const TARGET: &str = "llm_contract::tools";

pub(super) struct Audit {
    pub shows_contents: bool,
}

pub(super) struct Entry<'e> {
    pub scope: &'e str,
    pub place: Option<CallPlace>,
    pub tool: Option<&'static str>,
    pub key: Option<&'e CallKey>,
    pub duration: Duration,
    /// What the model called a tool that is not on offer.
    pub name: Option<&'e str>,
    pub arguments: &'e str,
}

impl Audit {
    /// Text from outside is recorded by `Debug`, which escapes it for a terminal.
    pub fn record(&self, entry: Entry, result: Result<&ToolOutput, &RunError>) {
        let output = result.ok();
        let contents = output.filter(|_| self.shows_contents);
        tracing::info!(
            target: TARGET,
            tool = entry.tool,
            outcome = output.map_or("not_run", |output| output.status().as_str()),
            replayed = output.is_some_and(ToolOutput::is_replay),
            duration_ms = entry.duration.as_secs_f64() * 1e3,
            scope = ?entry.scope,
            place = entry.place.map(tracing::field::display),
            key = entry.key.map(tracing::field::display),
            error = result.err().map(tracing::field::display),
            name = entry.name.filter(|_| self.shows_contents).map(tracing::field::debug),
            arguments = self.shows_contents.then(|| tracing::field::debug(entry.arguments)),
            result = contents.and_then(|output| serde_json::to_string(output).ok()).map(tracing::field::debug),
            "tool call"
        );
    }

    pub fn refused(&self, scope: &str, record: &CallRecord) {
        let entry = Entry {
            scope,
            place: Some(record.place),
            tool: record.tool,
            key: None,
            duration: Duration::ZERO,
            name: record.tool.is_none().then(|| record.call.name()),
            arguments: record.call.arguments(),
        };
        self.record(entry, Ok(&record.output));
    }

    pub fn awaits(&self, scope: &str, approval: &Approval) {
        let arguments = self.shows_contents.then(|| tracing::field::debug(approval.json()));
        let (tool, outcome) = (approval.tool(), "awaiting_approval");
        tracing::info!(target: TARGET, tool, outcome, ?scope, arguments, "tool call");
    }

    /// `rejection` is a `Rejection`, which displays no user text.
    pub fn stopped(&self, scope: &str, rejection: &dyn std::fmt::Display) {
        tracing::info!(target: TARGET, outcome = "rejected", ?scope, error = %rejection, "tool call");
    }

    pub fn unrecorded(&self, key: &CallKey, error: &LedgerError) {
        tracing::error!(target: TARGET, %key, %error, "a result was not recorded; settle the call");
    }
}
