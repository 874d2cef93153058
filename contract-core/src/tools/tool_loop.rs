//! The tool loop, as a state machine with no I/O: its settings, and its dealings with the model.

use super::paused::{Phase, Settings, State};
use super::turn::Slot;
use super::{CallRecord, Ending, NoSuchTool, Paused, ToolOutcome, ToolSet, assessment, sources};
use crate::{ApiError, ApiErrorKind, Delivery, Exchange, Grounds, LlmContract, Message, Provider};
use crate::{
    Request, Response, StepDownReason, Stop, Strategy, Task, ToolChoice, ToolDefinition, Unfit,
};
use std::{error::Error, fmt};

const GUIDANCE: &str = "Call the tools as you need them. Never invent an argument. \
    The form of reply stated below is for your final answer only.";

/// The way from a [`Task`] to a `Valid<A>`, through calls to the tools `T`. It does no I/O, so any
/// client or runtime can drive it.
///
/// Send each [`request`](Self::request) and hand over what comes with [`receive`](Self::receive).
/// Run what [`take_calls`](Self::take_calls) gives and [`report`](Self::report) each result. When
/// there is neither a request nor a call, [`finish`](Self::finish).
#[must_use]
pub struct ToolLoop<T, A> {
    pub(super) tools: ToolSet<T>,
    pub(super) state: State,
    /// Holds the conversation and the grounds, and judges the answer.
    pub(super) exchange: Exchange<A>,
    /// One for each of the open calls.
    pub(super) slots: Vec<Slot<T>>,
    pub(super) records: Vec<CallRecord>,
    pub(super) ending: Option<Ending<T, A>>,
    /// Why the tools on offer cannot be strict.
    unfit: Option<Unfit>,
}

impl<T: LlmContract, A: LlmContract> ToolLoop<T, A> {
    /// A loop for one piece of work. The `scope` names that work, such as `ticket-4711`: within it,
    /// the same call takes effect once. A blank one ends the loop as [`Ending::Failed`].
    ///
    /// Evidence may come from the task's system and user messages, from successful results, and
    /// from the task's grounds. The task's strategy is not used.
    pub fn new(
        scope: impl Into<String>,
        task: impl Into<Task>,
        tools: ToolSet<T>,
        provider: Provider,
    ) -> Self {
        let task = task.into();
        let (attempts, token_ceiling) = task.limits();
        let settings = Settings {
            scope: scope.into(),
            provider,
            tools: tools.names().map(Into::into).collect(),
            fallbacks: Default::default(),
            max_steps: 16,
            max_result_bytes: 32 << 10,
            attempts,
            token_ceiling,
            two_step: false,
            assesses: false,
            is_strict: true,
        };
        let state = State {
            settings,
            steps: 0,
            phase: Phase::Open,
            sources: sources::trusted_texts(&task.messages()).map(Into::into).collect(),
            open_calls: Vec::new(),
            approvals: Vec::new(),
            unsettled: Vec::new(),
            watches: Default::default(),
            rejected_answers: Vec::new(),
        };
        let mut new = Self::of(tools, state, task.system(GUIDANCE)).configure(|_| {});
        if new.scope().trim().is_empty() {
            new.fail("the scope is blank: name the piece of work, such as a ticket");
        }
        new
    }

    /// Goes on from a pause, checking the waiting calls once more. Grounds cannot be stored, so give
    /// the task's own again; the sources from the conversation are kept.
    pub fn resume(paused: Paused, grounds: Grounds) -> Self {
        let Settings { tools, attempts, token_ceiling, .. } = &paused.state.settings;
        let tools = ToolSet::new().filter(|tool| tools.iter().any(|name| name == tool));
        let task = Task::new("").grounds(grounds).attempts(*attempts).token_ceiling(*token_ceiling);
        let mut resumed = Self::of(tools, *paused.state, task);
        *resumed.exchange.conversation() = *paused.request;
        resumed.state.rejected_answers.iter().for_each(|answer| resumed.exchange.recall(answer));
        if resumed.exchange.request().is_some() {
            resumed.open_turn();
        }
        resumed
    }

    fn of(tools: ToolSet<T>, state: State, task: Task) -> Self {
        let exchange = Exchange::new(task.among_tools(&state.sources), state.settings.provider);
        ToolLoop {
            tools,
            state,
            exchange,
            slots: Vec::new(),
            records: Vec::new(),
            ending: None,
            unfit: None,
        }
    }

    /// How many requests the model may get in all, at least one. The default is 16.
    pub fn max_steps(self, most: u32) -> Self {
        self.configure(|settings| settings.max_steps = most)
    }

    /// A longer result is cut, and told as partial. The default is 32 KiB.
    pub fn max_result_bytes(self, most: usize) -> Self {
        self.configure(|settings| settings.max_result_bytes = most)
    }

    /// Asks first which tool, then for that tool's arguments alone. It suits small models and large sets.
    pub fn two_step(self) -> Self {
        self.configure(|settings| settings.two_step = true)
    }

    /// Has the model assess each round of results before it may act. Those that it finds unusable
    /// bear out no argument.
    pub fn assess_results(self) -> Self {
        self.configure(|settings| settings.assesses = true)
    }

    /// Names the tool for the model to try when `tool` gives anything short of a success.
    pub fn fallback(self, tool: &str, instead: &str) -> Result<Self, NoSuchTool> {
        self.tools.only([tool, instead])?;
        let tool = self.tools.variant(tool).map_or(tool, |tool| tool.name);
        Ok(self.configure(|settings| _ = settings.fallbacks.insert(tool.into(), instead.into())))
    }

    fn configure(mut self, change: impl FnOnce(&mut Settings)) -> Self {
        change(&mut self.state.settings);
        self.ending
            .take_if(|ending| matches!(ending, Ending::Failed(error) if error.is::<Unfit>()));
        self.offer();
        self
    }

    /// Names the model that is asked, as a label for metrics and traces.
    pub fn name_model(&mut self, name: &str) {
        self.exchange.name_model(name);
    }

    /// The scope of the calls' keys.
    pub fn scope(&self) -> &str {
        &self.state.settings.scope
    }

    /// The provider that its requests are for.
    pub fn provider(&self) -> Provider {
        self.state.settings.provider
    }

    /// The tools that it offers.
    pub fn tools(&self) -> &ToolSet<T> {
        &self.tools
    }

    /// The calls that have been answered.
    pub fn calls(&self) -> &[CallRecord] {
        &self.records
    }

    /// What to send next, or `None` if calls are open or the loop is over.
    pub fn request(&self) -> Option<&Request> {
        self.exchange.request().filter(|_| self.ending.is_none() && self.slots.is_empty())
    }

    /// Takes the provider's answer to the [`request`](Self::request), and ignores it if there was none.
    pub fn receive(&mut self, answer: Result<Response, ApiError>, delivery: impl Into<Delivery>) {
        if self.request().is_none() {
            return;
        }
        let State { settings, steps, phase, .. } = &mut self.state;
        if let Some(unfit) = self.unfit.take() {
            self.exchange.loosen_tools(StepDownReason::Unfit(unfit));
        }
        if let Err(error) = &answer
            && error.kind() == ApiErrorKind::Unsupported
            && std::mem::take(&mut settings.is_strict)
        {
            self.exchange.loosen_tools(StepDownReason::Refused(error.clone()));
            return self.offer();
        }
        *steps += 1;
        let (is_last, owes_assessment) =
            (*steps >= settings.max_steps, matches!(phase, Phase::Assessment { .. }));
        match answer {
            Ok(response)
                if response.stop() == Stop::Complete
                    && (owes_assessment || !response.tool_calls().is_empty()) =>
            {
                self.take_turn(response, delivery.into(), is_last)
            }
            answer => {
                let complete = answer.as_ref().ok().filter(|it| it.stop() == Stop::Complete);
                // It is of use only if the loop goes on, and then it was rejected.
                self.state.rejected_answers.extend(complete.map(|it| it.text().to_owned()));
                self.exchange.receive(answer, delivery);
                if is_last && self.exchange.request().is_some() {
                    self.ending = Some(Ending::OutOfSteps);
                }
            }
        }
    }

    /// A turn that is not the answer.
    fn take_turn(&mut self, response: Response, delivery: Delivery, is_last: bool) {
        let (turn, calls) = (response.turn(), response.tool_calls().to_vec());
        self.exchange.pass_over(response, delivery);
        let messages = &mut self.exchange.conversation().messages;
        match turn {
            _ if is_last => {
                self.leave_unrun(calls.into_iter().enumerate());
                self.ending = Some(Ending::OutOfSteps)
            }
            Err(error) => self.fail(error),
            Ok(turn) if calls.is_empty() => {
                let demand = assessment::demand(&self.tools.free_name(assessment::NAME));
                messages.extend([turn, Message::user(demand)])
            }
            Ok(turn) => {
                messages.push(turn);
                self.state.open_calls = calls;
                self.open_turn();
            }
        }
    }

    /// Says that the [`request`](Self::request) got no answer.
    pub fn abort(
        &mut self,
        error: impl Into<Box<dyn Error + Send + Sync>>,
        delivery: impl Into<Delivery>,
    ) {
        if self.request().is_some() {
            self.exchange.abort(error, delivery);
        }
    }

    /// Ends the loop because its calls cannot be run.
    pub fn fail(&mut self, error: impl Into<Box<dyn Error + Send + Sync>>) {
        self.ending = Some(Ending::Failed(error.into()));
    }

    /// The outcome.
    pub fn finish(mut self) -> ToolOutcome<T, A> {
        let calls = std::mem::take(&mut self.state.open_calls).into_iter().enumerate();
        let open = calls.zip(std::mem::take(&mut self.slots));
        self.leave_unrun(open.filter(|(_, slot)| matches!(slot, Slot::Ready(_))).map(|it| it.0));
        self.report_calls();
        let outcome = self.exchange.conclude();
        let answer = || outcome.result.map_or_else(Ending::Unanswered, Ending::Answered);
        let ending = self.ending.unwrap_or_else(answer);
        ToolOutcome { ending, calls: self.records, history: outcome.history }
    }

    fn report_calls(&self) {
        let report = |tool, outcome| {
            crate::telemetry::tool_call(T::SHAPE, self.exchange.origin(), tool, outcome)
        };
        self.records.iter().for_each(|it| report(it.tool, it.output.status().as_str()));
        if let Some(Ending::Paused(paused)) = &self.ending {
            let declared = |name| self.tools.variant(name).map(|tool| tool.name);
            paused.pending().for_each(|it| report(declared(it.tool()), "awaiting_approval"))
        }
    }

    /// The tools that may be called with their arguments now.
    pub(super) fn callable(&self) -> ToolSet<T> {
        match &self.state.phase {
            Phase::Arguments { tool, .. } => self.tools.filter(|name| name == tool),
            _ => self.tools.filter(|_| !self.state.settings.two_step),
        }
    }

    /// Puts the tools of this phase in the request.
    pub(super) fn offer(&mut self) {
        let mut tools = match self.define(&self.callable()) {
            Ok(tools) => tools,
            Err(unfit) => return self.fail(unfit),
        };
        let State { settings, phase, .. } = &self.state;
        let forced = match phase {
            Phase::Arguments { tool, is_forced: true } => Some(tool.clone()),
            Phase::Assessment { .. } => Some(self.tools.free_name(assessment::NAME)),
            _ => None,
        };
        if settings.two_step && forced.is_none() {
            let name = self.tools.free_name(ToolSet::<T>::CHOOSER);
            tools.push(ToolDefinition { name, strict: settings.is_strict, ..self.tools.chooser() });
        }
        let assessor = self.tools.free_name(assessment::NAME);
        tools.extend(settings.assesses.then(|| assessment::definition(&assessor)));
        let can_force = settings.is_strict && settings.provider.offers(Strategy::ForcedTool);
        let choice = forced.filter(|_| can_force).map(ToolChoice::Named);
        let request = self.exchange.conversation();
        (request.tools, request.tool_choice) = (tools, choice.unwrap_or_default());
    }

    /// Strict if the server and its limits allow.
    fn define(&mut self, tools: &ToolSet<T>) -> Result<Vec<ToolDefinition>, Unfit> {
        let (Settings { provider, is_strict, .. }, grounds) =
            (&self.state.settings, self.exchange.grounds());
        let strict = is_strict.then(|| tools.definitions(*provider, grounds));
        self.unfit = strict.as_ref().and_then(|it| it.as_ref().err().cloned());
        strict.and_then(Result::ok).map_or_else(|| tools.loose_definitions(*provider, grounds), Ok)
    }
}

impl<T, A> fmt::Debug for ToolLoop<T, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ToolLoop");
        fields.field("tools", &self.tools).field("calls", &self.records).finish_non_exhaustive()
    }
}
