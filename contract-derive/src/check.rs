//! Mistakes that show only across attributes. Those that depend on a field's type are left to const
//! assertions, in `expand::assertions`.

use crate::attr::{self, Choices, Invariant};
use crate::errors::{Errors, suggestion};
use crate::model::{Body, Contents, Contract, Field, Style, Variant, member_name};
use quote::ToTokens;
use std::collections::HashMap;
use syn::{Attribute, Data, Member, Meta};

pub fn check(contract: &Contract<'_>, errors: &Errors) {
    generics(contract, errors);
    type_attributes(contract, errors);
    rule_ids(contract, errors);
    match &contract.body {
        Body::Struct(_) => {}
        Body::Enum(variants) => enum_variants(contract, variants, errors),
        Body::Converted(_) => converted(contract, errors),
    }
    for (variant, contents) in contract.contents() {
        keys(contents, variant.and_then(|variant| contract.internal_tag(variant)), errors);
        let owner = variant.map_or(&contract.input.ident, |variant| variant.ident).to_string();
        for member in contents.rules.iter().flat_map(|rule| &rule.code.unknown) {
            no_such_field(
                &format!("the rule names `self.{}`", member_name(member)),
                member,
                &owner,
                contents,
                errors,
            );
        }
        for field in &contents.fields {
            field_attributes(field, errors);
            evidence(field, &owner, contents, errors);
        }
    }
}

fn generics(contract: &Contract<'_>, errors: &Errors) {
    let name = &contract.input.ident;
    if let Some(parameter) = contract.input.generics.lifetimes().next() {
        let lifetime = &parameter.lifetime;
        errors.at(lifetime, format!("`{name}` borrows for `{lifetime}`, but a contract owns its data: use `String` for `&str`"));
    } else if let Some(dialect) = contract.options.fits.first().filter(|_| contract.is_generic()) {
        let message = format!(
            "`fits` cannot be proven for `{name}`, which is generic: put it on a type that holds a `{name}<..>`"
        );
        errors.at(&dialect.key, message);
    }
}

fn type_attributes(contract: &Contract<'_>, errors: &Errors) {
    let (name, serde) = (&contract.input.ident, &contract.serde);
    let is_enum = matches!(contract.input.data, Data::Enum(_));
    misplaced(&contract.input.attrs, "evidence", "a field", errors);
    let for_enums =
        [serde.tag.as_ref().map(|it| &it.key), serde.untagged.as_ref().map(|it| &it.key)];
    if let Some(key) = for_enums.into_iter().flatten().next().filter(|_| !is_enum) {
        errors.at(key, format!("`#[serde({key})]` cannot be honoured on the struct `{name}`: make it an enum, or give it a field for the tag"));
    }
    match (&serde.tag, &serde.content, &serde.untagged) {
        (None, Some(content), _) => {
            errors.at(&content.key, "`content` needs a `tag` beside it: add `tag = \"..\"`")
        }
        (Some(_), _, Some(untagged)) => {
            errors.at(&untagged.key, "`untagged` and `tag` contradict each other: keep one")
        }
        (Some(tag), Some(content), _) if tag.value.value() == content.value.value() => {
            errors.at(
                &content.value,
                format!("`{}` is both the tag and the content: rename one", tag.value.value()),
            );
        }
        _ => {}
    }
    if let Some(default) = serde.default.as_ref().filter(|_| is_enum) {
        errors.at(&default.key, format!("`default` cannot be honoured on the enum `{name}`: put it on the field that holds one"));
    }
    let has_one_field =
        matches!(&contract.body, Body::Struct(contents) if contents.read().count() == 1);
    if let Some(transparent) = serde.transparent.as_ref().filter(|_| !has_one_field) {
        errors.at(&transparent.key, format!("`transparent` needs `{name}` to be a struct with exactly one field that is not skipped"));
    }
    match contract.closed {
        Some(attr) if !matches!(contract.body, Body::Enum(_)) => {
            errors.at(attr, format!("`#[enum_closed]` does not suit `{name}`, which is not read as an enum: put `#[enum_closed(\"a\", \"b\")]` on a string field"));
        }
        Some(attr) if !matches!(attr.meta, Meta::Path(_)) => {
            errors.at(
                attr,
                format!(
                    "`#[enum_closed]` on the enum `{name}` takes no list: its variants are the list"
                ),
            );
        }
        Some(attr) if serde.tag.is_some() || serde.untagged.is_some() => {
            errors.at(attr, format!("`#[enum_closed]` promises bare names, but `{name}` is tagged or untagged: remove one of the two"));
        }
        _ => {}
    }
}

fn misplaced(attrs: &[Attribute], name: &str, home: &str, errors: &Errors) {
    attr::named(attrs, name).for_each(|attr| {
        errors.at(attr, format!("`#[{name}]` has no meaning here: put it on {home}"))
    });
}

/// A converted type's own fields are never read, so a check on one would never run.
fn converted(contract: &Contract<'_>, errors: &Errors) {
    let inner: Vec<&Vec<Attribute>> = match &contract.input.data {
        Data::Struct(data) => data.fields.iter().map(|field| &field.attrs).collect(),
        Data::Enum(data) => data
            .variants
            .iter()
            .flat_map(|it| it.fields.iter().map(|field| &field.attrs).chain([&it.attrs]))
            .collect(),
        Data::Union(_) => Vec::new(),
    };
    let home = format!("the type that `{}` is converted from", contract.input.ident);
    for name in ["contract", "invariant", "evidence", "enum_closed"] {
        inner.iter().for_each(|attrs| misplaced(attrs, name, &home, errors));
    }
}

fn enum_variants(contract: &Contract<'_>, variants: &[Variant<'_>], errors: &Errors) {
    let name = &contract.input.ident;
    if let Data::Enum(data) = &contract.input.data {
        if variants.is_empty() {
            errors.at(
                name,
                format!(
                    "`{name}` has no variant that can be read, so no reply could pass: add one"
                ),
            );
        }
        for attrs in data.variants.iter().map(|variant| &variant.attrs) {
            misplaced(attrs, "evidence", "a field", errors);
            misplaced(attrs, "enum_closed", "the enum, or on a string field", errors);
        }
    }
    for member in contract
        .rules
        .iter()
        .flat_map(|rule| rule.rewrite(Some(&|_| None)).unknown.into_iter().take(1))
    {
        let field = member_name(&member);
        errors.at(&member, format!("the rule names `self.{field}`, but the enum `{name}` has no fields: put the rule on a variant, or match on `self`"));
    }
    let mut names = HashMap::new();
    for (position, variant) in variants.iter().enumerate() {
        variant_attributes(contract, variant, errors);
        if !variant.untagged && variants[..position].iter().any(|earlier| earlier.untagged) {
            errors.at(
                variant.ident,
                format!(
                    "`{}` is tagged but follows an untagged variant: move it up",
                    variant.ident
                ),
            );
        }
        let aliases =
            variant.serde.aliases.iter().map(|alias| (alias.value(), alias.to_token_stream()));
        for (wire, tokens) in
            [(variant.name.clone(), variant.ident.to_token_stream())].into_iter().chain(aliases)
        {
            let key = if contract.closed.is_some() { wire.to_lowercase() } else { wire.clone() };
            match names.insert(key, (variant.ident, wire.clone())).filter(|(other, _)| *other != variant.ident && !variant.untagged) {
                Some((other, same)) if same == wire => {
                    errors.at(tokens, format!("`{}` and `{other}` are both written `{wire}`: rename one", variant.ident));
                }
                Some((_, like)) => errors.at(tokens, format!("`{wire}` and `{like}` differ only in case, which `#[enum_closed]` forbids: rename one")),
                None => {}
            }
        }
    }
}

fn variant_attributes(contract: &Contract<'_>, variant: &Variant<'_>, errors: &Errors) {
    let (name, style) = (variant.ident, variant.contents.style);
    if let (Some(otherwise), None) = (&variant.options.otherwise, &variant.options.abstain) {
        errors.at(&otherwise.key, format!("`else` on `{name}` says where an abstention goes: write `#[contract(abstain, else = ..)]`"));
    }
    if style == Style::Tuple && contract.internal_tag(variant).is_some() {
        errors.at(name, format!("`{name}` is a tuple, which has no place for the tag: name its fields, or add `content = \"..\"`"));
    }
    if contract.closed.is_some() {
        let catch_all = variant.serde.other.as_ref().or(variant.serde.untagged.as_ref());
        if style != Style::Unit {
            errors.at(name, format!("`{name}` holds data, but `#[enum_closed]` promises bare names: remove one of the two"));
        } else if let Some(catch_all) = catch_all {
            errors.at(&catch_all.key, format!("`{name}` is a catch-all, which `#[enum_closed]` forbids: use `#[contract(abstain)]` for an honest \"I don't know\""));
        }
    } else if let Some(other) =
        variant.serde.other.as_ref().filter(|_| style != Style::Unit || variant.untagged)
    {
        errors.at(
            &other.key,
            format!("`other` needs `{name}` to be a tagged variant that holds nothing"),
        );
    }
}

fn keys(contents: &Contents<'_>, tag: Option<String>, errors: &Errors) {
    let mut owners: HashMap<_, _> =
        tag.map(|tag| (tag, "the enum's tag".to_owned())).into_iter().collect();
    for (_, field) in
        contents.read().filter(|(_, field)| contents.style == Style::Named && !field.is_flattened())
    {
        let own = field
            .serde
            .rename
            .as_ref()
            .map_or(field.member.to_token_stream(), |name| name.value.to_token_stream());
        let aliases =
            field.serde.aliases.iter().map(|alias| (alias.value(), alias.to_token_stream()));
        let this = format!("`{}`", field.rust_name());
        for (key, tokens) in [(field.name.clone(), own)].into_iter().chain(aliases) {
            if let Some(other) =
                owners.insert(key.clone(), this.clone()).filter(|other| *other != this)
            {
                errors
                    .at(tokens, format!("{this} and {other} are both written `{key}`: rename one"));
            }
        }
    }
}

fn field_attributes(field: &Field<'_>, errors: &Errors) {
    let (name, options) = (field.rust_name(), &field.options);
    let constraint = options.constraints.first_key().or(field.choices.as_ref().map(|it| &it.key));
    let check = constraint
        .or(field.evidence.as_ref().map(|it| &it.name))
        .or(options.required.as_ref().map(|it| &it.key));
    if let Some(key) =
        check.or(options.normalize.as_ref().map(|it| &it.key)).filter(|_| field.slot.is_none())
    {
        errors.at(
            key,
            format!("`{key}` would never apply, since `{name}` is skipped: remove one of the two"),
        );
    }
    if let Some(flatten) = &field.serde.flatten {
        let other = check.or(options.foreign.as_ref().map(|it| &it.key)).or(field
            .serde
            .default
            .as_ref()
            .map(|it| &it.key));
        if let Member::Unnamed(_) = field.member {
            errors.at(
                &flatten.key,
                "`flatten` needs a named field: a tuple has no keys to merge with",
            );
        } else if let Some(key) = other {
            errors.at(key, format!("`{key}` cannot apply to `{name}`, which is flattened: put it on that struct's own fields"));
        }
    }
    if let (Some(required), Some(_)) = (&options.required, &field.serde.default) {
        errors.at(
            &required.key,
            format!(
                "`{name}` is `required` and has a `default`, which would never be used: keep one"
            ),
        );
    }
    if let Some(Choices::Fixed(values)) = field.choices.as_ref().map(|it| &it.value) {
        let mut seen = HashMap::new();
        for value in values {
            if let Some(earlier) = seen.insert(value.value().to_lowercase(), value.value()) {
                errors.at(
                    value,
                    format!("`{}` repeats `{earlier}`, letter case aside: keep one", value.value()),
                );
            }
        }
    }
}

fn evidence(field: &Field<'_>, owner: &str, contents: &Contents<'_>, errors: &Errors) {
    for (key, member) in field.evidence.iter().flat_map(|evidence| evidence.others()) {
        let subject = format!("`{key}` names `{}`", member_name(member));
        match contents.field(member) {
            None => no_such_field(&subject, member, owner, contents, errors),
            Some(other) if other.index == field.index => {
                errors.at(member, format!("{subject}, the field that it is on: name another"))
            }
            Some(other) if other.slot.is_none() => errors.at(
                member,
                format!("{subject}, which is skipped: name a field that the model writes"),
            ),
            Some(_) => {}
        }
    }
}

fn no_such_field(
    subject: &str,
    member: &Member,
    owner: &str,
    contents: &Contents<'_>,
    errors: &Errors,
) {
    let names: Vec<_> = contents.fields.iter().map(Field::rust_name).collect();
    let hint = suggestion(&member_name(member), &names, "its fields are");
    errors.at(member, format!("{subject}, which is no field of `{owner}`; {hint}"));
}

/// One id may stand for the same sentence in several variants, of which a value has but one.
fn rule_ids(contract: &Contract<'_>, errors: &Errors) {
    let own = contract.rules.iter().map(|rule| (None, rule));
    let inner = contract.contents().into_iter().enumerate().flat_map(|(index, (_, contents))| {
        contents.rules.iter().map(move |rule| (Some(index), &rule.invariant))
    });
    let mut seen = HashMap::<_, (Option<usize>, &Invariant)>::new();
    for (place, rule) in own.chain(inner) {
        let id = rule.id();
        if let Some((other_place, other)) = seen.insert(id.value(), (place, rule))
            && (other_place.is_none()
                || other_place == place
                || other.sentence.value() != rule.sentence.value())
        {
            errors.at(
                &id,
                format!(
                    "two rules have the id `{}`: give one its own, with `id = \"..\"`",
                    id.value()
                ),
            );
        }
    }
}
