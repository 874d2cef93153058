//! The fields of a struct or a variant.

use super::no_such_field;
use crate::attr::{Choices, DefaultValue, Given};
use crate::errors::{Errors, report};
use crate::model::{Contents, Fallback, Field, Style, member_name};
use quote::ToTokens;
use std::collections::HashMap;
use syn::{Ident, Member};

/// `tag` is the key that the enum takes among these.
pub fn check(owner: &Ident, contents: &Contents<'_>, tag: Option<String>, errors: &Errors) {
    if contents.style == Style::Named {
        keys(contents, tag, errors);
    }
    for field in &contents.fields {
        presence(field, errors);
        flattened(field, errors);
        foreign(field, errors);
        choices(field, errors);
        evidence(field, owner, contents, errors);
    }
}

fn keys(contents: &Contents<'_>, tag: Option<String>, errors: &Errors) {
    let mut owners: HashMap<_, _> =
        tag.map(|tag| (tag, "the enum's tag".to_owned())).into_iter().collect();
    for (_, field) in contents.read().filter(|(_, field)| !field.is_flattened()) {
        let renamed = field.serde.rename.value().map(ToTokens::to_token_stream);
        let own = (field.name.clone(), renamed.unwrap_or(field.member.to_token_stream()));
        let aliases = field.serde.aliases.iter().map(|it| (it.value(), it.to_token_stream()));
        let this = format!("`{}`", field.rust_name());
        for (key, tokens) in [own].into_iter().chain(aliases) {
            if let Some(other) = owners.insert(key.clone(), this.clone()).filter(|it| *it != this) {
                report!(errors, tokens, "{this} and {other} are both written `{key}`: rename one");
            }
        }
    }
}

fn constraint_key<'f>(field: &'f Field<'_>) -> Option<&'f Ident> {
    field.options.constraints.first_key().or(field.choices.key())
}

/// The key of one of the field's checks, if it has any.
fn check_key<'f>(field: &'f Field<'_>) -> Option<&'f Ident> {
    let evidence = field.evidence.as_ref().map(|evidence| &evidence.name);
    constraint_key(field).or(evidence).or(field.options.required.key())
}

fn presence(field: &Field<'_>, errors: &Errors) {
    let (name, options) = (field.rust_name(), &field.options);
    if field.slot.is_none() {
        if let Some(key) = check_key(field).or(options.normalize.key()) {
            report!(
                errors,
                key,
                "`{key}` would never apply, since `{name}` is skipped: remove one of the two"
            );
        }
    } else if let (Some(key), Some(_)) = (options.required.key(), &field.serde.default) {
        report!(
            errors,
            key,
            "`{name}` is `required` and has a `default`, which would never be used: keep one"
        );
    }
}

fn flattened(field: &Field<'_>, errors: &Errors) {
    let Some(flatten) = field.serde.flatten.key() else { return };
    let other = check_key(field).or(field.options.foreign.key()).or(field.serde.default.key());
    match (&field.member, other) {
        (Member::Unnamed(_), _) => report!(
            errors,
            flatten,
            "`flatten` does not suit a tuple, which has no keys to merge with: name the fields"
        ),
        (Member::Named(name), Some(key)) => report!(
            errors,
            key,
            "`{key}` cannot apply to `{name}`, which is flattened: \
             put it on that struct's own fields"
        ),
        (Member::Named(_), None) => {}
    }
}

/// A foreign value is checked as JSON, which a default never was and a normalised value no longer is.
fn foreign(field: &Field<'_>, errors: &Errors) {
    let Some(key) = constraint_key(field).filter(|_| field.is_foreign()) else { return };
    let may_default = match field.default {
        Some(Fallback::Own(DefaultValue::Trait)) if field.spelt_option().is_some() => false,
        _ => field.default.is_some() && field.slot.is_some() && field.options.required.is_none(),
    };
    let value = match (may_default, &field.options.normalize) {
        (true, _) => "the default",
        (_, Some(_)) => "the normalised value",
        _ => return,
    };
    report!(
        errors,
        key,
        "`{key}` cannot be checked on {value} of `{}`, since a `#[contract(serde)]` field is \
         checked as the model wrote it: use an `#[invariant]`",
        field.rust_name()
    );
}

fn choices(field: &Field<'_>, errors: &Errors) {
    let Some(Choices::Fixed(values)) = field.choices.value() else { return };
    let mut seen = HashMap::new();
    for literal in values {
        let value = literal.value();
        if let Some(earlier) = seen.insert(value.to_lowercase(), value.clone()) {
            report!(errors, literal, "`{value}` repeats `{earlier}`, letter case aside: keep one");
        }
    }
}

fn evidence(field: &Field<'_>, owner: &Ident, contents: &Contents<'_>, errors: &Errors) {
    for (key, member) in field.evidence.iter().flat_map(|evidence| evidence.others()) {
        let cause = match contents.field(member) {
            None => no_such_field(member, owner, contents),
            Some(other) if other.index == field.index => {
                "the field that it is on: name another, or write a bare `#[evidence]`".into()
            }
            Some(other) if other.slot.is_none() => {
                "which is skipped: name a field that the model writes".into()
            }
            Some(_) => continue,
        };
        report!(errors, member, "`{key}` names `{}`, {cause}", member_name(member));
    }
}
