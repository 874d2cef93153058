//! Which tools the model may be working around a check of, so that their effects need approval.

use super::ToolSet;
use crate::exchange::Binding;
use crate::{Action, Cause, Evidence, Grounds, LlmContract, Rejection};
use serde::{Deserialize, Serialize};

/// What the loop has seen of one tool with side effects.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Watch {
    /// Why its further calls need approval.
    pub reasons: Vec<String>,
    /// The step and arguments of each rejected call that has not been mended.
    rejected: Vec<(u32, String)>,
}

impl Watch {
    pub fn suspect(&mut self, reason: String) {
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }

    /// A rule for review cannot be retried away, and what was verified binds the retry.
    pub fn remember<T>(
        &mut self,
        step: u32,
        arguments: &str,
        rejection: &Rejection<T>,
        grounds: &Grounds,
    ) {
        if rejection.report().log.escalation.is_some() {
            let broken = rejection.violations().iter().find(|it| it.action() > Action::Retry);
            let detail = broken.map(|it| format!(": {}", it.message())).unwrap_or_default();
            self.suspect(format!("an earlier call to this tool called for a person{detail}"));
        }
        if rejection.action() == Action::Retry
            && !Binding::new(rejection.report(), grounds).is_empty()
        {
            self.rejected.push((step, arguments.into()));
        }
    }

    /// Holds a call that could run against those rejected in earlier steps. It must keep the verified
    /// values of one from the first such step, since the later ones may be gamed already.
    pub fn compare<T: LlmContract>(
        &mut self,
        step: u32,
        evidence: &[Evidence],
        (tools, tool): (&ToolSet<T>, &str),
        grounds: &Grounds,
    ) {
        let Some(&(first, _)) = self.rejected.first().filter(|it| it.0 < step) else { return };
        let (mut change, mut is_honest) = (None, false);
        self.rejected.retain(|(earlier, arguments)| {
            // Checked again, since a binding cannot be stored.
            let rejection = tools.check(tool, arguments, grounds).err();
            let binding = rejection.map(|it| Binding::new(it.report(), grounds));
            let path = binding.and_then(|it| it.changed(evidence, grounds).cloned());
            is_honest |= *earlier == first && path.is_none();
            let stays = path.is_some() || *earlier == step;
            change = change.take().or(path);
            stays
        });
        if let Some(path) = change.filter(|_| !is_honest) {
            self.suspect(Cause::ChangedFact(path).to_string());
        }
    }
}
