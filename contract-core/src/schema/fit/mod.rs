//! Whether a contract fits a dialect, decided by one walk that runs both in `const` and at run time.

mod identity;
mod measure;
mod walk;

use super::unfit::Cause;
use super::usage::Usage;
use super::{Dialect, Root, Unfit};
use crate::shape::Shape;
use identity::Numbering;
use std::collections::HashMap;
use walk::{Edge, Type, Walk};

/// The most types that const code has room for.
const MAX_TYPES: usize = 2048;

/// Panics unless the contract fits. In a `const`, that is a compile error.
#[track_caller]
pub const fn assert_fits(shape: &'static Shape, dialect: Dialect) {
    let mut types = [Type::UNSEEN; MAX_TYPES];
    let mut edges = [Edge::NONE; 4 * MAX_TYPES];
    let mut numbering = Numbering::new();
    let mut walk = Walk::new(Root::Reply(shape), dialect, &mut types, &mut edges);
    while let Some(link) = walk.next_link() {
        match link.direct() {
            Some(definition) => walk.follow(numbering.number(definition), definition),
            None => walk.refuse_link(Cause::Deferred),
        }
    }
    let fault = match (walk.finish(), walk.foreign) {
        (Err(cause), _) => Some(cause),
        (Ok(_), Some(site)) => {
            walk.refuse(Cause::Foreign, site);
            Some(Cause::Foreign)
        }
        (Ok(_), None) => None,
    };
    if let Some(cause) = fault {
        panic!("{}", cause.explain(dialect, walk.place.as_str()).as_str());
    }
}

/// What the schema will use, apart from foreign types and lists given at run time.
pub(super) fn check(root: Root, dialect: Dialect) -> Result<Usage, Unfit> {
    let mut room = 16;
    loop {
        let (mut types, mut edges) = (vec![Type::UNSEEN; room], vec![Edge::NONE; 2 * room]);
        let mut numbers = HashMap::new();
        let mut walk = Walk::new(root, dialect, &mut types, &mut edges);
        while let Some(link) = walk.next_link() {
            let (definition, next) = (link.get(), numbers.len());
            let number = numbers.entry((definition.type_name(), definition.line)).or_insert(next);
            walk.follow(*number, definition);
        }
        match walk.finish() {
            Ok(usage) => return Ok(usage),
            Err(Cause::TooManyTypes) => room *= 8,
            Err(cause) => return Err(Unfit::new(dialect, cause, walk.place.as_str())),
        }
    }
}
