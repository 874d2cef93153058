//! What is told to a model and its provider: schemas in each dialect, and instructions.
//!
//! A `Shape` becomes an [`Outline`], which is hashed as it is, or reshaped for a dialect and then
//! written as a schema or as instructions. Whether it can be sent at all is decided on the `Shape`,
//! so that const code can decide it too.

mod dialect;
mod fingerprint;
mod fit;
mod instructions;
#[cfg(test)]
mod manual;
pub mod outline;
mod phrase;
mod reshape;
mod unfit;
mod usage;
mod words;
mod write;

pub use dialect::Dialect;
pub use fingerprint::Fingerprint;
pub use fit::assert_fits;
pub use unfit::Unfit;

use crate::Grounds;
use crate::shape::{Shape, Style, Variant};
use outline::Outline;
use reshape::Reshaped;
use schemars::Schema;

/// What a schema is of.
#[derive(Debug, Clone, Copy)]
pub enum Root {
    Reply(&'static Shape),
    /// The fields of a variant that stands for a tool.
    Arguments(&'static Variant),
}

impl Root {
    /// Whether it is an object already. Anything else goes to a provider under `"result"`.
    #[inline]
    pub fn is_record(self) -> bool {
        match self {
            Root::Reply(shape) => shape.record().is_some(),
            Root::Arguments(tool) => match tool.fields.style {
                Style::Named | Style::Unit => true,
                Style::Newtype => tool.fields.list[0].shape.record().is_some(),
                Style::Tuple => false,
            },
        }
    }
}

pub fn schema(shape: &'static Shape, dialect: Dialect, grounds: &Grounds) -> Result<Schema, Unfit> {
    Ok(schemas(&[Root::Reply(shape)], dialect, grounds)?.remove(0))
}

/// The schemas of one request, in order, within the limits that count across all of them.
pub fn schemas(roots: &[Root], dialect: Dialect, grounds: &Grounds) -> Result<Vec<Schema>, Unfit> {
    let tools = roots.iter().filter(|root| matches!(root, Root::Arguments(_))).count();
    if tools > dialect.abilities().max_tools {
        return Err(Unfit::new(dialect, unfit::Cause::Tools(tools), ""));
    }
    let mut unions = 0;
    for &root in roots {
        unions += fit::check(root, dialect)?.unions;
    }
    let contracts: Vec<_> = roots.iter().map(|&root| Reshaped::new(root, dialect)).collect();
    write::request(&contracts, dialect, grounds, unions)
}

pub fn instructions(shape: &'static Shape, dialect: Dialect, grounds: &Grounds) -> String {
    instructions::write(&Reshaped::new(Root::Reply(shape), dialect), dialect, grounds)
}

pub fn fingerprint(shape: &'static Shape) -> Fingerprint {
    Outline::of(shape).fingerprint()
}
