//! A value apart from its quotes, which a model may word anew for the same facts.

use super::{At, Node, Visit, Visitor};

/// A value with null for each quote that vouches for other fields.
pub(crate) struct Unquoted<'v>(pub &'v dyn Visit);

impl Visit for Unquoted<'_> {
    fn as_node(&self) -> Node<'_> {
        self.0.as_node()
    }

    fn accept(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
        self.0.accept(&mut Unquoting(visitor), at);
    }
}

struct Unquoting<'v, 'g>(&'v mut dyn Visitor<'g>);

impl<'g> Visitor<'g> for Unquoting<'_, 'g> {
    fn node(&mut self, at: &At<'_>, node: Node<'_>) {
        let field = at.ancestry().find(|at| !at.stays_in_place()).and_then(At::field);
        let evidence = field.and_then(|field| field.evidence);
        let vouches = evidence.is_some_and(|it| !(it.states.is_empty() && it.supports.is_empty()));
        self.0.node(at, if vouches && matches!(node, Node::Text(_)) { Node::Null } else { node });
    }

    fn close(&mut self) {
        self.0.close();
    }
}
