//! A value as its sources spell it. Evidence is found up to typography, so a model may vary that.

use crate::source::Fact;
use crate::walk::{At, Node, Visit, Visitor};
use crate::{Evidence, Grounds, Path};
use std::collections::HashMap;

/// A value with the source's own text for each text that was checked as evidence.
pub(super) struct Respelt<'v> {
    value: &'v dyn Visit,
    spellings: Spellings<'v>,
}

/// For a text as it was written: the fields that hold it, each with the source's text.
type Spellings<'v> = HashMap<&'v str, Vec<(&'v Path, &'v str)>>;

impl<'v> Respelt<'v> {
    pub fn new(value: &'v dyn Visit, evidence: &'v [Evidence], grounds: &Grounds) -> Self {
        let mut spellings = Spellings::new();
        for record in evidence {
            let source = &record.document.source;
            let own = (!record.vouches).then(|| (&record.claim, record.span()));
            let stated = record.stated.iter().map(|(claim, span)| (claim, span.clone()));
            for (claim, span) in own.into_iter().chain(stated) {
                let Fact::Text(written) = &claim.fact else { continue };
                // A source may hold two ids that differ only in letter case.
                let places = source.places(&claim.fact, 0..usize::MAX, grounds.conventions());
                let exact =
                    places.map(|it| &source.text()[it.span]).find(|it| *it == written.trim());
                let spelling = exact.unwrap_or(&source.text()[span]);
                spellings.entry(written).or_default().push((&claim.path, spelling));
            }
        }
        Respelt { value, spellings }
    }
}

impl Visit for Respelt<'_> {
    fn as_node(&self) -> Node<'_> {
        self.value.as_node()
    }

    fn accept(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
        self.value.accept(&mut Respelling(visitor, &self.spellings), at);
    }
}

struct Respelling<'v, 'g>(&'v mut dyn Visitor<'g>, &'v Spellings<'v>);

impl<'g> Visitor<'g> for Respelling<'_, 'g> {
    fn node(&mut self, at: &At<'_>, node: Node<'_>) {
        let fields = if let Node::Text(text) = &node { self.1.get(&**text) } else { None };
        // A set has an order of its own, and the visit starts with the tool's name.
        let here =
            fields.into_iter().flatten().find(|it| at.path().names().ends_with(&it.0.names()));
        self.0.node(at, here.map_or(node, |&(_, spelling)| Node::Text(spelling.into())));
    }

    fn close(&mut self) {
        self.0.close();
    }
}
