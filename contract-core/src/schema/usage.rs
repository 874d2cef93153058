//! What providers count in a schema.

use super::dialect::UNLIMITED;
use super::unfit::Cause;

/// How much a schema uses, or may use.
#[derive(Debug, Clone, Copy)]
pub(super) struct Usage {
    pub properties: usize,
    pub enum_values: usize,
    /// Of the names of properties and definitions, and of enum values.
    pub characters: usize,
    /// Each `anyOf`. This and `optional` are counted over a whole request.
    pub unions: usize,
    /// Properties that are not required.
    pub optional: usize,
}

impl Usage {
    pub const NONE: Usage = Usage::all(0);
    pub const UNLIMITED: Usage = Usage::all(UNLIMITED);

    const fn all(n: usize) -> Self {
        Usage { properties: n, enum_values: n, characters: n, unions: n, optional: n }
    }

    /// Adds what is counted once for each time that it is written.
    pub const fn add_text(&mut self, other: &Usage) {
        self.properties = self.properties.saturating_add(other.properties);
        self.enum_values = self.enum_values.saturating_add(other.enum_values);
        self.characters = self.characters.saturating_add(other.characters);
    }

    /// Adds what is counted once for each time that it is used.
    pub const fn add_budgets(&mut self, other: &Usage) {
        self.unions = self.unions.saturating_add(other.unions);
        self.optional = self.optional.saturating_add(other.optional);
    }

    /// The first limit that this passes. An optional property can be sent as a union with null, so
    /// it may draw on what is left of that budget too.
    pub const fn excess(&self, limits: &Usage) -> Option<Cause> {
        let both = self.unions.saturating_add(self.optional);
        Some(if self.properties > limits.properties {
            Cause::Properties(self.properties)
        } else if self.enum_values > limits.enum_values {
            Cause::EnumValues(self.enum_values)
        } else if self.characters > limits.characters {
            Cause::Characters(self.characters)
        } else if self.unions > limits.unions {
            Cause::Unions(self.unions)
        } else if both > limits.unions.saturating_add(limits.optional) {
            Cause::Optional(both)
        } else {
            return None;
        })
    }
}
