//! A call that passed its checks, and the key under which it runs once.

use super::{arguments::Arguments, respelt::Respelt};
use crate::contract::LlmContract;
use crate::shape::Variant;
use crate::verdict::Valid;
use crate::walk::Unquoted;
use hmac_sha256::Hash as Sha256;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A call that passed its checks, from [`ToolSet::call`](super::ToolSet::call). `Debug` shows only
/// the tool.
pub struct Call<T> {
    tool: &'static Variant,
    valid: Valid<T>,
    json: String,
    /// As `json`, as the sources spell it and without the quotes that only vouch for other arguments.
    effect: String,
    is_approved: bool,
}

/// What makes two calls the same: a hash of the scope, the tool and the arguments, as 64 hex digits.
///
/// Hand it on as an idempotency key to any service that takes one.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CallKey(String);

impl<T: LlmContract> Call<T> {
    pub(super) fn new(valid: Valid<T>, written: &Arguments) -> Self {
        let json = written.json_of(&*valid);
        let respelt = Respelt::new(&*valid, valid.evidence(), written.grounds);
        let effect = written.json_of(&Unquoted(&respelt));
        Call { tool: written.tool, valid, json, effect, is_approved: false }
    }
}

impl<T> Call<T> {
    /// The tool's name, as declared.
    pub fn name(&self) -> &'static str {
        self.tool.name
    }

    /// The tool and its arguments.
    pub fn valid(&self) -> &Valid<T> {
        &self.valid
    }

    /// As [`valid`](Self::valid), by value.
    pub fn into_valid(self) -> Valid<T> {
        self.valid
    }

    /// The call as canonical JSON: the same however the model spelt or ordered it.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// Whether the tool is marked `#[contract(read_only)]`. Any other is taken to have side effects.
    pub fn is_read_only(&self) -> bool {
        self.tool.read_only
    }

    /// Whether the tool is marked `#[contract(approval)]`, and this call has not been approved.
    pub fn needs_approval(&self) -> bool {
        self.tool.approval && !self.is_approved
    }

    /// Whether a person has [`approved`](Self::approved) it.
    pub fn is_approved(&self) -> bool {
        self.is_approved
    }

    /// Says that a person has approved this very call.
    #[must_use]
    pub fn approved(self) -> Self {
        Call { is_approved: true, ..self }
    }

    /// The call's key within a scope, such as a ticket's id: the span in which a repeat is a mistake.
    ///
    /// A quote that only vouches for another argument is left out, since a model may quote anew.
    /// Text under `#[evidence]` counts as its source spells it.
    pub fn key(&self, scope: &str) -> CallKey {
        let mut hasher = Sha256::new();
        for part in ["llm-contract call 1", scope, self.name(), &self.effect] {
            hasher.update((part.len() as u64).to_le_bytes());
            hasher.update(part);
        }
        CallKey(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
    }
}

impl<T> fmt::Debug for Call<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").field("tool", &self.name()).finish_non_exhaustive()
    }
}

impl CallKey {
    /// The hex digits.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// A key that was stored or shown as text.
impl From<String> for CallKey {
    fn from(digits: String) -> Self {
        CallKey(digits)
    }
}

impl fmt::Display for CallKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
