//! The tool loop, driven over the client.

use contract_core::{Ending, LlmContract, ToolLoop, ToolOutcome};
use futures_util::future::join_all;

use super::{RunError, ToolRunner};
use crate::{Client, ClientError};

impl Client {
    /// Drives a new or resumed loop until it ends or pauses. The client's fallbacks are not used.
    ///
    /// If a tool has side effects and the runner has no ledger, it fails before any request.
    pub async fn run_tools<T: LlmContract, A: LlmContract>(
        &self,
        mut tool_loop: ToolLoop<T, A>,
        runner: &ToolRunner<'_, T>,
    ) -> ToolOutcome<T, A> {
        let unguarded = tool_loop.tools().with_side_effects().find(|_| runner.ledger.is_none());
        if let Some(tool) = unguarded {
            tool_loop.fail(RunError::NoLedger(tool));
        }
        tool_loop.name_model(self.model());
        let (scope, mut audited) = (tool_loop.scope().to_owned(), 0);
        loop {
            let calls = tool_loop.take_calls();
            let fresh = tool_loop.calls()[audited..].iter().inspect(|_| audited += 1);
            fresh.filter(|it| !it.was_dispatched).for_each(|it| runner.audit.refused(&scope, it));
            if let Some(request) = tool_loop.request() {
                match self.deliver(request).await {
                    (Ok(response), delivery) => tool_loop.receive(Ok(response), delivery),
                    (Err(ClientError::Api(error)), delivery) => {
                        tool_loop.receive(Err(error), delivery)
                    }
                    (Err(error), delivery) => tool_loop.abort(error, delivery),
                }
            } else if calls.is_empty() {
                break;
            }
            let (places, runs): (Vec<_>, Vec<_>) = calls
                .into_iter()
                .map(|(place, call)| (place, runner.run_at(&scope, Some(place), call)))
                .unzip();
            for (place, result) in places.into_iter().zip(join_all(runs).await) {
                match result {
                    Ok(output) => tool_loop.report(place, output),
                    Err(error) => tool_loop.fail(error),
                }
            }
        }
        let outcome = tool_loop.finish();
        match &outcome.ending {
            Ending::Paused(paused) => {
                paused.pending().for_each(|it| runner.audit.awaits(&scope, it))
            }
            Ending::CallRejected(rejection) => runner.audit.stopped(&scope, rejection),
            _ => {}
        }
        outcome
    }
}
