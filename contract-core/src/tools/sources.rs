//! Which parts of a conversation can bear out an argument.

use crate::{Grounds, Message, Part};

impl Grounds {
    /// Adds as sources the system messages, the user's texts and the successful tool results.
    ///
    /// The model's own turns and tool errors are left out. Feedback quotes the model, so send it
    /// as a [tool error](crate::ToolCall::error), or keep it out of these messages.
    #[must_use]
    pub fn conversation(self, messages: &[Message]) -> Self {
        trusted_texts(messages).fold(self, Grounds::source)
    }
}

pub(super) fn trusted_texts(messages: &[Message]) -> impl Iterator<Item = &str> {
    messages.iter().flat_map(|message| match message {
        Message::System(text) => vec![text.as_str()],
        Message::User(parts) => parts.iter().filter_map(Part::as_text).collect(),
        Message::ToolResults(results) => {
            results.iter().filter(|it| !it.is_error()).map(|it| it.content()).collect()
        }
        Message::Assistant(_) | Message::Turn(_) => Vec::new(),
    })
}
