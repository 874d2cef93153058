//! What came of a call, and how the model is told.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;

/// How a call went. Only `Ok` can bear out a later argument. Any other reaches the model as an error,
/// except `Empty` from a tool with side effects, which has done its work.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CallStatus {
    /// The tool did its work.
    Ok,
    /// It found nothing, or has nothing to say.
    Empty,
    /// It gave only a part of the result.
    Partial,
    /// Its result may be out of date.
    Stale,
    /// Another tool or service answered in its place.
    Fallback,
    /// It failed.
    Error,
    /// A read-only tool took too long.
    TimedOut,
    /// The effect may or may not have happened. A person must settle it.
    Unknown,
    /// Not run: no such tool was on offer.
    UnknownTool,
    /// Not run: the call failed its checks, or came out of turn.
    Rejected,
    /// Not run: a person said no.
    Denied,
}

/// A tool's result: text, JSON or both, and how far it can be trusted. `Debug` shows neither.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct ToolOutput {
    status: CallStatus,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    text: String,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    data: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    answered_by: Option<String>,
    #[serde(skip)]
    is_replay: bool,
    #[serde(skip)]
    frees_key: bool,
}

/// The model reads JSON, so that nothing in a tool's text can pass for the status.
#[derive(Serialize)]
struct Told<'o> {
    #[serde(flatten)]
    output: &'o ToolOutput,
    #[serde(skip_serializing_if = "Option::is_none")]
    replayed: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cut: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    done: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    try_instead: Option<&'o str>,
}

impl ToolOutput {
    pub(super) fn new(status: CallStatus, text: impl Into<String>) -> Self {
        let (text, data) = (text.into(), Value::Null);
        ToolOutput { status, text, data, answered_by: None, is_replay: false, frees_key: false }
    }

    /// A success in words. Blank text is [`empty`](Self::empty).
    pub fn text(text: impl Into<String>) -> Self {
        let text = text.into();
        if text.trim().is_empty() { Self::empty() } else { Self::new(CallStatus::Ok, text) }
    }

    /// A success as JSON. Null, `""`, `[]` and `{}` are [`empty`](Self::empty).
    pub fn json(data: impl Serialize) -> Self {
        match serde_json::to_value(data) {
            Err(error) => Self::error(format!("the result cannot be written as JSON: {error}")),
            Ok(Value::Null) => Self::empty(),
            Ok(Value::String(text)) if text.trim().is_empty() => Self::empty(),
            Ok(Value::Array(items)) if items.is_empty() => Self::empty(),
            Ok(Value::Object(members)) if members.is_empty() => Self::empty(),
            Ok(data) => Self { data, ..Self::new(CallStatus::Ok, "") },
        }
    }

    /// The tool found nothing.
    pub fn empty() -> Self {
        Self::new(CallStatus::Empty, "")
    }

    /// The tool failed. A repeat replays this, unless [`nothing_happened`](Self::nothing_happened).
    pub fn error(message: impl fmt::Display) -> Self {
        Self::new(CallStatus::Error, message.to_string())
    }

    /// A read-only tool took too long.
    pub fn timed_out() -> Self {
        Self::new(CallStatus::TimedOut, "")
    }

    /// The effect may or may not have happened, as when a payment service did not answer.
    pub fn unknown() -> Self {
        let advice = "It is not known whether this took effect. A person has to check. \
            Do not try again in any form.";
        Self::new(CallStatus::Unknown, advice)
    }

    /// Sets the words beside the JSON.
    pub fn with_text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    /// Marks a result as only a part of what was asked for.
    pub fn partial(self) -> Self {
        self.short_of_success(CallStatus::Partial)
    }

    /// Marks a result as possibly out of date.
    pub fn stale(self) -> Self {
        self.short_of_success(CallStatus::Stale)
    }

    /// Marks a result as coming from this fallback, and not from the tool that was called.
    pub fn answered_by(self, fallback: impl Into<String>) -> Self {
        Self { answered_by: Some(fallback.into()), ..self.short_of_success(CallStatus::Fallback) }
    }

    /// Says that there was certainly no effect, so that the same call may run again.
    pub fn nothing_happened(self) -> Self {
        Self { frees_key: true, ..self }
    }

    /// Marks a result as the record of an earlier run.
    #[doc(hidden)]
    pub fn replayed(self) -> Self {
        Self { is_replay: true, ..self }
    }

    /// How the call went.
    pub fn status(&self) -> CallStatus {
        self.status
    }

    /// The words, which may be none.
    pub fn as_text(&self) -> &str {
        &self.text
    }

    /// The JSON, or null.
    pub fn data(&self) -> &Value {
        &self.data
    }

    /// Whether this is the record of an earlier run, and nothing ran now.
    pub fn is_replay(&self) -> bool {
        self.is_replay
    }

    /// Whether the tool said that [`nothing_happened`](Self::nothing_happened).
    #[doc(hidden)]
    pub fn frees_key(&self) -> bool {
        self.frees_key && self.status != CallStatus::Unknown
    }

    fn short_of_success(self, status: CallStatus) -> Self {
        let is_result =
            !matches!(self.status, CallStatus::Error | CallStatus::TimedOut | CallStatus::Unknown);
        if is_result { Self { status, ..self } } else { self }
    }

    /// What the model is told, within `most_bytes` if the status alone fits, and the status in it.
    pub(super) fn tell(
        &self,
        most_bytes: usize,
        has_acted: bool,
        instead: Option<&str>,
    ) -> (String, CallStatus) {
        let write = |output: &Self, cut| {
            let told = Told {
                output,
                replayed: self.is_replay.then_some("This call ran earlier, and was not run again."),
                cut,
                done: (has_acted && self.status == CallStatus::Empty)
                    .then_some("The tool ran, and has nothing to report."),
                try_instead: instead
                    .filter(|_| !matches!(self.status, CallStatus::Ok | CallStatus::Unknown)),
            };
            (serde_json::to_string(&told).unwrap_or_default(), output.status)
        };
        let mut told = write(self, None);
        if told.0.len() <= most_bytes {
            return told;
        }
        let status = if self.status == CallStatus::Ok { CallStatus::Partial } else { self.status };
        let mut start = Self::new(status, Vec::from_iter(self.words_and_json()).join("\n"));
        start.answered_by.clone_from(&self.answered_by);
        while told.0.len() > most_bytes && !start.text.is_empty() {
            // Escapes take room too, so the text shrinks in proportion until it fits.
            let room = start.text.len() as u64 * most_bytes as u64 / told.0.len() as u64;
            let end = (0..=room as usize).rfind(|&end| start.text.is_char_boundary(end));
            start.text.truncate(end.unwrap_or(0));
            told = write(&start, Some("The tool ran, and only the start of its result fits here."));
        }
        told
    }

    fn words_and_json(&self) -> impl Iterator<Item = String> {
        let words = (!self.text.is_empty()).then(|| self.text.clone());
        let json = (!self.data.is_null()).then(|| self.data.to_string());
        words.into_iter().chain(json)
    }

    /// For a success: the words, the JSON, and each string that JSON spells with escapes.
    pub(super) fn sources(&self) -> Vec<String> {
        if self.status != CallStatus::Ok {
            return Vec::new();
        }
        let (mut escaped, mut unseen) = (Vec::new(), vec![&self.data]);
        while let Some(value) = unseen.pop() {
            match value {
                Value::String(text) if text.contains(|c| matches!(c, ..' ' | '"' | '\\')) => {
                    escaped.push(text.clone())
                }
                Value::Array(items) => unseen.extend(items),
                Value::Object(members) => unseen.extend(members.values()),
                _ => {}
            }
        }
        self.words_and_json().chain(escaped).collect()
    }
}

impl CallStatus {
    /// The name in snake case, such as `timed_out`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Empty => "empty",
            Self::Partial => "partial",
            Self::Stale => "stale",
            Self::Fallback => "fallback",
            Self::Error => "error",
            Self::TimedOut => "timed_out",
            Self::Unknown => "unknown",
            Self::UnknownTool => "unknown_tool",
            Self::Rejected => "rejected",
            Self::Denied => "denied",
        }
    }
}

impl fmt::Display for CallStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for ToolOutput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ToolOutput");
        fields.field("status", &self.status).field("is_replay", &self.is_replay);
        fields.finish_non_exhaustive()
    }
}
