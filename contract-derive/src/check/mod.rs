//! Mistakes that show only across attributes. Those that depend on a field's type are left to const
//! assertions, in `expand::assertions`.

mod fields;
mod rules;
mod types;
mod variants;

use crate::attr;
use crate::errors::{Errors, report, suggestion};
use crate::model::{Body, Contents, Contract, Field, member_name};
use syn::{Attribute, Ident, Member};

pub fn check(contract: &Contract<'_>, errors: &Errors) {
    types::check(contract, errors);
    if let Body::Enum(list) = &contract.body {
        variants::check(contract, list, errors);
    }
    for (variant, contents) in contract.contents() {
        let tag = variant.and_then(|variant| contract.internal_tag(variant));
        fields::check(contract.owner(variant), contents, tag, errors);
    }
    rules::check(contract, errors);
}

/// Refuses each attribute that would put a check on a value.
fn refuse_checks<'a>(attrs: impl IntoIterator<Item = &'a Attribute>, cause: &str, errors: &Errors) {
    for attr in attrs {
        for name in ["contract", "invariant", "evidence", "enum_closed"] {
            refuse(std::slice::from_ref(attr), name, cause, errors);
        }
    }
}

fn refuse(attrs: &[Attribute], name: &str, cause: &str, errors: &Errors) {
    attr::named(attrs, name).for_each(|attr| report!(errors, attr, "`#[{name}]` {cause}"));
}

fn no_such_field(member: &Member, owner: &Ident, contents: &Contents<'_>) -> String {
    let names: Vec<_> = contents.fields.iter().map(Field::rust_name).collect();
    let hint = suggestion(&member_name(member), &names, "its fields are");
    format!("which is no field of `{owner}`; {hint}")
}
