//! `#[serde(..)]`: each key is honoured, ignored because it cannot change what is read, or refused.

use super::case::Case;
use super::{Keyed, each_key, each_key_of, group, set, skip_value, unknown_key, value};
use crate::errors::Errors;
use syn::parse::ParseStream;
use syn::{Attribute, Error, ExprPath, Ident, LitStr, Result, Token, Type};

const IGNORED: [&str; 11] = [
    "borrow",
    "bound",
    "crate",
    "deny_unknown_fields",
    "expecting",
    "getter",
    "into",
    "serialize_with",
    "skip_serializing",
    "skip_serializing_if",
    "serialize",
];

#[derive(Clone)]
pub enum DefaultValue {
    Trait,
    Function(ExprPath),
}

#[derive(Default)]
pub struct SerdeType {
    pub rename: Option<Keyed<LitStr>>,
    pub rename_all: Option<Keyed<Case>>,
    pub rename_all_fields: Option<Keyed<Case>>,
    pub tag: Option<Keyed<LitStr>>,
    pub content: Option<Keyed<LitStr>>,
    pub untagged: Option<Keyed<()>>,
    pub transparent: Option<Keyed<()>>,
    pub default: Option<Keyed<DefaultValue>>,
    /// `from` or `try_from`, as the key says.
    pub source: Option<Keyed<Type>>,
}

#[derive(Default)]
pub struct SerdeVariant {
    pub rename: Option<Keyed<LitStr>>,
    pub rename_all: Option<Keyed<Case>>,
    pub aliases: Vec<LitStr>,
    pub skip: bool,
    pub other: Option<Keyed<()>>,
    pub untagged: Option<Keyed<()>>,
}

#[derive(Default)]
pub struct SerdeField {
    pub rename: Option<Keyed<LitStr>>,
    pub aliases: Vec<LitStr>,
    pub default: Option<Keyed<DefaultValue>>,
    pub skip: bool,
    pub flatten: Option<Keyed<()>>,
}

impl SerdeType {
    pub fn parse(attrs: &[Attribute], errors: &Errors) -> Self {
        const KEYS: &[&str] = &[
            "rename",
            "rename_all",
            "rename_all_fields",
            "tag",
            "content",
            "untagged",
            "transparent",
            "default",
            "from",
            "try_from",
        ];
        let mut this = Self::default();
        each_key_of(attrs, "serde", errors, |key, input| match key.to_string().as_str() {
            "rename" => for_reading(&mut this.rename, key, input, errors, Ok),
            "rename_all" => {
                for_reading(&mut this.rename_all, key, input, errors, |name| Case::parse(&name))
            }
            "rename_all_fields" => {
                for_reading(&mut this.rename_all_fields, key, input, errors, |name| {
                    Case::parse(&name)
                })
            }
            "tag" => set(&mut this.tag, key, value(key, input)?),
            "content" => set(&mut this.content, key, value(key, input)?),
            "untagged" => set(&mut this.untagged, key, ()),
            "transparent" => set(&mut this.transparent, key, ()),
            "default" => set(&mut this.default, key, default_value(key, input)?),
            "from" | "try_from" => {
                set(&mut this.source, key, value::<LitStr>(key, input)?.parse()?)
            }
            _ => other(key, input, "`#[serde]` on a type", KEYS),
        });
        this
    }
}

impl SerdeVariant {
    pub fn parse(attrs: &[Attribute], errors: &Errors) -> Self {
        const KEYS: &[&str] =
            &["rename", "rename_all", "alias", "skip", "skip_deserializing", "other", "untagged"];
        let mut this = Self::default();
        each_key_of(attrs, "serde", errors, |key, input| match key.to_string().as_str() {
            "rename" => for_reading(&mut this.rename, key, input, errors, Ok),
            "rename_all" => {
                for_reading(&mut this.rename_all, key, input, errors, |name| Case::parse(&name))
            }
            "alias" => value(key, input).map(|alias| this.aliases.push(alias)),
            "skip" | "skip_deserializing" => {
                this.skip = true;
                Ok(())
            }
            "other" => set(&mut this.other, key, ()),
            "untagged" => set(&mut this.untagged, key, ()),
            _ => other(key, input, "`#[serde]` on a variant", KEYS),
        });
        this
    }
}

impl SerdeField {
    pub fn parse(attrs: &[Attribute], errors: &Errors) -> Self {
        const KEYS: &[&str] =
            &["rename", "alias", "default", "skip", "skip_deserializing", "flatten"];
        let mut this = Self::default();
        each_key_of(attrs, "serde", errors, |key, input| match key.to_string().as_str() {
            "rename" => for_reading(&mut this.rename, key, input, errors, Ok),
            "alias" => value(key, input).map(|alias| this.aliases.push(alias)),
            "default" => set(&mut this.default, key, default_value(key, input)?),
            "skip" | "skip_deserializing" => {
                this.skip = true;
                Ok(())
            }
            "flatten" => set(&mut this.flatten, key, ()),
            _ => other(key, input, "`#[serde]` on a field", KEYS),
        });
        this
    }
}

/// `key = ".."`, or the `deserialize` half of `key(serialize = "..", deserialize = "..")`.
fn for_reading<T>(
    slot: &mut Option<Keyed<T>>,
    key: &Ident,
    input: ParseStream,
    errors: &Errors,
    convert: fn(LitStr) -> Result<T>,
) -> Result<()> {
    if input.peek(Token![=]) {
        return set(slot, key, convert(value(key, input)?)?);
    }
    each_key(group(key, input)?, errors, |half, input| match half.to_string().as_str() {
        "deserialize" => set(slot, key, convert(value(half, input)?)?),
        _ => other(half, input, &format!("`{key}(..)`"), &["serialize", "deserialize"]),
    });
    Ok(())
}

fn default_value(key: &Ident, input: ParseStream) -> Result<DefaultValue> {
    if input.peek(Token![=]) {
        value::<LitStr>(key, input)?.parse().map(DefaultValue::Function)
    } else {
        Ok(DefaultValue::Trait)
    }
}

fn other(key: &Ident, input: ParseStream, place: &str, keys: &[&str]) -> Result<()> {
    let way_out = match key.to_string().as_str() {
        name if IGNORED.contains(&name) => return skip_value(input),
        "with" | "deserialize_with" => {
            "the schema could not say what its function accepts; give the value a type of its own \
             with `#[serde(try_from = \"..\")]`, or use `#[contract(normalize = ..)]`"
        }
        "remote" => {
            "a contract cannot be derived for another crate's type; \
             put `#[contract(serde)]` on the fields of that type"
        }
        "field_identifier" | "variant_identifier" => {
            "such an enum is no value; derive `LlmContract` on a plain enum"
        }
        _ => return Err(unknown_key(key, place, keys)),
    };
    Err(Error::new(key.span(), format!("`#[serde({key})]` cannot be honoured: {way_out}")))
}
