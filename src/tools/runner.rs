//! Runs one checked call: after its approval, once only, and within a time limit.

use std::time::{Duration, Instant};
use std::{error::Error, fmt};

use contract_core::{Call, CallKey, CallPlace, CallStatus, ToolOutput, Valid};
use futures_util::{FutureExt, future::BoxFuture};

use super::audit::Audit;
use super::ledger::{Claim, Ledger, LedgerError};

type Handler<'a, T> =
    Box<dyn Fn(Valid<T>, CallKey) -> BoxFuture<'a, ToolOutput> + Send + Sync + 'a>;

/// Your tools' code, behind the ledger. It needs a tokio runtime.
#[must_use]
pub struct ToolRunner<'a, T> {
    handler: Handler<'a, T>,
    pub(super) ledger: Option<Ledger>,
    timeout: Duration,
    pub(super) audit: Audit,
}

/// Why a call was not run.
#[derive(Debug)]
#[non_exhaustive]
pub enum RunError {
    /// This tool has side effects, and there is no ledger.
    NoLedger(&'static str),
    /// This tool needs approval, and the call is not [`approved`](Call::approved).
    NotApproved(&'static str),
    /// The scope is blank, so unrelated work would share its keys.
    BlankScope,
    /// The ledger could not say whether the call has run before.
    Ledger(LedgerError),
}

impl<'a, T> ToolRunner<'a, T> {
    /// The handler gets each call and its key, to hand on to services that take an idempotency key.
    pub fn new<F>(handler: impl Fn(Valid<T>, CallKey) -> F + Send + Sync + 'a) -> Self
    where
        F: Future<Output = ToolOutput> + Send + 'a,
    {
        Self {
            handler: Box::new(move |call, key| handler(call, key).boxed()),
            ledger: None,
            timeout: Duration::from_secs(60),
            audit: Audit { shows_contents: false },
        }
    }

    /// The ledger, without which only read-only tools run.
    pub fn ledger(self, ledger: Ledger) -> Self {
        Self { ledger: Some(ledger), ..self }
    }

    /// How long a call may take before its future is dropped. The default is 60 seconds.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Adds arguments, results and the names of unknown tools to the `tracing` events. They are user text.
    pub fn trace_contents(self) -> Self {
        Self { audit: Audit { shows_contents: true }, ..self }
    }

    /// Runs a call, unless the ledger knows it within this scope: then the output is a
    /// [replay](ToolOutput::is_replay), or [unknown](CallStatus::Unknown) if it has not finished.
    pub async fn run(&self, scope: &str, call: Call<T>) -> Result<ToolOutput, RunError> {
        self.run_at(scope, None, call).await
    }

    pub(super) async fn run_at(
        &self,
        scope: &str,
        place: Option<CallPlace>,
        call: Call<T>,
    ) -> Result<ToolOutput, RunError> {
        let key = call.key(scope);
        let entry = self.audit.open(scope, place, &key, &call);
        let result = self.admit(scope, &key, call).await;
        entry.close(result.as_ref());
        result
    }

    async fn admit(
        &self,
        scope: &str,
        key: &CallKey,
        call: Call<T>,
    ) -> Result<ToolOutput, RunError> {
        if scope.trim().is_empty() {
            return Err(RunError::BlankScope);
        }
        if call.needs_approval() {
            return Err(RunError::NotApproved(call.name()));
        }
        if call.is_read_only() {
            return Ok(self.invoke(key, call).await);
        }
        let ledger = self.ledger.as_ref().ok_or(RunError::NoLedger(call.name()))?;
        let claim = ledger.claim(key, scope, call.name(), call.json()).await;
        let run = match claim.map_err(RunError::Ledger)? {
            Claim::Granted(run) => run,
            Claim::Finished(output) => return Ok(output.replayed()),
            Claim::Unsettled => return Ok(ToolOutput::unknown()),
        };
        let output = match self.invoke(key, call).await {
            late if late.status() == CallStatus::TimedOut && !late.frees_key() => {
                ToolOutput::unknown()
            }
            output => output,
        };
        // The effect is known here, so the caller gets it. The ledger goes on saying "started".
        if let Err(error) = ledger.finish(key, run, &output).await {
            self.audit.unrecorded(key, &error);
        }
        Ok(output)
    }

    async fn invoke(&self, key: &CallKey, call: Call<T>) -> ToolOutput {
        let (start, tool) = (Instant::now(), call.name());
        let work = (self.handler)(call.into_valid(), key.clone());
        let output = tokio::time::timeout(self.timeout, work)
            .await
            .unwrap_or_else(|_| ToolOutput::timed_out());
        let error = Some(output.status()).filter(|it| {
            matches!(it, CallStatus::Error | CallStatus::TimedOut | CallStatus::Unknown)
        });
        crate::__private::tool_run(tool, start.elapsed(), error.map(CallStatus::as_str));
        output
    }
}

impl<T> fmt::Debug for ToolRunner<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("ToolRunner");
        fields.field("ledger", &self.ledger).field("timeout", &self.timeout).finish_non_exhaustive()
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoLedger(tool) => write!(
                f,
                "`{tool}` is taken to have side effects: give the runner a ledger, \
                 or mark the tool `#[contract(read_only)]`"
            ),
            Self::NotApproved(tool) => write!(f, "`{tool}` needs approval, and this call has none"),
            Self::BlankScope => f.write_str("the scope is blank"),
            Self::Ledger(error) => error.fmt(f),
        }
    }
}

impl Error for RunError {}
