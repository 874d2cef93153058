//! Recorded replies, put through the retry loop again.

use super::recording::{Reply, Take};
use crate::__private::canonical;
use crate::shape::RESULT_KEY;
use crate::{Action, Cause, Evidence, Exchange, LlmContract, Stop, Task, Violation};
use crate::{ScriptedModel, ScriptedReply};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;
use std::time::Duration;

/// What became of a reply: it was accepted, or called for an [`Action`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    /// It passed every check, and would be acted on with no one looking.
    Accept,
    /// It goes to a person.
    Review,
    /// The user is asked for what is missing.
    Clarify,
    /// The model would be asked again. In a regression set: the recording has no further reply.
    Retry,
    /// Asking again would not help.
    Fail,
}

#[cfg(feature = "cli")]
impl Decision {
    /// In the order declared, so that `as usize` is an index.
    pub(crate) const ALL: [Self; 5] =
        [Self::Accept, Self::Review, Self::Clarify, Self::Retry, Self::Fail];
}

impl From<Action> for Decision {
    fn from(action: Action) -> Self {
        match action {
            Action::Fail => Decision::Fail,
            Action::Retry => Decision::Retry,
            Action::Review => Decision::Review,
            Action::Clarify => Decision::Clarify,
        }
    }
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// How a case ended, whatever the contract's type.
pub(super) struct Answer {
    pub decision: Decision,
    /// The accepted value, or the draft.
    pub value: Option<Value>,
    pub violations: Vec<Violation>,
    pub evidence: Vec<Evidence>,
    /// Why the retry loop gave up, if the violations do not say it.
    pub cause: Option<String>,
    pub attempts: usize,
}

pub(super) fn run<T: LlmContract>(task: Task, take: &Take) -> Answer {
    let script = ScriptedModel::new(take.replies.iter().map(Reply::scripted));
    let mut exchange = Exchange::<T>::new(task, ScriptedModel::PROVIDER);
    for _ in &take.replies {
        // Replies that follow the end of one model's turn came from its fallback.
        if exchange.request().is_none() {
            exchange.fall_back(ScriptedModel::PROVIDER);
        }
        let Some(request) = exchange.request() else { break };
        exchange.receive(script.respond(request), Duration::ZERO);
    }
    let would_ask_again = exchange.request().is_some();
    let outcome = exchange.finish();
    let attempts = outcome.history.attempts().len();
    let last = take.replies.get(attempts.saturating_sub(1)).map_or("", |reply| &reply.text);
    match outcome.result {
        Ok(valid) => Answer {
            decision: Decision::Accept,
            value: Some(wire_value(&*valid, last)),
            violations: Vec::new(),
            evidence: valid.evidence().into(),
            cause: None,
            attempts,
        },
        Err(failure) => Answer {
            decision: match (would_ask_again, &take.error) {
                (true, None) => Decision::Retry,
                (true, Some(_)) => Decision::Fail,
                (false, _) => failure.action().into(),
            },
            value: failure.draft().map(|draft| wire_value(draft, last)),
            violations: failure.violations().into(),
            evidence: failure.evidence().into(),
            cause: Some(failure.cause())
                .filter(|cause| !would_ask_again && !matches!(cause, Cause::Rejected))
                .map(Cause::to_string)
                .or_else(|| take.error.clone()),
            attempts,
        },
    }
}

impl Reply {
    fn scripted(&self) -> ScriptedReply {
        match self.stop {
            Stop::Complete => ScriptedReply::Text(self.text.clone()),
            Stop::Truncated => ScriptedReply::Truncated(self.text.clone()),
            Stop::Refused => ScriptedReply::Refused,
            Stop::Filtered => ScriptedReply::Filtered,
            _ => ScriptedReply::Error(500, "the provider failed".into()),
        }
    }
}

/// A value as JSON. Converted and foreign values, whose JSON is gone, are taken from the reply.
pub(crate) fn wire_value<T: LlmContract>(value: &T, reply: &str) -> Value {
    let canonical = canonical(value);
    let mut value = serde_json::from_str(&canonical.json).unwrap_or_default();
    if !canonical.complete
        && let Ok(written) = crate::__private::unreported(|| Value::from_reply(reply))
    {
        let is_wrapped = T::SHAPE.record().is_none();
        fill_nulls(&mut value, written.get(RESULT_KEY).filter(|_| is_wrapped).unwrap_or(&written));
    }
    value
}

fn fill_nulls(value: &mut Value, written: &Value) {
    match value {
        Value::Null => *value = written.clone(),
        Value::Array(items) => {
            items.iter_mut().enumerate().for_each(|(at, item)| fill_nulls(item, &written[at]))
        }
        Value::Object(members) => {
            members.iter_mut().for_each(|(key, member)| fill_nulls(member, &written[key]))
        }
        _ => {}
    }
}
