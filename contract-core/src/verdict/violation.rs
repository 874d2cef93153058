//! One thing that is wrong.

use super::message::Message;
use super::{Code, Fault, Path, Unproven, one_line};
use crate::shape::Action;
use std::fmt;

/// One thing that is wrong with a reply. `Display` and `Debug` hold none of the reply.
#[derive(Clone)]
pub struct Violation {
    path: Path,
    pub(crate) fault: Fault,
    action: Action,
}

impl Violation {
    pub(crate) fn new(path: Path, fault: Fault, action: Action) -> Self {
        Violation { path, fault, action }
    }

    /// The failure of a check of your own, for [`Valid::unless`](crate::Valid::unless).
    ///
    /// Its code is `invariant`. The message goes to the model as feedback, and is never logged.
    pub fn custom(rule_id: impl Into<String>, message: impl fmt::Display) -> Self {
        Violation::new(
            Path::default(),
            Fault::Custom { rule: rule_id.into(), message: one_line(&message) },
            Action::Retry,
        )
    }

    /// Places a custom violation at a path such as `lines[1].sku`.
    #[must_use]
    pub fn at(self, path: &str) -> Self {
        Violation { path: Path::parse(path), ..self }
    }

    /// Sends a custom violation elsewhere than back to the model, as `else` does for a rule.
    #[must_use]
    pub fn otherwise(self, action: Action) -> Self {
        Violation { action, ..self }
    }

    /// What kind of violation it is.
    pub fn code(&self) -> Code {
        self.fault.code()
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The id of the rule, if it comes of one.
    pub fn rule(&self) -> Option<&str> {
        self.fault.rule()
    }

    /// What this one alone calls for.
    pub fn action(&self) -> Action {
        self.action
    }

    /// What is wrong and what is allowed, in words. It quotes the reply, and rules with an `else`
    /// too: show it to a person, and send a model the rejection's feedback.
    pub fn message(&self) -> String {
        Message { violation: self, quotes_reply: true }.to_string()
    }

    /// What to give [`Grounds::waive`](crate::Grounds::waive) to let this pass. Only rules and evidence can be waived.
    pub fn waiver(&self) -> Option<String> {
        match &self.fault {
            Fault::Evidence(_) => Some(Unproven::waiver(&self.path)),
            fault => fault.rule().map(String::from),
        }
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.code().fmt(f)?;
        if let Some(rule) = self.rule() {
            write!(f, " `{rule}`")?;
        }
        if !self.path.segments().is_empty() {
            write!(f, " at {}", self.path)?;
        }
        // These are for the programmer or the reviewer to mend, and their causes hold no user text.
        if let Fault::NoGrounds(_) | Fault::TooLarge(_) | Fault::Evidence(Unproven::Doubt(_)) =
            self.fault
        {
            write!(f, " ({})", Message { violation: self, quotes_reply: false })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Violation({self})")
    }
}
