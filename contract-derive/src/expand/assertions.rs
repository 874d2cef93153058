//! The checks that depend on a field's type, as const assertions that point at the attribute.

use super::{fields_const, option, shape::type_name};
use crate::attr::{Constraints, Keyed};
use crate::model::{Contents, Contract, Field, Style, Variant};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

/// Items that `cargo check` evaluates, and statements for a generic type, whose parameters are known
/// only once it is built.
pub fn assertions(contract: &Contract<'_>) -> (TokenStream, TokenStream) {
    let name = &contract.input.ident;
    let owner = if contract.is_generic() { quote!(Self) } else { quote!(#name) };
    let mut all = Assertions(Vec::new());
    for (index, (variant, contents)) in contract.contents().into_iter().enumerate() {
        let fields = fields_const(index);
        all.contents(contract, variant, contents, &quote!(#owner::#fields));
    }
    for Keyed { key, value: dialect } in &contract.options.fits {
        let dialect = Ident::new(dialect, Span::call_site());
        all.0.push(quote_spanned!(at(key)=> __c::assert_fits(<#name as __c::Contract>::SHAPE, __c::Dialect::#dialect)));
    }
    let all = all.0;
    if contract.is_generic() {
        (quote!(), quote!(#(const { #all };)*))
    } else {
        (quote!(#(const _: () = #all;)*), quote!())
    }
}

fn at(tokens: &impl Spanned) -> Span {
    Span::call_site().located_at(tokens.span())
}

struct Assertions(Vec<TokenStream>);

impl Assertions {
    fn require(&mut self, tokens: &impl Spanned, condition: &TokenStream, message: &str) {
        self.0.push(quote_spanned!(at(tokens)=> __c::assert!(#condition, "{}", #message)));
    }

    fn contents(
        &mut self,
        contract: &Contract<'_>,
        variant: Option<&Variant<'_>>,
        contents: &Contents<'_>,
        fields: &TokenStream,
    ) {
        let tag = variant.and_then(|variant| contract.internal_tag(variant));
        let shares_tag = tag.is_some() && contents.style == Style::Newtype;
        let mut last_merged = None;
        for (slot, field) in contents.read() {
            let (data, subject) = (quote!(#fields.list[#slot]), subject(field));
            if field.is_flattened() || shares_tag {
                let message = match variant.filter(|_| shares_tag) {
                    Some(variant) => format!(
                        "`{}` must hold a derived struct, to give the tag a place among its keys: add `content = \"..\"` to the enum, or name the field",
                        variant.ident
                    ),
                    None => format!(
                        "`flatten` does not suit {subject}, which is no derived struct with named fields: give it a key of its own"
                    ),
                };
                self.require(&field.syntax.ty, &quote!(#data.shape.is_record()), &message);
                last_merged = Some(field);
            }
            if type_name(&field.syntax.ty).contains("Map") {
                let message = format!(
                    "{subject} has keys that JSON cannot hold: use strings, integers or an enum of bare names"
                );
                self.require(&field.syntax.ty, &quote!(#data.shape.has_plain_keys()), &message);
            }
            self.constraints(&field.options.constraints, &data, &subject, 0);
            if let Some(choices) = &field.choices {
                let message = format!(
                    "`#[enum_closed(..)]` does not suit {subject}, which is no string: on an enum, write `#[enum_closed]` above the enum itself"
                );
                self.require(&choices.key, &quote!(#data.shape.suits(__c::Ask::String, #data.shape.is_list() as __c::usize)), &message);
            }
            self.evidence(field, contents, fields);
        }
        if let Some(field) = last_merged {
            let (owner, tag) = (
                variant.map_or(&contract.input.ident, |variant| variant.ident).to_string(),
                option(tag),
            );
            self.0.push(
                quote_spanned!(at(&field.syntax.ty)=> #fields.assert_distinct_keys(#owner, #tag)),
            );
        }
    }

    fn constraints(
        &mut self,
        constraints: &Constraints,
        field: &TokenStream,
        subject: &str,
        depth: usize,
    ) {
        let suits = |ask: &str| {
            let ask = Ident::new(ask, Span::call_site());
            quote!(#field.shape.suits(__c::Ask::#ask, #depth))
        };
        let own = quote!(#field.constraints.at_depth(#depth));
        let (whom, is) = if depth == 0 {
            (subject.to_owned(), "is")
        } else {
            (format!("the items of {subject}"), "are")
        };
        let mut ask = |key: Option<&Ident>, ask: &str, cause: &str| {
            let Some(key) = key else { return };
            self.require(
                key,
                &suits(ask),
                &format!("`{key}` does not suit {whom}, which {is} {cause}"),
            );
        };
        let (min, max) = (
            constraints.min.as_ref().map(|it| &it.key),
            constraints.max.as_ref().map(|it| &it.key),
        );
        let step = constraints.multiple_of.as_ref().map(|it| &it.key);
        let len = constraints.len.as_ref().map(|it| &it.key);
        let text = constraints
            .pattern
            .as_ref()
            .map(|it| &it.key)
            .or(constraints.format.as_ref().map(|it| &it.key));
        ask(
            min.or(max).or(step),
            "Number",
            "no number: use `len` for a length, `each(..)` for the items of a list, or an `#[invariant]`",
        );
        ask(
            len,
            "Length",
            "no string, list or map: use `range` for a number, or an `#[invariant]`",
        );
        ask(
            text,
            "Text",
            "no string: use `each(..)` for the items of a list, or an `#[invariant]`",
        );
        ask(constraints.unique.as_ref().map(|it| &it.key), "List", "no list: remove it");
        ask(
            constraints.each.as_ref().map(|it| &it.key),
            "Collection",
            "no list or map: write the constraints without it",
        );
        if let Some(key) = min.or(max).or(step) {
            let is_number = suits("Number");
            let message =
                format!("`{key}` has a bound that is no value of {whom}: use a bound of that type");
            self.require(
                key,
                &quote!(!#is_number || #own.bounds_suit(#field.shape, #depth)),
                &message,
            );
        }
        if let Some(key) = min.and(max).or(len) {
            self.require(
                key,
                &quote!(#own.leave_room()),
                &format!(
                    "`{key}` is empty, so no value of {whom} could pass: put the lower end first"
                ),
            );
        }
        if let Some(key) = step {
            self.require(
                key,
                &quote!(#own.step_is_positive()),
                &format!("`{key}` on {whom} is not above zero: give a positive step"),
            );
        }
        if let Some(each) = &constraints.each {
            let first = self.0.len();
            self.constraints(&each.value, field, subject, depth + 1);
            let is_collection = suits("Collection");
            self.0[first..]
                .iter_mut()
                .for_each(|assertion| *assertion = quote!(if #is_collection { #assertion }));
        }
    }

    fn evidence(&mut self, field: &Field<'_>, contents: &Contents<'_>, fields: &TokenStream) {
        let Some(evidence) = &field.evidence else { return };
        let shape = |field: &Field<'_>| {
            let slot = field.slot;
            quote!(#fields.list[#slot].shape)
        };
        let unfindable = "which cannot be found in text: only strings, numbers and dates can. For a judgement, use `Supported<T>` or `supports(..)`";
        let (own, this) = (shape(field), subject(field));
        match evidence.backs_others() {
            true => self.require(
                &evidence.name,
                &quote!(#own.is_quote()),
                &format!(
                    "{this} is the quote for other fields, but is no string: make it a `String`"
                ),
            ),
            false => self.require(
                &evidence.name,
                &quote!(#own.is_findable()),
                &format!("`#[evidence]` does not suit {this}, {unfindable}"),
            ),
        }
        for (key, member) in evidence.others() {
            let Some(other) = contents.field(member) else { continue };
            let (shape, that) = (shape(other), subject(other));
            match key {
                "states" => self.require(member, &quote!(#shape.is_findable()), &format!("`states` does not suit {that}, {unfindable}")),
                "source" => self.require(member, &quote!(#shape.is_name()), &format!("`source` does not suit {that}, which cannot hold an id: make it a string or an integer")),
                _ => {}
            }
        }
    }
}

fn subject(field: &Field<'_>) -> String {
    format!("`{}: {}`", field.rust_name(), type_name(&field.syntax.ty))
}
