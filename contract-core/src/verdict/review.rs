//! A rejection as a record, which a queue can store and a later process can check again.

use super::{Code, Fault, Findings, Lack, Path, Rejection, Valid, Violation};
use crate::contract::LlmContract;
use crate::read;
use crate::rules::Grounds;
use crate::schema::Fingerprint;
use crate::shape::{Action, RESULT_KEY, Shape};
use crate::stored::Format;
use crate::walk::canonical;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;
use std::ops::Range;

/// A reply that waits for a person, with all that they need to judge it.
///
/// It holds the reply and passages of its sources, though `Debug` shows neither. It does not hold
/// the sources themselves: store those beside it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    format: Format<1>,
    /// The name of the contract.
    pub contract: String,
    /// Its version then.
    pub version: u32,
    /// Its fingerprint then.
    pub fingerprint: Fingerprint,
    /// What the rejection called for.
    pub action: Action,
    /// The reply as it came. For a value built in code, that value as JSON.
    pub reply: String,
    /// What was wrong.
    pub violations: Vec<ReviewedViolation>,
    /// What was found in the sources.
    pub evidence: Vec<ReviewedEvidence>,
    /// What [`correct`](Self::correct) has added, in order: a path and its new value.
    pub corrections: Vec<(String, Value)>,
    /// What [`waive`](Self::waive) has added.
    pub waivers: Vec<String>,
}

/// A [`Violation`] in a [`Review`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReviewedViolation {
    /// What kind of violation it is.
    pub code: Code,
    /// Where it is, with the keys that the model chose.
    pub path: String,
    /// The id of its rule, if it comes of one.
    pub rule: Option<String>,
    /// What it calls for.
    pub action: Action,
    /// What is wrong, in words.
    pub message: String,
    /// What to [`waive`](Review::waive) to let it pass, if anything can.
    pub waiver: Option<String>,
    /// Whether it came of a check outside the contract, which cannot be run again from here.
    pub is_custom: bool,
}

/// An [`Evidence`](crate::Evidence) in a [`Review`].
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ReviewedEvidence {
    /// The field that holds the quote or value.
    pub path: String,
    /// The id of the source, if it has one.
    pub source_id: Option<String>,
    /// The bytes of the source that match.
    pub span: Range<usize>,
    /// The source's text there.
    pub text: String,
}

impl<T: LlmContract> Rejection<T> {
    /// A record for a review queue. `None` if there is no draft to review.
    pub fn review(&self) -> Option<Review> {
        let draft = self.draft()?;
        let reply = match self.report().reply.as_deref() {
            None | Some("") => Some(canonical(draft))
                .filter(|json| json.complete)
                .map(|json| as_reply(json.json, T::SHAPE))?,
            Some(reply) => reply.into(),
        };
        let violations = self.violations().iter().map(|violation| ReviewedViolation {
            code: violation.code(),
            path: violation.path().with_keys().to_string(),
            rule: violation.rule().map(String::from),
            action: violation.action(),
            message: violation.message(),
            waiver: violation.waiver(),
            is_custom: matches!(violation.fault, Fault::Custom { .. }),
        });
        let evidence = self.evidence().iter().map(|evidence| ReviewedEvidence {
            path: evidence.path().with_keys().to_string(),
            source_id: evidence.source_id().map(String::from),
            span: evidence.span(),
            text: evidence.text().into(),
        });
        let (contract, version) = T::SHAPE.title();
        Some(Review {
            format: Format,
            contract,
            version,
            fingerprint: T::fingerprint(),
            action: self.action(),
            reply,
            violations: violations.collect(),
            evidence: evidence.collect(),
            corrections: Vec::new(),
            waivers: Vec::new(),
        })
    }
}

impl Review {
    /// Replaces the value at a path such as `lines[1].amount`. It goes through every check.
    pub fn correct(&mut self, path: impl Into<String>, value: impl Into<Value>) -> &mut Self {
        self.corrections.push((path.into(), value.into()));
        self
    }

    /// Lets a violation pass, by its `waiver`: for a rule, its id.
    pub fn waive(&mut self, waiver: impl Into<String>) -> &mut Self {
        self.waivers.push(waiver.into());
        self
    }

    /// Runs all of today's checks on the reply, with the corrections and waivers.
    ///
    /// A custom violation stands until it is waived. A record of another contract, or a correction
    /// whose path leads nowhere, fails with `no_grounds`.
    pub fn check<T: LlmContract>(&self, grounds: &Grounds) -> Result<Valid<T>, Rejection<T>> {
        let grounds = self.waivers.iter().fold(grounds.clone(), Grounds::waive);
        let reply = match self.corrected::<T>(&grounds) {
            Ok(reply) => reply,
            Err(lack) => {
                return Findings::without_draft(Fault::NoGrounds(lack)).verdict(
                    None,
                    Some(&self.reply),
                    &grounds,
                );
            }
        };
        let mut value = None;
        let mut findings = read::findings(&reply, &grounds, T::SHAPE, &mut |reader, at| {
            value = T::read(reader, at)
        });
        for custom in self.violations.iter().filter(|violation| violation.is_custom) {
            let rule = custom.rule.as_deref().unwrap_or_default();
            if !grounds.waivers().iter().any(|waiver| waiver == rule) {
                let violation = Violation::custom(rule, &custom.message)
                    .at(&custom.path)
                    .otherwise(custom.action);
                findings.log.get_or_insert_default().add(violation, grounds.limits().violations);
            }
        }
        findings.verdict(value, Some(&reply), &grounds)
    }

    fn corrected<T: LlmContract>(&self, grounds: &Grounds) -> Result<String, Lack> {
        if self.contract != T::SHAPE.title().0 {
            return Err(Lack::Contract);
        }
        if self.corrections.is_empty() {
            return Ok(self.reply.clone());
        }
        let mut answer = String::new();
        let findings = read::findings(&self.reply, grounds, T::SHAPE, &mut |reader, at| {
            let start = reader.pos;
            T::read(reader, at);
            answer = reader.since(start).into();
        });
        if !findings.has_draft {
            return Ok(self.reply.clone());
        }
        for (index, (path, value)) in self.corrections.iter().enumerate() {
            answer = read::with_value_at(&answer, &Path::parse(path), &value.to_string(), grounds)
                .ok_or(Lack::Place(index))?;
        }
        Ok(as_reply(answer, T::SHAPE))
    }
}

/// Wrapped where it may be, so that a value which looks like the wrapper is not taken for it.
fn as_reply(answer: String, shape: &Shape) -> String {
    if shape.record().is_some() { answer } else { format!("{{\"{RESULT_KEY}\":{answer}}}") }
}

impl fmt::Debug for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Review")
            .field("contract", &self.contract)
            .field("version", &self.version)
            .field("action", &self.action)
            .field("violations", &self.violations)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for ReviewedViolation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReviewedViolation")
            .field("code", &self.code)
            .field("rule", &self.rule)
            .finish_non_exhaustive()
    }
}

impl fmt::Debug for ReviewedEvidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReviewedEvidence").field("span", &self.span).finish_non_exhaustive()
    }
}
