//! `#[contract(..)]` on a type, a variant and a field.

use super::constraints::{self, Constraints};
use super::{
    Action, Keyed, each_key, each_key_of, equals, group, one_of, set, unknown_option, value,
};
use crate::errors::Errors;
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, ExprPath, Ident, LitInt, LitStr, Path, Result, Token};

const DIALECTS: [(&str, &str); 7] = [
    ("openai", "OpenAi"),
    ("anthropic", "Anthropic"),
    ("gemini", "Gemini"),
    ("bedrock", "Bedrock"),
    ("llama_cpp", "LlamaCpp"),
    ("vllm", "Vllm"),
    ("standard", "Standard"),
];

#[derive(Default)]
pub struct TypeOptions {
    pub name: Option<Keyed<LitStr>>,
    pub version: Option<Keyed<u32>>,
    pub crate_path: Option<Keyed<Path>>,
    /// Each dialect as it was written, and the name of its variant.
    pub fits: Vec<Keyed<&'static str>>,
}

#[derive(Default)]
pub struct VariantOptions {
    pub abstain: Option<Keyed<()>>,
    pub otherwise: Option<Keyed<Action>>,
    pub read_only: Option<Keyed<()>>,
    pub approval: Option<Keyed<()>>,
}

#[derive(Default)]
pub struct FieldOptions {
    pub constraints: Constraints,
    pub required: Option<Keyed<()>>,
    pub normalize: Option<Keyed<ExprPath>>,
    pub foreign: Option<Keyed<()>>,
    /// Constraints on the struct pass to this field. Only for the library's own pairs.
    pub carrier: Option<Keyed<()>>,
}

impl TypeOptions {
    pub fn parse(attrs: &[Attribute], errors: &Errors) -> Self {
        let mut this = Self::default();
        each_key_of(attrs, "contract", errors, |key, input| match key.to_string().as_str() {
            "name" => set(&mut this.name, key, value(key, input)?),
            "version" => set(&mut this.version, key, value::<LitInt>(key, input)?.base10_parse()?),
            "crate" => set(&mut this.crate_path, key, path(key, input)?),
            "fits" => {
                each_key(group(key, input)?, errors, |dialect, _| {
                    let value = (|word: ParseStream| one_of(word, "dialect", &DIALECTS))
                        .parse2(dialect.to_token_stream())?;
                    this.fits.push(Keyed { key: dialect.clone(), value });
                    Ok(())
                });
                Ok(())
            }
            _ => Err(misplaced(key, "a type")),
        });
        this
    }
}

impl VariantOptions {
    pub fn parse(attrs: &[Attribute], errors: &Errors) -> Self {
        let mut this = Self::default();
        each_key_of(attrs, "contract", errors, |key, input| match key.to_string().as_str() {
            "abstain" => set(&mut this.abstain, key, ()),
            "else" => set(&mut this.otherwise, key, equals(key, input)?.parse()?),
            "read_only" => set(&mut this.read_only, key, ()),
            "approval" => set(&mut this.approval, key, ()),
            _ => Err(misplaced(key, "a variant")),
        });
        this
    }

    pub fn abstain(&self) -> Option<Action> {
        self.abstain
            .as_ref()
            .map(|_| self.otherwise.as_ref().map_or(Action::Review, |action| action.value))
    }
}

impl FieldOptions {
    pub fn parse(attrs: &[Attribute], errors: &Errors) -> Self {
        let mut this = Self::default();
        each_key_of(attrs, "contract", errors, |key, input| match key.to_string().as_str() {
            "required" => set(&mut this.required, key, ()),
            "normalize" => set(&mut this.normalize, key, path(key, input)?),
            "serde" => set(&mut this.foreign, key, ()),
            "__carrier" => set(&mut this.carrier, key, ()),
            _ => {
                let parsed = this.constraints.parse_key(key, input, errors);
                parsed.unwrap_or_else(|| Err(misplaced(key, "a field")))
            }
        });
        this
    }
}

/// For a key that is not one of this place's.
fn misplaced(key: &Ident, place: &str) -> Error {
    let of_fields = [constraints::KEYS, &["required", "normalize", "serde"]].concat();
    let places: [(_, &[_]); 3] = [
        ("a type", &["name", "version", "crate", "fits"]),
        ("a variant", &["abstain", "else", "read_only", "approval"]),
        ("a field", &of_fields),
    ];
    if let Some((home, _)) = places.iter().find(|(_, keys)| keys.iter().any(|known| key == known)) {
        return Error::new(
            key.span(),
            format!("`{key}` has no meaning on {place}: put it on {home}"),
        );
    }
    let keys = places.iter().find(|(name, _)| *name == place).map_or(&[][..], |(_, keys)| keys);
    unknown_option(key, &format!("`#[contract]` on {place}"), keys)
}

/// A path, bare or in quotes as serde has it.
fn path<T: syn::parse::Parse>(key: &Ident, input: ParseStream) -> Result<T> {
    if input.peek(Token![=]) && input.peek2(LitStr) {
        value::<LitStr>(key, input)?.parse()
    } else {
        value(key, input)
    }
}
