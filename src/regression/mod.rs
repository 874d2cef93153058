//! Regression sets: cases with expectations, run on recorded replies or live.

mod case;
mod compare;
mod error;
mod expect;
#[cfg(feature = "client")]
mod live;
mod place;
mod possible;
mod recording;
mod replay;
mod score;
mod share;
mod thresholds;
mod unique;

pub(crate) use case::Case;
#[cfg(feature = "cli")]
pub(crate) use case::Sources;
pub use compare::Comparison;
pub use error::RegressionError;
pub use expect::Miss;
#[cfg(all(feature = "cli", feature = "client"))]
pub(crate) use live::Live;
pub use replay::Decision;
#[cfg(feature = "cli")]
pub(crate) use replay::wire_value;
pub use score::{CaseScore, Confusion, Score};
pub use share::Share;
pub use thresholds::Thresholds;

use crate::{Grounds, LlmContract, Task};
use recording::Recording;
use std::fmt;
use std::path::Path;

/// Inputs, each with what is expected of the answer to it.
///
/// [`replay`](Self::replay) scores a recording of a model's replies, offline. With the feature
/// `client`, `record` makes one.
#[derive(Clone)]
pub struct RegressionSet {
    pub(crate) cases: Vec<Case>,
    grounds: Grounds,
    system: Option<String>,
}

impl RegressionSet {
    /// Reads cases from YAML if the file's name ends in `.yaml` or `.yml`, and else from JSON Lines.
    ///
    /// # Errors
    /// If the file cannot be read, has no case, has a malformed one, or has two with one id.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, RegressionError> {
        Ok(Self { cases: case::read(path.as_ref())?, grounds: Grounds::new(), system: None })
    }

    /// What the checks may consult in every case, beside its own sources.
    #[must_use]
    pub fn grounds(self, grounds: Grounds) -> Self {
        Self { grounds, ..self }
    }

    /// Your own instructions to the model, for live runs.
    #[must_use]
    pub fn system(self, prompt: impl Into<String>) -> Self {
        Self { system: Some(prompt.into()), ..self }
    }

    /// Puts the recorded replies through today's contract and retry loop, and scores what comes out.
    ///
    /// # Errors
    /// If the recording cannot be read, lacks a case, or mixes models or prompts; or if no answer
    /// could meet an expectation.
    pub fn replay<T: LlmContract>(
        &self,
        recording: impl AsRef<Path>,
    ) -> Result<Score, RegressionError> {
        self.fits::<T>()?;
        let recording = Recording::read(recording.as_ref())?;
        let mut score = Score::new::<T>();
        for (case, take) in self.cases.iter().zip(recording.takes_for(&self.cases)?) {
            score.add(case, T::SHAPE, replay::run::<T>(self.task(case), take));
        }
        Ok(score)
    }

    /// A misspelt path or value would otherwise count against the model.
    fn fits<T: LlmContract>(&self) -> Result<(), RegressionError> {
        self.cases.iter().try_for_each(|case| {
            let misfit = |cause| RegressionError::Misfit { case: case.id.clone(), cause };
            case.expect.fits(T::SHAPE).map_err(misfit)
        })
    }

    fn task(&self, case: &Case) -> Task {
        let task = Task::new(case.input.as_str()).grounds(case.grounds(&self.grounds));
        self.system.iter().fold(task, Task::system)
    }
}

impl fmt::Debug for RegressionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RegressionSet").field("cases", &self.cases.len()).finish_non_exhaustive()
    }
}
