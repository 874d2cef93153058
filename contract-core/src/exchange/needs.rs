//! What a contract needs of its grounds, known before any request is paid for.

use std::iter::successors;

use crate::Grounds;
use crate::shape::{Choices, Field, Rule, Shape};
use crate::verdict::Lack;

/// The first source, list or value that some check would lack.
pub(super) fn first_lack(shape: &Shape, grounds: &Grounds) -> Option<Lack> {
    shape.definitions().into_iter().find_map(|definition| {
        let of_fields = definition
            .fields()
            .find_map(|field| source(field, grounds).or_else(|| list(field, grounds)));
        of_fields.or_else(|| definition.all_rules().find_map(|rule| value(rule, grounds)))
    })
}

fn source(field: &Field, grounds: &Grounds) -> Option<Lack> {
    let must_be_named = field.evidence?.source.is_some();
    let mut usable =
        grounds.documents().iter().filter(|document| !must_be_named || document.id.is_some());
    let lack = if must_be_named { Lack::NamedSource } else { Lack::Source };
    usable.all(|document| document.source.is_blank()).then_some(lack)
}

fn list(field: &Field, grounds: &Grounds) -> Option<Lack> {
    successors(Some(field.constraints), |outer| outer.each).find_map(
        |constraints| match constraints.choices? {
            Choices::From(name) if grounds.list(name).is_none() => Some(Lack::List(name)),
            _ => None,
        },
    )
}

fn value(rule: &'static Rule, grounds: &Grounds) -> Option<Lack> {
    let need = rule.needs.iter().find(|need| grounds.value_by_id((need.type_id)()).is_none())?;
    grounds
        .waivers()
        .iter()
        .all(|waiver| waiver != rule.id)
        .then_some(Lack::Value { rule, name: need.name })
}
