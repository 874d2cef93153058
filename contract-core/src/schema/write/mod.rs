//! Writes outlines as JSON Schema, in a dialect.

mod keywords;
mod pattern;
mod record;
mod writer;

use super::reshape::Reshaped;
use super::usage::Usage;
use super::{Dialect, Unfit};
use crate::Grounds;
use schemars::Schema;
use writer::Writer;

/// What the schemas of one request share.
struct Request<'l> {
    dialect: Dialect,
    grounds: &'l Grounds,
    /// The unions and the optional properties so far.
    spent: Usage,
    /// How many more optional properties may be sent as unions with null.
    spare_unions: usize,
}

/// Writes each schema. `unions` is how many the contracts' own types are known to need.
pub(super) fn request(
    contracts: &[Reshaped],
    dialect: Dialect,
    grounds: &Grounds,
    unions: usize,
) -> Result<Vec<Schema>, Unfit> {
    let limits = &dialect.abilities().limits;
    let mut spare_unions = limits.unions.saturating_sub(unions);
    loop {
        let mut request = Request { dialect, grounds, spent: Usage::NONE, spare_unions };
        let schemas = contracts.iter().map(|contract| request.schema(contract));
        let schemas = schemas.collect::<Result<_, _>>()?;
        // A foreign type's unions come to light only as it is written: make room and start again.
        let (over, nullable) = (
            request.spent.unions.saturating_sub(limits.unions),
            spare_unions - request.spare_unions,
        );
        if over > 0 && nullable > 0 {
            spare_unions = nullable.saturating_sub(over);
            continue;
        }
        // What is left of the budget for unions is of no more use to the other one.
        let spent = Usage { unions: request.spent.unions.max(limits.unions), ..request.spent };
        let Some(cause) = spent.excess(limits) else { return Ok(schemas) };
        let names: Vec<_> = contracts.iter().map(Reshaped::name).collect();
        return Err(Unfit::new(dialect, cause, &names.join(" + ")));
    }
}

impl Request<'_> {
    /// Lists given at run time are sent as enums if they all fit, and otherwise told in words.
    fn schema(&mut self, contract: &Reshaped) -> Result<Schema, Unfit> {
        let before = (self.spent, self.spare_unions);
        Writer::new(self, contract, true).schema().or_else(|_| {
            (self.spent, self.spare_unions) = before;
            Writer::new(self, contract, false).schema()
        })
    }
}
