//! `#[evidence(..)]`.

use super::{Action, Keyed, arguments, each_key, equals, list, named, set, unknown_key, value};
use crate::errors::Errors;
use syn::parse::Parse;
use syn::{Attribute, Ident, Member};

pub struct Evidence {
    /// The attribute's own name.
    pub name: Ident,
    pub states: Vec<Member>,
    pub supports: Vec<Member>,
    pub source: Option<Keyed<Member>>,
    pub otherwise: Option<Keyed<Action>>,
}

impl Evidence {
    pub fn parse(attrs: &[Attribute], errors: &Errors) -> Option<Self> {
        let name = named(attrs, "evidence").next()?.path().segments[0].ident.clone();
        let mut this = Evidence {
            name,
            states: Vec::new(),
            supports: Vec::new(),
            source: None,
            otherwise: None,
        };
        for attr in named(attrs, "evidence") {
            each_key(arguments(attr, errors), errors, |key, input| {
                match key.to_string().as_str() {
                    "states" => list(key, input, Member::parse).map(|new| this.states.extend(new)),
                    "supports" => {
                        list(key, input, Member::parse).map(|new| this.supports.extend(new))
                    }
                    "source" => set(&mut this.source, key, value(key, input)?),
                    "else" => set(&mut this.otherwise, key, equals(key, input)?.parse()?),
                    _ => Err(unknown_key(
                        key,
                        "`#[evidence]`",
                        &["states", "supports", "source", "else"],
                    )),
                }
            });
        }
        Some(this)
    }

    /// Whether the field is a quote for other fields, and not a fact itself.
    pub fn backs_others(&self) -> bool {
        !self.states.is_empty() || !self.supports.is_empty()
    }

    /// The other fields that it names, each with the key that does.
    pub fn others(&self) -> impl Iterator<Item = (&'static str, &Member)> {
        let states = self.states.iter().map(|member| ("states", member));
        let supports = self.supports.iter().map(|member| ("supports", member));
        states.chain(supports).chain(self.source.iter().map(|source| ("source", &source.value)))
    }
}
