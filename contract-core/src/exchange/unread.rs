//! What was written where no value could be read, such as a number in quotes or a list for a string.

use serde_json::Value;

use crate::evidence::{Claim, claims_of};
use crate::source::{Fact, Number, Source};
use crate::verdict::{Fault, Report, Segment, Written};
use crate::{Code, Grounds, LlmContract, Path, Violation};

/// Each search reads a whole source, so only the start of a long list counts.
const MOST_FACTS: usize = 16;

pub(super) struct Unread {
    pub path: Path,
    pub code: Code,
    pub facts: Vec<Fact<'static>>,
}

impl Unread {
    pub fn all(report: &Report) -> Vec<Self> {
        // A violation keeps nothing of a list or an object.
        let reply = std::cell::LazyCell::new(|| {
            crate::telemetry::unreported(|| Value::from_reply(report.reply.as_deref()?).ok())
        });
        let unread = |violation: &Violation| {
            let (Fault::Type { written, .. }
            | Fault::Range { written, .. }
            | Fault::Format { written, .. }) = &violation.fault
            else {
                return None;
            };
            let (path, code) = (violation.path().clone(), violation.code());
            let facts = match written {
                Written::Text { start, .. } => {
                    let number = Number::parse(start.trim()).map(Fact::Number);
                    [Fact::Text(start.clone().into())].into_iter().chain(number).collect()
                }
                Written::Token(token) => vec![Fact::Number(Number::parse(token)?)],
                _ => {
                    let claims = claims_of(value_at(reply.as_ref()?, &path)?).into_iter();
                    claims.filter(|it| !it.is_blank()).take(MOST_FACTS).map(|it| it.fact).collect()
                }
            };
            Some(Unread { path, code, facts })
        };
        report.log.violations.iter().filter_map(unread).collect()
    }

    pub fn is_in(&self, grounds: &Grounds) -> bool {
        let mut sources = grounds.documents().iter().map(|document| &document.source);
        sources.any(|source| self.facts.iter().any(|fact| has(source, fact, grounds)))
    }

    /// Whether values under evidence now stand in its place, and none of them is what was written.
    pub fn is_replaced<'c>(
        &self,
        found: impl Iterator<Item = &'c Claim>,
        grounds: &Grounds,
    ) -> bool {
        let holds = |outer: &Fact, inner: &Fact| match outer {
            Fact::Text(text) => has(&Source::new((**text).into()), inner, grounds),
            _ => outer == inner,
        };
        let is_kept = |claim: &Claim| {
            self.facts.iter().any(|fact| holds(fact, &claim.fact) || holds(&claim.fact, fact))
        };
        let names = self.path.names();
        let mut here = found.filter(|claim| claim.path.names().starts_with(&names)).peekable();
        here.peek().is_some() && !here.any(is_kept)
    }
}

pub(super) fn has(source: &Source, fact: &Fact, grounds: &Grounds) -> bool {
    source.find(fact, 0..usize::MAX, grounds.conventions()).is_some()
}

fn value_at<'v>(reply: &'v Value, path: &Path) -> Option<&'v Value> {
    path.segments().iter().try_fold(reply, |value, segment| match (segment, value) {
        (Segment::Index(index), Value::Array(items)) => items.get(*index),
        _ => value.get(&*segment.as_key()),
    })
}
