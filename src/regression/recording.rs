//! A model's replies to a set of cases: JSON Lines, one case a line, only ever appended to.

use super::case::from_json_lines;
use super::{Case, RegressionError};
use crate::__private::StoredFormat;
use crate::{Fingerprint, Stop};
use hmac_sha256::Hash as Sha256;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;

/// The latest take of each case.
#[derive(Default)]
pub(super) struct Recording(HashMap<String, Take>);

/// All that the model said on one case. Only `format`, `case` and `replies` are needed.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a line of a recording, with `format`, `case` and `replies`")]
pub(super) struct Take {
    pub format: StoredFormat<1>,
    pub case: String,
    /// The [`digest`] of the case's input.
    pub input: Option<String>,
    #[serde(flatten)]
    pub setup: Setup,
    pub replies: Vec<Reply>,
    /// What the provider said when it would not take this case, after those replies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// What was asked, and of whom, apart from the case itself.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Setup {
    pub model: Option<String>,
    pub fingerprint: Option<Fingerprint>,
    /// The [`digest`] of the system prompt.
    pub system: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a reply, with `text` and `stop`")]
pub(super) struct Reply {
    pub text: String,
    pub stop: Stop,
}

impl Recording {
    pub fn read(path: &Path) -> Result<Self, RegressionError> {
        Self::parse(path, &fs_err::read(path)?)
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self, RegressionError> {
        let takes = from_json_lines::<Take>(intact(bytes))
            .map_err(|cause| RegressionError::malformed(path, cause))?;
        Ok(Recording(takes.into_iter().map(|take| (take.case.clone(), take)).collect()))
    }

    /// `None` also if the input has changed since.
    pub fn take_for(&self, case: &Case) -> Option<&Take> {
        let is_current =
            |take: &&Take| take.input.as_ref().is_none_or(|it| *it == digest(&case.input));
        self.0
            .get(&case.id)
            .filter(is_current)
            .filter(|take| !take.replies.is_empty() || take.error.is_some())
    }

    pub fn takes_for(&self, cases: &[Case]) -> Result<Vec<&Take>, RegressionError> {
        let takes: Option<Vec<_>> = cases.iter().map(|case| self.take_for(case)).collect();
        let takes = takes.ok_or_else(|| {
            let lacking = cases.iter().filter(|case| self.take_for(case).is_none());
            RegressionError::Unrecorded(lacking.map(|case| case.id.clone()).collect())
        })?;
        let mut setups = HashSet::new();
        let firsts = takes.iter().filter(|take| setups.insert(&take.setup));
        let named = Vec::from_iter(firsts.map(|it| format!("`{}` ({})", it.case, it.setup)));
        if named.len() > 1 { Err(RegressionError::Mixed(named)) } else { Ok(takes) }
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "model {}", self.model.as_deref().unwrap_or("not named"))?;
        self.system.iter().try_for_each(|system| write!(f, ", system prompt {system}"))?;
        self.fingerprint.iter().try_for_each(|contract| write!(f, ", contract {contract}"))
    }
}

/// Without a last line that an interrupted run left half written.
pub(super) fn intact(bytes: &[u8]) -> &[u8] {
    const OPENING: &[u8] = b"{\"format\":";
    let start = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |newline| newline + 1);
    let last = &bytes[start..];
    let is_torn = (last.starts_with(OPENING) || OPENING.starts_with(last))
        && serde_json::from_slice::<IgnoredAny>(last).is_err_and(|error| error.is_eof());
    if is_torn { &bytes[..start] } else { bytes }
}

/// The first 64 bits of the SHA-256, in hex.
pub(super) fn digest(text: &str) -> String {
    Sha256::hash(text.as_bytes())[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
