//! All that a tool loop must keep while a person decides.

use super::watch::Watch;
use crate::{Provider, Request, ToolCall};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::{collections::BTreeMap, fmt};

/// A loop that waits for approval. Store it with serde, decide, and
/// [`resume`](super::ToolLoop::resume) it in any process. It carries a format version.
///
/// It holds the conversation and the decisions, so whoever can write to it can approve.
#[derive(Clone, Serialize, Deserialize)]
pub struct Paused {
    version: Version,
    pub(super) state: Box<State>,
    pub(super) request: Box<Request>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Version {
    #[serde(rename = "1")]
    One,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct State {
    pub settings: Settings,
    pub steps: u32,
    pub phase: Phase,
    /// The texts of the conversation that can bear out an argument.
    pub sources: Vec<String>,
    /// The calls of the model's last turn, until all are answered.
    pub open_calls: Vec<ToolCall>,
    pub approvals: Vec<Approval>,
    /// The tools with a call whose outcome is unknown.
    pub unsettled: Vec<String>,
    /// By tool, as it was before the open calls.
    pub watches: BTreeMap<String, Watch>,
    pub rejected_answers: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Settings {
    pub scope: String,
    #[serde(serialize_with = "write_provider", deserialize_with = "read_provider")]
    pub provider: Provider,
    pub tools: Vec<String>,
    pub fallbacks: BTreeMap<String, String>,
    pub max_steps: u32,
    pub max_result_bytes: usize,
    pub attempts: u32,
    pub token_ceiling: u32,
    pub two_step: bool,
    pub assesses: bool,
    /// False once the server has refused strict or forced tools.
    pub is_strict: bool,
}

/// What the model is asked for next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    /// A call, or in two steps a choice, or the answer.
    Open,
    /// The arguments of the tool that it chose. After a refusal it may choose again.
    Arguments { tool: String, is_forced: bool },
    /// Its word on the latest results, which are no sources until then.
    Assessment { sources: Vec<String> },
}

/// A call that needs a person's word. The decision covers this tool with these arguments only.
#[derive(Clone, Serialize, Deserialize)]
pub struct Approval {
    pub(super) tool: String,
    pub(super) json: String,
    pub(super) reasons: Vec<String>,
    /// The review rules that the approval lets pass.
    pub(super) waivers: Vec<String>,
    pub(super) decision: Decision,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Decision {
    Pending,
    Approved,
    Denied(String),
}

impl Paused {
    pub(super) fn new(state: State, request: Request) -> Self {
        Paused { version: Version::One, state: state.into(), request: request.into() }
    }

    /// The loop's scope.
    pub fn scope(&self) -> &str {
        &self.state.settings.scope
    }

    /// The calls that are not yet decided.
    pub fn pending(&self) -> impl Iterator<Item = &Approval> {
        self.state.approvals.iter().filter(|it| it.decision == Decision::Pending)
    }

    /// As [`pending`](Self::pending), to decide them. While any is left, a resumed loop pauses again.
    pub fn pending_mut(&mut self) -> impl Iterator<Item = &mut Approval> {
        self.state.approvals.iter_mut().filter(|it| it.decision == Decision::Pending)
    }
}

impl Approval {
    /// The tool's name.
    pub fn tool(&self) -> &str {
        &self.tool
    }

    /// The call as it would run, as in [`Call::json`](super::Call::json).
    pub fn json(&self) -> &str {
        &self.json
    }

    /// In words, the rules with `else = review` that it breaks, and what earlier calls to the tool give
    /// cause for doubt. There may be none if the tool always needs approval.
    pub fn reasons(&self) -> &[String] {
        &self.reasons
    }

    /// Lets it run.
    pub fn approve(&mut self) {
        self.decision = Decision::Approved;
    }

    /// Keeps it from running. The model is told the reason.
    pub fn deny(&mut self, reason: impl Into<String>) {
        self.decision = Decision::Denied(reason.into());
    }
}

fn write_provider<S: Serializer>(provider: &Provider, serializer: S) -> Result<S::Ok, S::Error> {
    provider.name().serialize(serializer)
}

fn read_provider<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Provider, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
}

impl fmt::Debug for Paused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pending = Vec::from_iter(self.pending());
        f.debug_struct("Paused").field("pending", &pending).finish_non_exhaustive()
    }
}

impl fmt::Debug for Approval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Approval").field("tool", &self.tool).finish_non_exhaustive()
    }
}
