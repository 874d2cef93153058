//! One turn of calls: all are checked before any runs, and each gets its answer.

use super::arguments::Arguments;
use super::paused::{Decision, Phase};
use super::{Approval, Call, CallPlace, CallRecord, CallStatus, Ending, Paused};
use super::{ToolLoop, ToolOutput, ToolSet, assessment};
use crate::{Action, Grounds, LlmContract, Message, Rejection, ToolCall, ToolResult, Violation};
use std::mem::{replace, take};

/// A turn with more calls than this is a model running away.
const MOST_CALLS: usize = 64;

pub(super) enum Slot<T> {
    Ready(Call<T>),
    Running,
    Answered(ToolResult),
}

/// What is to become of a call.
enum Ruling<T> {
    Run(Call<T>),
    Refuse(CallStatus, String),
    /// A call to one of the loop's own tools.
    Chosen(&'static str),
    Assessed {
        is_usable: bool,
    },
    Wait,
    Stop(Rejection<T>),
}

impl<T: LlmContract, A: LlmContract> ToolLoop<T, A> {
    /// The calls to run now, at the same time if you like: some read-only ones, or one with side
    /// effects. There are no more until each has been [`report`](Self::report)ed.
    pub fn take_calls(&mut self) -> Vec<(CallPlace, Call<T>)> {
        let mut taken = Vec::new();
        if self.ending.is_some() || self.slots.iter().any(|slot| matches!(slot, Slot::Running)) {
            return taken;
        }
        for index in 0..self.slots.len() {
            let Some(Slot::Ready(call)) = self.slots.get(index) else { continue };
            let is_read_only = call.is_read_only();
            if self.is_unsettled(call) {
                self.answer(index, unsettled(), false);
                continue;
            }
            if (is_read_only || taken.is_empty())
                && let Slot::Ready(call) = replace(&mut self.slots[index], Slot::Running)
            {
                taken.push((CallPlace { step: self.state.steps, index }, call));
            }
            if !is_read_only {
                break;
            }
        }
        taken
    }

    /// Hands over the result of a call that was taken. Any other place is ignored.
    pub fn report(&mut self, place: CallPlace, output: ToolOutput) {
        let slot = self.slots.get(place.index).filter(|_| place.step == self.state.steps);
        if let Some(Slot::Running) = slot {
            self.answer(place.index, output, true);
        }
    }

    pub(super) fn open_turn(&mut self) {
        let (calls, callable) = (self.state.open_calls.clone(), self.callable());
        self.state.approvals.retain(|approval| approval.decision != Decision::Pending);
        let (mut rulings, watches) = (Vec::new(), self.state.watches.clone());
        for (index, call) in calls.iter().enumerate() {
            match self.rule_on(call, index, &callable) {
                Ruling::Stop(rejection) => {
                    self.leave_unrun(calls.iter().cloned().enumerate());
                    return self.ending = Some(Ending::CallRejected(rejection));
                }
                ruling => rulings.push(ruling),
            }
        }
        if rulings.iter().any(|ruling| matches!(ruling, Ruling::Wait)) {
            // The turn is ruled on afresh after the pause.
            self.state.watches = watches;
            let paused = Paused::new(self.state.clone(), self.exchange.conversation().clone());
            return self.ending = Some(Ending::Paused(paused));
        }
        if let Phase::Arguments { is_forced, .. } = &mut self.state.phase {
            *is_forced = false;
        }
        self.slots = calls.iter().map(|_| Slot::Running).collect();
        for (index, ruling) in rulings.into_iter().enumerate() {
            self.carry_out(index, ruling);
        }
    }

    fn rule_on(&mut self, call: &ToolCall, index: usize, callable: &ToolSet<T>) -> Ruling<T> {
        let rejected = |why: &str| Ruling::Refuse(CallStatus::Rejected, why.into());
        let (settings, name) = (&self.state.settings, call.name());
        let is_on_offer = callable.variant(name).is_some();
        let assessor = self.tools.free_name(assessment::NAME);
        let chooser = self.tools.free_name(ToolSet::<T>::CHOOSER);
        let demand = || rejected(&assessment::demand(&assessor));
        if index >= MOST_CALLS {
            rejected("Not run: there are too many calls in one turn.")
        } else if settings.assesses && name == assessor {
            let is_usable = assessment::read(call.arguments());
            is_usable.map_or_else(demand, |is_usable| Ruling::Assessed { is_usable })
        } else if let Phase::Assessment { .. } = self.state.phase {
            demand()
        } else if settings.two_step && name == chooser {
            match self.tools.chosen(call.arguments()) {
                Ok(chosen) => Ruling::Chosen(chosen.names().next().unwrap_or_default()),
                Err(rejection) => Ruling::Refuse(CallStatus::UnknownTool, rejection.feedback()),
            }
        } else if !is_on_offer && self.tools.variant(name).is_some() {
            rejected(&format!("Not run: first choose this tool with {chooser}."))
        } else {
            self.check(call)
        }
    }

    fn check(&mut self, call: &ToolCall) -> Ruling<T> {
        let (grounds, arguments) = (&self.exchange.grounds().clone(), call.arguments());
        let verdict = self.tools.call(call.name(), arguments, grounds);
        let Some(tool) = self.tools.variant(call.name()) else {
            let feedback = verdict.err().map(|it| it.feedback()).unwrap_or_default();
            return Ruling::Refuse(CallStatus::UnknownTool, feedback);
        };
        let doubts =
            if tool.read_only { Vec::new() } else { self.watch(tool.name, arguments, &verdict) };
        match verdict {
            Err(rejection) if rejection.action() == Action::Retry => {
                Ruling::Refuse(CallStatus::Rejected, rejection.feedback())
            }
            // Nobody is asked to approve what will not run.
            Ok(checked) if self.is_unsettled(&checked) => Ruling::Run(checked),
            Ok(checked) if !checked.needs_approval() && doubts.is_empty() => Ruling::Run(checked),
            Ok(checked) => self.seek_approval(call, checked.json().into(), &[], doubts),
            Err(rejection) => match rejection.draft().filter(|_| is_waivable(&rejection)) {
                Some(draft) => {
                    let json = Arguments { tool, text: arguments, grounds }.json_of(draft);
                    self.seek_approval(call, json, rejection.violations(), doubts)
                }
                None => Ruling::Stop(rejection),
            },
        }
    }

    /// Takes note of a call with side effects, and gives the doubts that earlier ones cast on it.
    fn watch(
        &mut self,
        tool: &str,
        arguments: &str,
        verdict: &Result<Call<T>, Rejection<T>>,
    ) -> Vec<String> {
        let (step, grounds) = (self.state.steps, self.exchange.grounds());
        let watch = self.state.watches.entry(tool.into()).or_default();
        let evidence = match verdict {
            Ok(call) => Some(call.valid().evidence()),
            Err(rejection) => is_waivable(rejection).then(|| rejection.evidence()),
        };
        if let Some(evidence) = evidence {
            watch.compare(step, evidence, (&self.tools, tool), grounds);
        }
        let doubts = watch.reasons.clone();
        if let Err(rejection) = verdict {
            watch.remember(step, arguments, rejection, grounds);
        }
        doubts
    }

    fn seek_approval(
        &mut self,
        call: &ToolCall,
        json: String,
        broken: &[Violation],
        doubts: Vec<String>,
    ) -> Ruling<T> {
        let tool = self.tools.variant(call.name()).map_or("", |tool| tool.name);
        let waivers = Vec::from_iter(broken.iter().filter_map(Violation::waiver));
        let covers = |it: &&Approval| {
            it.tool == tool && it.json == json && waivers.iter().all(|id| it.waivers.contains(id))
        };
        match self.state.approvals.iter().find(covers).map(|approval| &approval.decision) {
            Some(Decision::Approved) => {
                let grounds = waivers.iter().fold(self.exchange.grounds().clone(), Grounds::waive);
                let checked = self.tools.call(tool, call.arguments(), &grounds);
                checked.map_or_else(Ruling::Stop, |call| Ruling::Run(call.approved()))
            }
            Some(Decision::Denied(reason)) => {
                let watch = self.state.watches.entry(tool.into()).or_default();
                watch.suspect(format!("an earlier call to this tool was denied: {reason}"));
                Ruling::Refuse(CallStatus::Denied, reason.clone())
            }
            Some(Decision::Pending) => Ruling::Wait,
            None => {
                let reasons = broken.iter().map(Violation::message).chain(doubts).collect();
                let (tool, decision) = (tool.into(), Decision::Pending);
                self.state.approvals.push(Approval { tool, json, reasons, waivers, decision });
                Ruling::Wait
            }
        }
    }

    fn carry_out(&mut self, index: usize, ruling: Ruling<T>) {
        let said = match ruling {
            Ruling::Run(call) => return self.slots[index] = Slot::Ready(call),
            Ruling::Refuse(status, why) => {
                return self.answer(index, ToolOutput::new(status, why), false);
            }
            Ruling::Wait | Ruling::Stop(_) => return,
            Ruling::Chosen(tool) => {
                self.state.phase = Phase::Arguments { tool: tool.into(), is_forced: true };
                "Now call the tool that you chose last."
            }
            Ruling::Assessed { is_usable } => {
                if let Phase::Assessment { sources } = &mut self.state.phase {
                    let sources = if is_usable { take(sources) } else { Vec::new() };
                    self.state.phase = Phase::Open;
                    self.admit(sources);
                }
                if is_usable { "Go on." } else { "Then do not rely on those results." }
            }
        };
        self.fill(index, self.state.open_calls[index].result(said));
    }

    fn answer(&mut self, index: usize, output: ToolOutput, was_dispatched: bool) {
        let (call, settings) = (self.state.open_calls[index].clone(), &self.state.settings);
        let tool = self.tools.variant(call.name());
        let instead = tool.and_then(|tool| settings.fallbacks.get(tool.name));
        // After an effect that may have happened, a fallback would be a second one.
        let has_acted =
            was_dispatched && tool.is_some_and(|it| !it.read_only) && !output.frees_key();
        let instead = instead.filter(|_| was_dispatched && !has_acted).map(|it| &**it);
        let (told, status) = output.tell(settings.max_result_bytes, has_acted, instead);
        if let (CallStatus::Unknown, Some(tool)) = (status, tool) {
            self.state.unsettled.push(tool.name.into());
        }
        let is_done = status == CallStatus::Ok || (has_acted && status == CallStatus::Empty);
        let result = if is_done { call.result(told) } else { call.error(told) };
        let (place, tool) = (CallPlace { step: self.state.steps, index }, tool.map(|it| it.name));
        self.records.push(CallRecord { place, tool, call, output, was_dispatched });
        self.fill(index, result);
    }

    /// Records calls of this turn that the loop's end keeps from running.
    pub(super) fn leave_unrun(&mut self, calls: impl Iterator<Item = (usize, ToolCall)>) {
        for (index, call) in calls {
            let tool = self.tools.variant(call.name()).map(|it| it.name);
            let offered = &self.exchange.conversation().tools;
            let is_known = tool.is_some() || offered.iter().any(|it| it.name == call.name());
            let status = if is_known { CallStatus::Rejected } else { CallStatus::UnknownTool };
            let output = ToolOutput::new(status, "Not run: the loop ended.");
            let place = CallPlace { step: self.state.steps, index };
            self.records.push(CallRecord { place, tool, call, output, was_dispatched: false });
        }
    }

    fn fill(&mut self, index: usize, result: ToolResult) {
        self.slots[index] = Slot::Answered(result);
        if self.slots.iter().all(|slot| matches!(slot, Slot::Answered(_))) {
            self.close_turn();
        }
    }

    fn close_turn(&mut self) {
        let results = take(&mut self.slots).into_iter().filter_map(|slot| match slot {
            Slot::Answered(result) => Some(result),
            _ => None,
        });
        let results = Vec::from_iter(results);
        self.state.open_calls.clear();
        let of_turn = self.records.iter().rev().take_while(|it| it.place.step == self.state.steps);
        let ran = Vec::from_iter(of_turn.filter(|record| record.was_dispatched));
        // A result that was cut is a success to the caller, but not to the model.
        let whole = ran.iter().rev().filter(|record| !results[record.place.index].is_error());
        let sources = whole.flat_map(|record| record.output.sources()).collect();
        self.exchange.conversation().messages.push(Message::ToolResults(results));
        if !ran.is_empty() && self.state.settings.assesses {
            self.state.phase = Phase::Assessment { sources };
        } else if !ran.is_empty() {
            self.state.phase = Phase::Open;
            self.admit(sources);
        }
        self.offer();
    }

    fn admit(&mut self, sources: Vec<String>) {
        sources.iter().for_each(|text| self.exchange.add_source(text));
        self.state.sources.extend(sources);
    }

    /// After an unknown outcome, a model would try again with a small change, which has another key.
    fn is_unsettled(&self, call: &Call<T>) -> bool {
        !call.is_read_only() && self.state.unsettled.iter().any(|tool| tool == call.name())
    }
}

fn unsettled() -> ToolOutput {
    let why =
        "Not run: an earlier call to this tool has an unknown outcome, for a person to check.";
    ToolOutput::new(CallStatus::Rejected, why)
}

/// Whether a person's approval is all that the call lacks.
fn is_waivable<T>(rejection: &Rejection<T>) -> bool {
    let for_review = |it: &Violation| it.action() == Action::Review && it.waiver().is_some();
    rejection.violations().iter().all(for_review)
}
