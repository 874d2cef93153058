//! The fields that rules name, and their ids.

use super::no_such_field;
use crate::attr::Invariant;
use crate::errors::{Errors, report};
use crate::model::{Body, Contract, member_name};
use std::collections::HashMap;

pub fn check(contract: &Contract<'_>, errors: &Errors) {
    if let Body::Enum(_) = contract.body {
        contract.rules.iter().for_each(|rule| on_enum(contract, rule, errors));
    }
    for (variant, contents) in contract.contents() {
        for member in contents.rules.iter().flat_map(|rule| &rule.code.unknown) {
            let cause = no_such_field(member, contract.owner(variant), contents);
            report!(errors, member, "the rule names `self.{}`, {cause}", member_name(member));
        }
    }
    ids(contract, errors);
}

fn on_enum(contract: &Contract<'_>, rule: &Invariant, errors: &Errors) {
    if let Some(member) = rule.rewrite(Some(&|_| None)).unknown.first() {
        report!(
            errors,
            member,
            "the rule names `self.{}`, but the enum `{}` has no fields: \
             put the rule on a variant, or match on `self`",
            member_name(member),
            contract.input.ident
        );
    }
}

/// One id may stand for the same sentence in several variants, of which a value has but one.
fn ids(contract: &Contract<'_>, errors: &Errors) {
    let own = contract.rules.iter().map(|rule| (None, rule));
    let inner = contract.contents().into_iter().enumerate().flat_map(|(index, (_, contents))| {
        contents.rules.iter().map(move |rule| (Some(index), &rule.invariant))
    });
    let mut seen = HashMap::<_, (Option<usize>, &Invariant)>::new();
    for (place, rule) in own.chain(inner) {
        let literal = rule.id();
        let id = literal.value();
        if let Some((other_place, other)) = seen.insert(id.clone(), (place, rule))
            && (other_place.is_none()
                || other_place == place
                || other.sentence.value() != rule.sentence.value())
        {
            report!(
                errors,
                literal,
                "two rules have the id `{id}`: give one its own, with `id = \"..\"`"
            );
        }
    }
}
