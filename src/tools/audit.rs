//! The audit trail: one `tracing` event for each call.

use std::time::Instant;

use contract_core::{Approval, Call, CallKey, CallPlace, CallRecord, ToolOutput};

use super::{LedgerError, RunError};

const TARGET: &str = "llm_contract::tools";

pub(super) struct Audit {
    pub shows_contents: bool,
}

/// One call's event. It is written when dropped, so that a panic or a cancellation leaves one too.
pub(super) struct Entry<'e> {
    shows_contents: bool,
    scope: &'e str,
    place: Option<CallPlace>,
    tool: Option<&'static str>,
    key: Option<&'e CallKey>,
    start: Instant,
    /// What the model called a tool that is not on offer.
    name: Option<&'e str>,
    arguments: String,
    is_approved: bool,
    outcome: &'static str,
    is_replay: bool,
    result: Option<String>,
    /// It holds no user text.
    error: Option<String>,
}

impl Entry<'_> {
    pub fn close(mut self, result: Result<&ToolOutput, &RunError>) {
        match result {
            Ok(output) => {
                (self.outcome, self.is_replay) = (output.status().as_str(), output.is_replay());
                self.result =
                    self.shows_contents.then(|| serde_json::to_string(output).ok()).flatten();
            }
            Err(error) => (self.outcome, self.error) = ("not_run", Some(error.to_string())),
        }
    }
}

impl Drop for Entry<'_> {
    /// Text from outside is recorded by `Debug`, which escapes it for a terminal.
    fn drop(&mut self) {
        tracing::info!(
            target: TARGET,
            tool = self.tool,
            outcome = self.outcome,
            replayed = self.is_replay,
            approved = self.is_approved,
            duration_ms = self.start.elapsed().as_secs_f64() * 1e3,
            scope = ?self.scope,
            place = self.place.map(tracing::field::display),
            key = self.key.map(tracing::field::display),
            error = self.error.as_ref().map(tracing::field::display),
            name = self.name.filter(|_| self.shows_contents).map(tracing::field::debug),
            arguments = self.shows_contents.then(|| tracing::field::debug(&self.arguments)),
            result = self.result.as_ref().map(tracing::field::debug),
            "tool call"
        );
    }
}

impl Audit {
    fn entry<'e>(&self, scope: &'e str, place: Option<CallPlace>, arguments: &str) -> Entry<'e> {
        Entry {
            shows_contents: self.shows_contents,
            scope,
            place,
            tool: None,
            key: None,
            start: Instant::now(),
            name: None,
            arguments: arguments.into(),
            is_approved: false,
            outcome: "interrupted",
            is_replay: false,
            result: None,
            error: None,
        }
    }

    pub fn open<'e, T>(
        &self,
        scope: &'e str,
        place: Option<CallPlace>,
        key: &'e CallKey,
        call: &Call<T>,
    ) -> Entry<'e> {
        let mut entry = self.entry(scope, place, call.json());
        (entry.tool, entry.key, entry.is_approved) =
            (Some(call.name()), Some(key), call.is_approved());
        entry
    }

    /// Logs those that never reached the runner.
    pub fn refused(&self, scope: &str, records: &[CallRecord], cause: Option<&str>) {
        for record in records.iter().filter(|it| !it.was_dispatched) {
            let mut entry = self.entry(scope, Some(record.place), record.call.arguments());
            entry.name = record.tool.is_none().then(|| record.call.name());
            (entry.tool, entry.error) = (record.tool, cause.map(Into::into));
            entry.close(Ok(&record.output));
        }
    }

    pub fn awaits(&self, scope: &str, approval: &Approval) {
        let arguments = self.shows_contents.then(|| tracing::field::debug(approval.json()));
        let (tool, outcome) = (approval.tool(), "awaiting_approval");
        tracing::info!(target: TARGET, tool, outcome, ?scope, arguments, "tool call");
    }

    pub fn unrecorded(&self, key: &CallKey, error: &LedgerError) {
        tracing::error!(target: TARGET, %key, %error, "a result was not recorded; settle the call");
    }
}
