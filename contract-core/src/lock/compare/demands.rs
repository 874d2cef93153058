//! Changes to what is asked of one value: its description, bounds, rules and evidence.

use super::{Breaks, Comparison, View};
use crate::schema::outline::{Bound, Evidence, Sentence, Text};
use crate::shape::Action;
use std::mem::discriminant;

impl Comparison<'_> {
    pub(super) fn description(&mut self, path: &str, old: &[&Text], new: &[&Text]) {
        let text = |docs: &[&Text]| docs.iter().map(|doc| &***doc).collect::<Vec<_>>().join(" ");
        let words = match (text(old).trim(), text(new).trim()) {
            (old, new) if old == new => return,
            (_, "") => "is no longer described".into(),
            (_, new) => format!("is now described as {new:?}"),
        };
        self.note(path, words, Breaks::Nobody);
    }

    pub(super) fn bounds(&mut self, path: &str, old: &View<'_>, new: &View<'_>, of_type: bool) {
        let (before, after) = (old.limits(of_type), new.limits(of_type));
        let is_news = |bound: &Bound, to: &[Bound]| !to.iter().any(|known| known.implies(bound));
        let mut gone: Vec<_> = before.iter().filter(|bound| !after.contains(bound)).collect();
        for bound in after.iter().filter(|bound| !before.contains(bound)) {
            let earlier = gone.iter().position(|&gone| discriminant(gone) == discriminant(bound));
            let earlier = earlier.map(|at| gone.remove(at));
            let words = match (earlier, bound.phrase(new.kind)) {
                (Some(earlier), now) => format!("was {}, is now {now}", earlier.phrase(old.kind)),
                (None, now) => format!("has a new bound: {now}"),
            };
            let is_looser = earlier.is_some_and(|earlier| is_news(earlier, &after));
            self.note(path, words, Breaks::when(is_news(bound, &before), is_looser));
        }
        for bound in gone {
            let words = format!("has lost a bound: {}", bound.phrase(old.kind));
            self.note(path, words, Breaks::when(false, is_news(bound, &after)));
        }
    }

    /// A rule is known by its sentence, so one that is reworded is one lost and one gained.
    pub(super) fn rules(&mut self, path: &str, old: &[&Sentence], new: &[&Sentence]) {
        for Sentence { text, otherwise } in new {
            match old.iter().find(|earlier| earlier.text == *text) {
                Some(earlier) => {
                    self.route(path, &format!("the rule {text:?}"), earlier.otherwise, *otherwise)
                }
                None => self.note(path, format!("has a new rule: {text:?}"), Breaks::StoredReplies),
            }
        }
        for rule in old.iter().filter(|rule| new.iter().all(|later| later.text != rule.text)) {
            self.note(path, format!("has lost a rule: {:?}", rule.text), Breaks::Consumers);
        }
    }

    pub(super) fn evidence(&mut self, path: &str, old: &[&Evidence], new: &[&Evidence]) {
        let (before, after) = (demands(old), demands(new));
        for demand in after.iter().filter(|demand| !before.contains(demand)) {
            self.note(path, format!("must now {demand}"), Breaks::StoredReplies);
        }
        for demand in before.iter().filter(|demand| !after.contains(demand)) {
            self.note(path, format!("need no longer {demand}"), Breaks::Consumers);
        }
        for (old, new) in old.iter().zip(new) {
            self.route(path, "failed evidence", old.otherwise, new.otherwise);
            if old.normalized != new.normalized {
                let when = if new.normalized { "now" } else { "no longer" };
                self.note(path, format!("is {when} normalised once it is found"), Breaks::Both);
            }
        }
    }

    /// Where a failure goes changes nothing of what passes.
    pub(super) fn route(&mut self, path: &str, failure: &str, old: Action, new: Action) {
        if old != new {
            self.note(path, format!("{failure} now calls for {new}, not {old}"), Breaks::Nobody);
        }
    }
}

fn demands(evidence: &[&Evidence]) -> Vec<String> {
    let mut demands = Vec::new();
    for Evidence { states, supports, source, .. } in evidence {
        demands.push("be found in a source".into());
        demands.extend(source.iter().map(|id| format!("be in the source that {id:?} names")));
        demands.extend(states.iter().map(|fact| format!("state {fact:?}")));
        demands.extend(supports.iter().map(|fact| format!("support {fact:?}")));
    }
    demands
}
