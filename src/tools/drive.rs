//! The tool loop, driven over the client.

use contract_core::{Ending, LlmContract, ToolLoop, ToolOutcome};
use futures_util::future::join_all;

use super::{RunError, ToolRunner};
use crate::{Client, client::hand_over};

impl Client {
    /// Drives a new or resumed loop until it ends or pauses. The client's fallbacks are not used.
    ///
    /// If a tool has side effects and the runner has no ledger, or if the loop was made for another
    /// provider, it fails before any request.
    pub async fn run_tools<T: LlmContract, A: LlmContract>(
        &self,
        mut tool_loop: ToolLoop<T, A>,
        runner: &ToolRunner<'_, T>,
    ) -> ToolOutcome<T, A> {
        let unguarded = tool_loop.tools().with_side_effects().find(|_| runner.ledger.is_none());
        if let Some(tool) = unguarded {
            tool_loop.fail(RunError::NoLedger(tool));
        }
        let (planned, actual) = (tool_loop.provider(), self.provider());
        if planned != actual {
            tool_loop.fail(format!("the loop is for {planned}, and the client for {actual}"));
        }
        tool_loop.name_model(self.model());
        let (scope, mut audited) = (tool_loop.scope().to_owned(), 0);
        loop {
            let calls = tool_loop.take_calls();
            if calls.is_empty() && tool_loop.request().is_none() {
                break;
            }
            runner.audit.refused(&scope, &tool_loop.calls()[audited..], None);
            audited = tool_loop.calls().len();
            if let Some(request) = tool_loop.request() {
                let answer = self.deliver(request).await;
                hand_over(answer, &mut tool_loop, ToolLoop::receive, ToolLoop::abort);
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
        let cause = match &outcome.ending {
            Ending::CallRejected(rejection) => Some(rejection.to_string()),
            Ending::OutOfSteps => Some("the steps are used up".into()),
            _ => None,
        };
        runner.audit.refused(&scope, &outcome.calls[audited..], cause.as_deref());
        if let Ending::Paused(paused) = &outcome.ending {
            paused.pending().for_each(|it| runner.audit.awaits(&scope, it));
        }
        outcome
    }
}
