//! The attributes, parsed. Each keeps its tokens, so that a later check can point at them.

mod case;
mod constraints;
mod contract;
mod docs;
mod evidence;
mod hints;
mod invariant;
mod pattern;
mod serde;

pub use constraints::{Bound, Choices, Constraints, Range};
pub use contract::{FieldOptions, TypeOptions, VariantOptions};
pub use docs::Doc;
pub use evidence::Evidence;
pub use invariant::{Invariant, Rewritten};
pub use serde::{DefaultValue, SerdeField, SerdeType, SerdeVariant};

use crate::errors::{Errors, report, suggestion};
use hints::{malformed, unknown_key, unknown_option};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::{Attribute, Error, Ident, Meta, Result, Token, parenthesized};

/// A value, with the key that gave it.
#[derive(Clone)]
pub struct Keyed<T> {
    pub key: Ident,
    pub value: T,
}

/// The two halves of a setting that may have been given.
pub trait Given<T> {
    fn key(&self) -> Option<&Ident>;
    fn value(&self) -> Option<&T>;
}

impl<T> Given<T> for Option<Keyed<T>> {
    fn key(&self) -> Option<&Ident> {
        self.as_ref().map(|keyed| &keyed.key)
    }

    fn value(&self) -> Option<&T> {
        self.as_ref().map(|keyed| &keyed.value)
    }
}

/// Where a failure goes.
#[derive(Clone, Copy, Default)]
pub enum Action {
    #[default]
    Retry,
    Review,
    Clarify,
    Fail,
}

impl Parse for Action {
    fn parse(input: ParseStream) -> Result<Self> {
        one_of(
            input,
            "place for a failure to go",
            &[("review", Action::Review), ("clarify", Action::Clarify), ("fail", Action::Fail)],
        )
    }
}

pub fn named<'a>(attrs: &'a [Attribute], name: &'a str) -> impl Iterator<Item = &'a Attribute> {
    attrs.iter().filter(move |attr| attr.path().is_ident(name))
}

/// What is between an attribute's brackets; nothing, for a bare one.
fn arguments(attr: &Attribute, errors: &Errors) -> TokenStream {
    match &attr.meta {
        Meta::Path(_) => TokenStream::new(),
        Meta::List(list) => list.tokens.clone(),
        Meta::NameValue(pair) => {
            let name = pair.path.to_token_stream();
            report!(errors, pair.eq_token, "`{name}` takes brackets: write `#[{name}(..)]`");
            TokenStream::new()
        }
    }
}

/// Hands `parse` each key of a list such as `a, b = 1, c(d)`, and goes on past a mistake.
fn each_key(
    tokens: TokenStream,
    errors: &Errors,
    mut parse: impl FnMut(&Ident, ParseStream) -> Result<()>,
) {
    let list = |input: ParseStream| {
        while !input.is_empty() {
            let parsed = key(input).and_then(|key| {
                parse(&key, input)?;
                let ended = input.is_empty() || input.peek(Token![,]);
                if ended { Ok(()) } else { Err(malformed(&key, input.span())) }
            });
            errors.keep(parsed);
            skip_value(input)?;
            input.parse::<Option<Token![,]>>()?;
        }
        Ok(())
    };
    errors.keep(list.parse2(tokens));
}

fn key(input: ParseStream) -> Result<Ident> {
    input.call(Ident::parse_any).or_else(|_| {
        let token: TokenTree = input.fork().parse()?;
        Err(input.error(format!("`{token}` is no key: write a bare word, then any `= value`")))
    })
}

fn each_key_of(
    attrs: &[Attribute],
    name: &str,
    errors: &Errors,
    mut parse: impl FnMut(&Ident, ParseStream) -> Result<()>,
) {
    named(attrs, name).for_each(|attr| each_key(arguments(attr, errors), errors, &mut parse));
}

fn skip_value(input: ParseStream) -> Result<()> {
    while !input.is_empty() && !input.peek(Token![,]) {
        input.parse::<TokenTree>()?;
    }
    Ok(())
}

/// The `= value` after a key.
fn value<T: Parse>(key: &Ident, input: ParseStream) -> Result<T> {
    let start = equals(key, input)?.span();
    input.parse().map_err(|_| malformed(key, start))
}

fn equals<'a>(key: &Ident, input: ParseStream<'a>) -> Result<ParseStream<'a>> {
    let has_value = input.parse::<Token![=]>().is_ok() && !input.is_empty();
    if has_value { Ok(input) } else { Err(malformed(key, key.span())) }
}

/// The `(..)` after a key.
fn group(key: &Ident, input: ParseStream) -> Result<TokenStream> {
    if !input.peek(syn::token::Paren) {
        return Err(malformed(key, key.span()));
    }
    let content;
    parenthesized!(content in input);
    content.parse()
}

/// The `(a, b)` after a key, with at least one item.
fn list<T>(key: &Ident, input: ParseStream, item: fn(ParseStream) -> Result<T>) -> Result<Vec<T>> {
    let items = |input: ParseStream| input.parse_terminated(item, Token![,]);
    let items = items.parse2(group(key, input)?).ok().filter(|items| !items.is_empty());
    items.map(Vec::from_iter).ok_or_else(|| malformed(key, key.span()))
}

fn set<T>(slot: &mut Option<Keyed<T>>, key: &Ident, value: T) -> Result<()> {
    match slot.replace(Keyed { key: key.clone(), value }) {
        None => Ok(()),
        Some(_) => Err(Error::new(key.span(), format!("`{key}` is given twice: keep one"))),
    }
}

/// A bare word that stands for one of the `options`.
fn one_of<T: Copy>(input: ParseStream, what: &str, options: &[(&str, T)]) -> Result<T> {
    let (word, span) = match input.parse::<Option<syn::LitStr>>()? {
        Some(literal) => (literal.value().replace('-', "_"), literal.span()),
        None => input.call(Ident::parse_any).map(|word| (word.to_string(), word.span()))?,
    };
    let names: Vec<_> = options.iter().map(|(name, _)| *name).collect();
    let found = options.iter().find(|(name, _)| *name == word);
    let unknown = || {
        Error::new(
            span,
            format!("`{word}` is no {what}; {}", suggestion(&word, &names, "use one of")),
        )
    };
    found.map(|(_, option)| *option).ok_or_else(unknown)
}
