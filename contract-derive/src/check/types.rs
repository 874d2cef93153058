//! What is written on the type itself.

use super::{refuse, refuse_checks};
use crate::attr::{Given, SerdeType};
use crate::errors::{Errors, report};
use crate::model::{Body, Contract};
use syn::{Data, Meta};

pub fn check(contract: &Contract<'_>, errors: &Errors) {
    generics(contract, errors);
    refuse(
        &contract.input.attrs,
        "evidence",
        "has no meaning on a type: put it on a field",
        errors,
    );
    kind(contract, errors);
    tagging(&contract.serde, errors);
    closed(contract, errors);
    if let Body::Converted(_) = contract.body {
        converted(contract, errors);
    }
}

fn generics(contract: &Contract<'_>, errors: &Errors) {
    let name = &contract.input.ident;
    if let Some(parameter) = contract.input.generics.lifetimes().next() {
        let lifetime = &parameter.lifetime;
        report!(
            errors,
            lifetime,
            "`{name}` borrows for `{lifetime}`, but a contract owns its data: \
             use `String` for `&str`"
        );
    } else if let Some(dialect) = contract.options.fits.first().filter(|_| contract.is_generic()) {
        report!(
            errors,
            &dialect.key,
            "`fits` cannot be proven for `{name}`, which is generic: \
             put it on a type that holds a `{name}<..>`"
        );
    }
}

/// The serde attributes that are only for enums, or only for structs.
fn kind(contract: &Contract<'_>, errors: &Errors) {
    let (name, serde) = (&contract.input.ident, &contract.serde);
    let is_enum = matches!(contract.input.data, Data::Enum(_));
    if !is_enum && let Some(key) = serde.tag.key().or(serde.untagged.key()) {
        report!(
            errors,
            key,
            "`#[serde({key})]` cannot be honoured on the struct `{name}`: \
             make it an enum, even one with a single variant"
        );
    }
    if is_enum && let Some(key) = serde.default.key() {
        report!(
            errors,
            key,
            "`#[serde(default)]` cannot be honoured on the enum `{name}`: \
             put it on the field that holds one"
        );
    }
    if let Some(key) = serde.transparent.key()
        && !matches!(&contract.body, Body::Struct(contents) if contents.read().count() == 1)
    {
        report!(
            errors,
            key,
            "`transparent` needs `{name}` to be a struct with exactly one field: \
             remove it, or mark the others `#[serde(skip)]`"
        );
    }
}

fn tagging(serde: &SerdeType, errors: &Errors) {
    match (serde.tag.value(), &serde.content, serde.untagged.key()) {
        (None, Some(content), _) => {
            report!(errors, &content.key, "`content` needs a `tag` beside it: add `tag = \"..\"`");
        }
        (Some(_), _, Some(untagged)) => {
            report!(errors, untagged, "`untagged` and `tag` contradict each other: keep one");
        }
        (Some(tag), Some(content), _) if tag.value() == content.value.value() => {
            let key = tag.value();
            report!(errors, &content.value, "`{key}` is both the tag and the content: rename one");
        }
        _ => {}
    }
}

fn closed(contract: &Contract<'_>, errors: &Errors) {
    let Some(attr) = contract.closed else { return };
    let (name, serde) = (&contract.input.ident, &contract.serde);
    if !matches!(contract.body, Body::Enum(_)) {
        report!(
            errors,
            attr,
            "`#[enum_closed]` does not suit `{name}`, which is not read as an enum: \
             put `#[enum_closed(\"a\", \"b\")]` on a string field"
        );
    } else if !matches!(attr.meta, Meta::Path(_)) {
        report!(
            errors,
            attr,
            "`#[enum_closed]` takes no list on the enum `{name}`, whose variants are the list: \
             remove the brackets"
        );
    } else if let Some(key) = serde.tag.key().or(serde.untagged.key()) {
        report!(
            errors,
            attr,
            "`#[enum_closed]` promises bare names, but `{name}` has `#[serde({key})]`: \
             remove one of the two"
        );
    }
}

/// A converted type's own fields are never read.
fn converted(contract: &Contract<'_>, errors: &Errors) {
    let cause = format!(
        "would never apply, since `{}` is converted and not read: \
         put it on the type that is read, or write an `#[invariant]` above this one",
        contract.input.ident
    );
    refuse_checks(contract.inner_attributes(), &cause, errors);
}
