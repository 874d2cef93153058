//! The checks on a value that was built in code: a default, or the argument of `Valid::new`.

use super::Checker;
use crate::contract::Contract;
use crate::shape::{Concern, Constraints, Enum, Shape};
use crate::verdict::{Fault, Lack};
use crate::walk::{At, Contents, Node, Visit, Visitor};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Reading,
    Evidence,
    Rules,
    /// As `Rules`, on a value that was just read: what can no longer be checked has been.
    Normalized,
}

impl Checker<'_> {
    /// Evidence, then `normalize`, then constraints and rules: the order in which a reply meets them.
    pub(crate) fn recheck<T: Contract>(&mut self, value: &mut T, at: &At<'_>) {
        let phase = std::mem::replace(&mut self.phase, Phase::Evidence);
        value.visit(self, at);
        value.normalize(self, at);
        self.phase = Phase::Rules;
        value.visit(self, at);
        self.phase = phase;
    }

    /// The checks within a value ran as it was read, and its field's `normalize` may have undone them.
    pub(crate) fn recheck_normalized(&mut self, value: &dyn Visit, at: &At<'_>) {
        // After a fault nothing is accepted, and the same one could be told twice.
        if !self.has_faults() {
            let phase = std::mem::replace(&mut self.phase, Phase::Normalized);
            value.accept(self, at);
            self.phase = phase;
        }
    }

    pub(crate) fn recheck_contents(&mut self, contents: &Contents<'_>, at: &mut At<'_>) {
        match self.phase {
            Phase::Rules | Phase::Normalized => (contents.check)(self, at),
            _ if contents.fields.list.iter().all(|field| field.evidence.is_none()) => {}
            _ => self.evidence(at, &contents.values.iter().copied().map(Some).collect::<Vec<_>>()),
        }
    }

    /// A value behind a shared pointer cannot be changed, which matters only if it should be.
    pub(crate) fn cannot_normalize(&mut self, shape: &Shape, at: &At<'_>) {
        if shape.holds(Concern::Normalize) {
            self.report(at, Fault::NoGrounds(Lack::Ownership));
        }
    }
}

impl<'g> Visitor<'g> for Checker<'g> {
    fn node(&mut self, at: &At<'_>, node: Node<'_>) {
        match node {
            _ if self.phase != Phase::Rules => {}
            Node::Number(number) if !number.is_finite() => {
                self.out_of_range(number, &Constraints::NONE, at)
            }
            Node::Opaque(Some(source)) if source.holds(Concern::Checks) => {
                self.report(at, Fault::NoGrounds(Lack::Json))
            }
            Node::Opaque(None) if !at.constraints().0.is_empty() => {
                self.report(at, Fault::NoGrounds(Lack::Json))
            }
            _ => {}
        }
    }

    fn variant(&mut self, at: &At<'_>, of: &'static Enum, index: usize) {
        if let (Phase::Rules | Phase::Normalized, Some(action)) =
            (self.phase, of.variants[index].abstain)
        {
            self.abstained(at, action);
        }
    }

    fn checker(&mut self) -> Option<&mut Checker<'g>> {
        Some(self)
    }
}
