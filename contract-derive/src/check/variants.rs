//! The variants of an enum.

use super::{refuse, refuse_checks};
use crate::attr::Given;
use crate::errors::{Errors, report};
use crate::model::{Contract, Style, Variant, attributes_within};
use quote::ToTokens;
use std::collections::HashMap;
use syn::{Attribute, Data};

pub fn check(contract: &Contract<'_>, variants: &[Variant<'_>], errors: &Errors) {
    let Data::Enum(data) = &contract.input.data else { return };
    let name = &contract.input.ident;
    if variants.is_empty() {
        report!(errors, name, "`{name}` has no variant to read, so no reply could pass: add one");
    }
    for syntax in &data.variants {
        match variants.iter().find(|variant| *variant.ident == syntax.ident) {
            Some(variant) => one(contract, variant, &syntax.attrs, errors),
            None => skipped(syntax, errors),
        }
    }
    order(variants, errors);
    names(contract, variants, errors);
}

fn skipped(variant: &syn::Variant, errors: &Errors) {
    let name = &variant.ident;
    let cause = format!("would never apply, since `{name}` is skipped: remove one of the two");
    refuse_checks(attributes_within(variant), &cause, errors);
}

fn one(contract: &Contract<'_>, variant: &Variant<'_>, attrs: &[Attribute], errors: &Errors) {
    let (name, style, serde) = (variant.ident, variant.contents.style, &variant.serde);
    refuse(attrs, "evidence", "has no meaning on a variant: put it on a field", errors);
    refuse(attrs, "enum_closed", "has no meaning on a variant: put it above the enum", errors);
    if let (Some(key), None) = (variant.options.otherwise.key(), &variant.options.abstain) {
        report!(
            errors,
            key,
            "`else` on `{name}` says where an abstention goes: \
             write `#[contract(abstain, else = ..)]`"
        );
    }
    let is_closed = contract.closed.is_some();
    if is_closed && style != Style::Unit {
        report!(
            errors,
            name,
            "`{name}` holds data, but `#[enum_closed]` promises bare names: remove one of the two"
        );
    } else if is_closed && let Some(key) = serde.other.key().or(serde.untagged.key()) {
        report!(
            errors,
            key,
            "`{name}` is a catch-all, which `#[enum_closed]` forbids: \
             use `#[contract(abstain)]` for an honest \"I don't know\""
        );
    } else if let Some(key) = serde.other.key().filter(|_| style != Style::Unit || variant.untagged)
    {
        report!(
            errors,
            key,
            "`other` needs `{name}` to be a tagged variant that holds nothing: \
             to keep what was written, use `#[serde(untagged)]` alone"
        );
    } else if style == Style::Tuple && contract.internal_tag(variant).is_some() {
        report!(
            errors,
            name,
            "`{name}` is a tuple, which has no place for the tag: \
             name its fields, or add `content = \"..\"` to the enum"
        );
    }
}

fn order(variants: &[Variant<'_>], errors: &Errors) {
    let last_tagged = variants.iter().rposition(|variant| !variant.untagged).unwrap_or(0);
    for Variant { ident, .. } in variants[..last_tagged].iter().filter(|variant| variant.untagged) {
        report!(errors, ident, "`{ident}` is untagged, so it is tried last: move it to the end");
    }
    let mut catch_alls = variants.iter().filter_map(|it| Some((it.ident, it.serde.other.key()?)));
    if let (Some((first, _)), Some((second, key))) = (catch_alls.next(), catch_alls.next()) {
        report!(errors, key, "`{second}` and `{first}` are both the catch-all: keep one `other`");
    }
}

fn names(contract: &Contract<'_>, variants: &[Variant<'_>], errors: &Errors) {
    let mut owners = HashMap::new();
    for variant @ Variant { ident, .. } in variants.iter().filter(|variant| !variant.untagged) {
        let own = (variant.name.clone(), ident.to_token_stream());
        let aliases = variant.serde.aliases.iter().map(|it| (it.value(), it.to_token_stream()));
        for (wire, tokens) in [own].into_iter().chain(aliases) {
            let key = if contract.closed.is_some() { wire.to_lowercase() } else { wire.clone() };
            match owners.insert(key, (ident, wire.clone())).filter(|(other, _)| *other != ident) {
                Some((other, same)) if same == wire => report!(
                    errors,
                    tokens,
                    "`{ident}` and `{other}` are both written `{wire}`: rename one"
                ),
                Some((_, like)) => report!(
                    errors,
                    tokens,
                    "`{wire}` and `{like}` differ only in case, which `#[enum_closed]` forbids: \
                     rename one"
                ),
                None => {}
            }
        }
    }
}
