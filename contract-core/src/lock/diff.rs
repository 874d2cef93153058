//! Changes in words, and whom each breaks.

use super::{Locked, compare};
use std::fmt;

/// Whom a change breaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Breaks {
    /// The same replies pass and mean the same, though the model may answer otherwise.
    Nobody,
    /// A reply that passed before may not pass now.
    StoredReplies,
    /// What reads accepted replies may meet something new, or miss what it relied on.
    Consumers,
    /// Stored replies and consumers.
    Both,
}

impl Breaks {
    pub(super) fn when(stored_replies: bool, consumers: bool) -> Self {
        match (stored_replies, consumers) {
            (false, false) => Breaks::Nobody,
            (true, false) => Breaks::StoredReplies,
            (false, true) => Breaks::Consumers,
            (true, true) => Breaks::Both,
        }
    }

    /// Whether a reply that passed before may not pass now.
    pub fn stored_replies(self) -> bool {
        matches!(self, Breaks::StoredReplies | Breaks::Both)
    }

    /// Whether what reads accepted replies may meet something new.
    pub fn consumers(self) -> bool {
        matches!(self, Breaks::Consumers | Breaks::Both)
    }
}

/// One difference between two forms of a contract.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The name of the contract.
    pub contract: String,
    /// Where, as in `lines[].amount`. Empty for the contract as a whole.
    pub path: String,
    /// What changed, in words.
    pub description: String,
    /// Whom it breaks.
    pub breaks: Breaks,
}

/// What differs between two [`Lock`](super::Lock)s. It displays as a list, one change a line.
#[derive(Debug, Clone, Default, PartialEq, Eq, serde::Serialize)]
pub struct Diff {
    changes: Vec<Change>,
    needs_version: Vec<String>,
    /// Those of them whose version went down.
    #[serde(skip)]
    lowered: Vec<String>,
}

impl Diff {
    /// Whether the locks record the same contracts.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Every change, contract by contract.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether any change breaks anyone.
    pub fn is_breaking(&self) -> bool {
        self.changes.iter().any(|change| change.breaks != Breaks::Nobody)
    }

    /// The contracts that have a breaking change and no higher version, or a lower version.
    pub fn needs_version(&self) -> &[String] {
        &self.needs_version
    }

    pub(super) fn add(&mut self, contract: &str, old: Option<&Locked>, new: Option<&Locked>) {
        let first = self.changes.len();
        let mut note = |path: &str, description, breaks| {
            let (contract, path) = (contract.into(), path.into());
            self.changes.push(Change { contract, path, description, breaks });
        };
        let (old, new) = match (old, new) {
            (Some(old), Some(new)) => (old, new),
            (None, _) => return note("", "is not in the lock".into(), Breaks::Nobody),
            (_, None) => return note("", "is only in the lock".into(), Breaks::Both),
        };
        let (was, is) = (old.outline.version, new.outline.version);
        if was != is {
            note("", format!("version {was} is now {is}"), Breaks::Nobody);
        }
        let found = compare::outlines(&old.outline, &new.outline, &mut note);
        if !found && was == is && old.fingerprint != new.fingerprint {
            note("", "has a new fingerprint, and takes the same replies".into(), Breaks::Nobody);
        }
        let is_breaking = self.changes[first..].iter().any(|it| it.breaks != Breaks::Nobody);
        self.lowered.extend((is < was).then(|| contract.into()));
        if is < was || (is == was && is_breaking) {
            self.needs_version.push(contract.into());
        }
    }
}

impl fmt::Display for Breaks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Breaks::Nobody => "nobody",
            Breaks::StoredReplies => "stored replies",
            Breaks::Consumers => "consumers",
            Breaks::Both => "stored replies and consumers",
        })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dot = if self.path.is_empty() || self.path.starts_with(['[', '(']) { "" } else { "." };
        let Change { contract, path, description, breaks } = self;
        // A lock file is anyone's to edit, and this goes to a terminal.
        let line = format!("{contract}{dot}{path}: {description}").replace(char::is_control, " ");
        match breaks {
            Breaks::Nobody => f.write_str(&line),
            _ => write!(f, "{line} (breaks {breaks})"),
        }
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.changes.iter().try_for_each(|change| writeln!(f, "{change}"))?;
        self.needs_version.iter().try_for_each(|contract| {
            let fault = match self.lowered.contains(contract) {
                true => "has a lower version than its lock",
                false => "has a breaking change and kept its version",
            };
            writeln!(f, "{contract} {fault}: raise its `#[contract(version)]`")
        })
    }
}
