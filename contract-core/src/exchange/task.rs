//! What to ask a model, and how hard to try.

use std::fmt;

use serde_json::Value;

use super::Strategy;
use crate::{Grounds, Message, Origin, Part};

/// What to ask a model, and how hard to try. Plain text converts into one.
#[derive(Clone)]
#[must_use]
pub struct Task {
    pub(super) context: Vec<Message>,
    pub(super) input: Vec<Part>,
    pub(super) grounds: Grounds,
    pub(super) strategy: Strategy,
    pub(super) attempts: u32,
    pub(super) max_tokens: Option<u32>,
    pub(super) token_ceiling: u32,
    pub(super) params: Vec<(String, Value)>,
    pub(crate) origin: Origin,
}

impl Task {
    /// A task on this input. Its text is the source for evidence, unless the grounds have their own.
    pub fn new(input: impl Into<Part>) -> Self {
        Self {
            context: Vec::new(),
            input: vec![input.into()],
            grounds: Grounds::new(),
            strategy: Strategy::NativeSchema,
            attempts: 3,
            max_tokens: None,
            token_ceiling: 32_768,
            params: Vec::new(),
            origin: Origin::new(),
        }
    }

    /// More input: text, an image or a PDF.
    pub fn and(mut self, part: impl Into<Part>) -> Self {
        self.input.push(part.into());
        self
    }

    /// Instructions of your own. They are a source for evidence only in a [`ToolLoop`](crate::ToolLoop).
    pub fn system(self, text: impl Into<String>) -> Self {
        self.after([Message::system(text)])
    }

    /// Messages that come before the input, such as examples. They are a source for evidence only
    /// in a [`ToolLoop`](crate::ToolLoop), as [`Grounds::conversation`] says, so there an id in an
    /// example bears out an argument.
    pub fn after(mut self, messages: impl IntoIterator<Item = Message>) -> Self {
        self.context.extend(messages);
        self
    }

    /// What the checks may consult. Sources given here are not shown to the model.
    pub fn grounds(mut self, grounds: Grounds) -> Self {
        self.grounds = grounds;
        self
    }

    #[doc(hidden)]
    pub fn given_grounds(&self) -> &Grounds {
        &self.grounds
    }

    /// The strongest strategy to try. By default it is the strongest of all.
    pub fn strategy(mut self, strongest: Strategy) -> Self {
        self.strategy = strongest;
        self
    }

    /// How many replies each model may give, at least one. The default is 3.
    pub fn attempts(mut self, most: u32) -> Self {
        self.attempts = most;
        self
    }

    /// The first token budget for a reply. It doubles after a truncation, up to the
    /// [`token_ceiling`](Self::token_ceiling).
    pub fn max_tokens(mut self, tokens: u32) -> Self {
        self.max_tokens = Some(tokens);
        self
    }

    /// The largest budget that a truncation may lead to. The default is 32,768; 0 forbids any growth.
    pub fn token_ceiling(mut self, tokens: u32) -> Self {
        self.token_ceiling = tokens;
        self
    }

    /// Your own name for this version of the prompt, as a label for metrics and traces.
    pub fn prompt_version(mut self, version: &str) -> Self {
        self.origin = self.origin.prompt_version(version);
        self
    }

    /// A field of the API's own, as in [`Request::params`](crate::Request::params). A fallback gets it too.
    pub fn param(mut self, name: impl Into<String>, value: impl Into<Value>) -> Self {
        self.params.push((name.into(), value.into()));
        self
    }
}

impl<T: Into<Part>> From<T> for Task {
    fn from(input: T) -> Self {
        Self::new(input)
    }
}

impl fmt::Debug for Task {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = f.debug_struct("Task");
        fields
            .field("strategy", &self.strategy)
            .field("attempts", &self.attempts)
            .finish_non_exhaustive()
    }
}
