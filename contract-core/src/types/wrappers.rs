//! Types that add nothing to the JSON of what they hold, but for an `Option`'s null.

use crate::contract::Contract;
use crate::read::Reader;
use crate::rules::Checker;
use crate::shape::{Constraints, Shape};
use crate::walk::{At, Counter, Node, Visitor};
use std::sync::Arc;

impl<T: Contract> Contract for Option<T> {
    const SHAPE: &'static Shape = &Shape::Option(T::SHAPE);
    const OPTIONAL: bool = true;

    #[inline]
    fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
        if reader.null() { Some(None) } else { T::read(reader, at).map(Some) }
    }

    #[inline]
    fn absent() -> Option<Self> {
        Some(None)
    }

    fn node(&self) -> Node<'_> {
        self.as_ref().map_or(Node::Null, T::node)
    }

    fn visit(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
        match self {
            Some(value) => value.visit(visitor, at),
            None => visitor.node(at, Node::Null),
        }
    }

    #[inline]
    fn count(&self, counter: &mut Counter<'_>, site: usize) {
        counter.each(site, self.iter());
    }

    #[inline(always)]
    fn meets(&self, constraints: &'static Constraints, checker: &mut Checker<'_>, at: &At<'_>) {
        if let Some(value) = self {
            value.meets(constraints, checker, at);
        }
    }

    fn normalize(&mut self, checker: &mut Checker<'_>, at: &At<'_>) {
        if let Some(value) = self {
            value.normalize(checker, at);
        }
    }
}

macro_rules! pointer {
    ($pointer:ident, |$this:ident| $exclusive:expr) => {
        impl<T: Contract> Contract for $pointer<T> {
            const SHAPE: &'static Shape = T::SHAPE;
            const OPTIONAL: bool = T::OPTIONAL;

            fn read(reader: &mut Reader<'_>, at: &At<'_>) -> Option<Self> {
                T::read(reader, at).map($pointer::new)
            }

            #[inline]
            fn absent() -> Option<Self> {
                T::absent().map($pointer::new)
            }

            fn node(&self) -> Node<'_> {
                T::node(self)
            }

            #[inline]
            fn count(&self, counter: &mut Counter<'_>, site: usize) {
                T::count(self, counter, site);
            }

            fn visit(&self, visitor: &mut dyn Visitor<'_>, at: &At<'_>) {
                T::visit(self, visitor, at);
            }

            #[inline]
            fn meets(
                &self,
                constraints: &'static Constraints,
                checker: &mut Checker<'_>,
                at: &At<'_>,
            ) {
                T::meets(self, constraints, checker, at);
            }

            fn normalize(&mut self, checker: &mut Checker<'_>, at: &At<'_>) {
                let $this = self;
                match $exclusive {
                    Some(value) => T::normalize(value, checker, at),
                    None => checker.cannot_normalize(T::SHAPE, at),
                }
            }
        }
    };
}

pointer!(Box, |this| Some(&mut **this));
pointer!(Arc, |this| Arc::get_mut(this));
