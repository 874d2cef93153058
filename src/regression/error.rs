//! Why a regression set could not be run.

use crate::text::inert;
use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why a regression set could not be run. A case that fails is no error: it is in the score.
#[non_exhaustive]
pub enum RegressionError {
    /// A file could not be read or written.
    Io(io::Error),
    /// A file is not a set of cases, or not a recording.
    Malformed {
        /// The file.
        path: PathBuf,
        /// What is wrong, and on which line.
        cause: String,
    },
    /// A case expects what no answer to the contract could have.
    Misfit {
        /// The id of the case.
        case: String,
        /// What it expects in vain.
        cause: String,
    },
    /// The recording has no reply to these cases, or one to an input that has since changed.
    Unrecorded(Vec<String>),
    /// The recording has replies of several models, prompts or contracts. Each is named, with a case.
    Mixed(Vec<String>),
    /// A live run stopped, as the model could not be asked. What was answered is recorded.
    Interrupted {
        /// The id of the first case that got no answer.
        case: String,
        /// What the client or the provider said.
        cause: String,
    },
}

impl RegressionError {
    pub(super) fn malformed(path: &Path, cause: impl fmt::Display) -> Self {
        Self::Malformed { path: path.into(), cause: cause.to_string() }
    }
}

impl fmt::Display for RegressionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 5;
        f.write_str(&inert(&match self {
            Self::Io(error) => error.to_string(),
            Self::Malformed { path, cause } => format!("{}: {cause}", path.display()),
            Self::Misfit { case, cause } => format!("case `{case}`: {cause}"),
            Self::Unrecorded(cases) => format!(
                "{} of the cases are not in the recording, or changed after it was made: {}{}",
                cases.len(),
                cases[..cases.len().min(SHOWN)].join(", "),
                if cases.len() > SHOWN { ", …" } else { "" }
            ),
            Self::Mixed(setups) => format!(
                "the recording mixes runs: {}; finish one, or give each a file of its own",
                setups.join(" and ")
            ),
            Self::Interrupted { case, cause } => {
                format!("case `{case}` got no answer: {cause}; run again to resume")
            }
        }))
    }
}

/// As `Display`, since that is what a test which unwraps it should show.
impl fmt::Debug for RegressionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for RegressionError {}

impl From<io::Error> for RegressionError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}
