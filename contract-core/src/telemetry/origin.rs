//! Which model and prompt a reply came of.

use super::ANY;
use super::labels::{Label, bounded};
use std::cell::Cell;

const MODEL: &str = "gen_ai.request.model";
const PROMPT_VERSION: &str = "gen_ai.prompt.version";

thread_local!(static CURRENT: Cell<Origin> = const { Cell::new(Origin::new()) });

/// The model and prompt that replies came of, as labels for metrics and traces.
///
/// It is for replies that you fetch yourself: the client labels its own. It does nothing without
/// the feature `metrics` or `tracing`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[must_use]
pub struct Origin {
    pub(super) model: &'static str,
    pub(super) prompt_version: &'static str,
    /// What is read is no new reply, and is not reported.
    pub(super) is_internal: bool,
}

impl Origin {
    /// An origin of which nothing is known.
    pub const fn new() -> Self {
        Origin { model: "", prompt_version: "", is_internal: false }
    }

    /// The name of the model.
    pub fn model(self, name: &str) -> Self {
        if ANY { Origin { model: bounded(MODEL, name).1, ..self } } else { self }
    }

    /// Your own name for this version of the prompt.
    pub fn prompt_version(self, version: &str) -> Self {
        if ANY {
            Origin { prompt_version: bounded(PROMPT_VERSION, version).1, ..self }
        } else {
            self
        }
    }

    /// Labels each reply that `judge` reads on this thread.
    pub fn scope<R>(self, judge: impl FnOnce() -> R) -> R {
        struct Restore(Origin);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }
        let _outer = ANY.then(|| Restore(CURRENT.replace(self)));
        judge()
    }

    pub(super) fn current() -> Self {
        CURRENT.get()
    }

    pub(super) fn labels(self) -> [Label; 2] {
        [(MODEL, self.model), (PROMPT_VERSION, self.prompt_version)]
    }
}
