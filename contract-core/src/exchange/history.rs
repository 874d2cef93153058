//! The record of an exchange.

use std::time::Duration;

use super::Strategy;
use crate::{ApiError, Path, Provider, Response, Unfit, Usage, Violation};

/// All that happened on the way to an outcome. `Debug` holds no user text.
#[derive(Debug, Clone, Default)]
pub struct History {
    pub(super) attempts: Vec<Attempt>,
    pub(super) step_downs: Vec<StepDown>,
    pub(super) withdrawn: Vec<Path>,
}

impl History {
    /// Every attempt in order, a fallback's too.
    pub fn attempts(&self) -> &[Attempt] {
        &self.attempts
    }

    /// Each strategy that was given up for a weaker one. None of them cost an attempt.
    pub fn step_downs(&self) -> &[StepDown] {
        &self.step_downs
    }

    /// Where an earlier attempt had a flagged fact that the answer leaves out, and that the source
    /// does not bear out.
    pub fn withdrawn(&self) -> &[Path] {
        &self.withdrawn
    }

    /// The tokens of all attempts.
    pub fn usage(&self) -> Usage {
        self.attempts.iter().map(Attempt::usage).sum()
    }

    /// The time of all attempts.
    pub fn elapsed(&self) -> Duration {
        self.attempts.iter().map(|attempt| attempt.delivery.elapsed).sum()
    }
}

/// One request to a model, and what came of it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Attempt {
    /// Who was asked.
    pub provider: Provider,
    /// How the contract was put.
    pub strategy: Strategy,
    /// What the model answered, if it did.
    pub response: Option<Response>,
    /// The provider's error, if that came instead.
    pub error: Option<ApiError>,
    /// What was wrong with the answer.
    pub violations: Vec<Violation>,
    /// What the trip took.
    pub delivery: Delivery,
}

impl Attempt {
    /// The tokens used.
    pub fn usage(&self) -> Usage {
        self.response.as_ref().map(Response::usage).unwrap_or_default()
    }
}

/// What it took to get a response. The loop has no clock, so its driver says. A `Duration` converts into one.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Delivery {
    /// The time, waits included.
    pub elapsed: Duration,
    /// How often the request was sent again after a transient failure. Those are not attempts.
    pub resends: u32,
}

impl From<Duration> for Delivery {
    fn from(elapsed: Duration) -> Self {
        Self { elapsed, resends: 0 }
    }
}

/// A strategy that was given up for a weaker one.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct StepDown {
    /// Who it was meant for.
    pub provider: Provider,
    /// The strategy given up. In a tool loop, `NativeSchema` stands for strict tools.
    pub from: Strategy,
    /// Why.
    pub reason: StepDownReason,
}

/// Why a strategy was given up.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum StepDownReason {
    /// The contract does not fit the provider's dialect.
    Unfit(Unfit),
    /// The server refused the mode or the schema.
    Refused(ApiError),
}
