//! Constraints and invariants, written once: over fields that may each be absent, so that the same
//! function serves a half-read reply and a value built in code.

use super::{fields_const, located, match_on, option, pattern};
use crate::attr::Invariant;
use crate::model::{Body, Contents, Contract, Field, Rule};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

pub fn functions(contract: &Contract<'_>) -> TokenStream {
    let checks = contract
        .contents()
        .into_iter()
        .enumerate()
        .map(|(index, (_, contents))| check_function(contents, index));
    let whole = has_whole(contract).then(|| whole_function(contract));
    quote!(#(#checks)* #whole)
}

/// Whether any rule must wait for the whole value.
pub fn has_whole(contract: &Contract<'_>) -> bool {
    let mut rules = contract.contents().into_iter().flat_map(|(_, contents)| &contents.rules);
    !contract.rules.is_empty() || rules.any(|rule| rule.code.uses_self_whole)
}

/// Evidence, `normalize` and the check, on the reader's slots.
pub fn on_slots(contents: &Contents<'_>, index: usize) -> Option<TokenStream> {
    let is_cited = |field: &Field<'_>| {
        let mut named = contents
            .fields
            .iter()
            .flat_map(|it| &it.evidence)
            .flat_map(|evidence| evidence.others());
        field.evidence.is_some()
            || named.any(|(_, member)| {
                contents.field(member).is_some_and(|other| other.index == field.index)
            })
    };
    let values = contents.read().map(|(_, field)| {
        let (binding, erase) = (field.binding(), eraser(field));
        if is_cited(field) { quote!(#binding.as_ref().map(#erase)) } else { quote!(__c::None) }
    });
    let evidence =
        contents.fields.iter().any(is_cited).then(|| quote!(__cx.evidence(__at, &[#(#values),*]);));
    let normalizers = contents.read().filter_map(|(slot, field)| {
        let (binding, normalize) = (field.binding(), normalizer(field, &quote!(__value))?);
        let contract = field.as_contract();
        let recheck = quote!(#contract::normalized(__value, __cx, __at.select(#slot)););
        let recheck = (!field.is_foreign()).then_some(recheck);
        Some(quote!(if let __c::Some(__value) = &mut #binding { #normalize #recheck }))
    });
    let check = call_check(contents, index, |binding| quote!(#binding.as_ref()));
    let steps = quote!(#evidence #(#normalizers)* #check);
    (!steps.is_empty()).then(|| quote!(let __cx = __r.checks()?; #steps))
}

/// A function from a reference to the field's value to a `&dyn Visit`.
pub fn eraser(field: &Field<'_>) -> TokenStream {
    let contract = field.as_contract();
    if field.is_foreign() { quote!(__c::Opaque::erased) } else { quote!(#contract::erased) }
}

pub fn normalizer(field: &Field<'_>, value: &TokenStream) -> Option<TokenStream> {
    let (path, ty) = (&field.options.normalize.as_ref()?.value, &field.syntax.ty);
    Some(
        quote_spanned!(located(path)=> let __field: &mut #ty = #value; __c::returns_nothing(#path(__field));),
    )
}

/// `argument` turns a field's binding into an `Option` of a reference.
pub fn call_check(
    contents: &Contents<'_>,
    index: usize,
    argument: fn(Ident) -> TokenStream,
) -> Option<TokenStream> {
    let (name, arguments) = (
        check_name(index),
        checked_fields(contents)?.into_iter().map(|field| argument(field.binding())),
    );
    Some(quote!(Self::#name(__cx, __at, #(#arguments),*);))
}

fn check_name(index: usize) -> Ident {
    format_ident!("__contract_check_{index}")
}

/// The fields that the check needs. `None` if there is nothing to check.
pub fn checked_fields<'c, 'a>(contents: &'c Contents<'a>) -> Option<Vec<&'c Field<'a>>> {
    let rules = || contents.rules.iter().filter(|rule| !rule.code.uses_self_whole);
    let is_needed = |field: &&Field<'_>| {
        is_constrained(field) || rules().any(|rule| rule.code.fields.contains(&field.index))
    };
    Some(contents.fields.iter().filter(is_needed).collect::<Vec<_>>())
        .filter(|fields| !fields.is_empty() || rules().count() > 0)
}

/// Those of a foreign field are checked on its JSON, as it is read.
fn is_constrained(field: &Field<'_>) -> bool {
    field.has_constraints() && !field.is_foreign()
}

fn check_function(contents: &Contents<'_>, index: usize) -> Option<TokenStream> {
    let (name, fields) = (check_name(index), fields_const(index));
    let parameters = checked_fields(contents)?.into_iter().map(|field| {
        let (binding, ty) = (field.binding(), &field.syntax.ty);
        quote!(#binding: __c::Option<&#ty>)
    });
    let constraints = contents.read().filter(|(_, field)| is_constrained(field)).map(|(slot, field)| {
        let (binding, contract) = (field.binding(), field.as_contract());
        quote! {
            if let __c::Some(__value) = #binding {
                #contract::meets(__value, const { Self::#fields.list[#slot].constraints }, __cx, __at.select(#slot));
            }
        }
    });
    let rules = contents.rules.iter().enumerate().filter(|(_, rule)| !rule.code.uses_self_whole).map(|(position, rule)| {
        let named = || rule.code.fields.iter().map(|&index| &contents.fields[index]);
        let mask = named().filter_map(|field| field.slot).fold(0_u128, |mask, slot| mask | 1 << slot.min(127));
        let bindings: Vec<_> = named().map(Field::binding).collect();
        let run = run_own(rule, position, contents, index);
        quote!(if let (true, #(__c::Some(#bindings),)*) = (__at.sound(#mask), #(#bindings,)*) { #run })
    });
    Some(quote! {
        #[inline]
        #[allow(clippy::too_many_arguments)]
        fn #name(__cx: &mut __c::Checker<'_>, __at: &mut __c::At<'_>, #(#parameters),*) {
            #(#constraints)*
            #(#rules)*
        }
    })
}

fn whole_function(contract: &Contract<'_>) -> TokenStream {
    let arms =
        contract.contents().into_iter().enumerate().filter_map(|(index, (variant, contents))| {
            let rules =
                || contents.rules.iter().enumerate().filter(|(_, rule)| rule.code.uses_self_whole);
            let is_named = |field: &&Field<'_>| {
                rules().any(|(_, rule)| rule.code.fields.contains(&field.index))
            };
            let pattern = pattern(variant, contents.fields.iter().filter(is_named));
            let runs = rules().map(|(position, rule)| run_own(rule, position, contents, index));
            rules().next().map(|_| quote!(#pattern => { #(#runs)* }))
        });
    let arms: Vec<_> = arms.collect();
    let inner = (!arms.is_empty()).then(|| match_on(&quote!(__self), contract, &arms, &quote!({})));
    let place = if let Body::Enum(_) = contract.body {
        quote!(__at.owning_enum())
    } else {
        quote!(__at.owner())
    };
    let own = contract.rules.iter().enumerate().map(|(position, rule)| {
        run(rule, &rule.rewrite(None).tokens, &quote!(Self::__CONTRACT.rules[#position]), &place)
    });
    quote! {
        fn __contract_whole(__self: &Self, __cx: &mut __c::Checker<'_>, __at: &mut __c::At<'_>) {
            if __at.sound(!0) {
                #inner
                #(#own)*
            }
        }
    }
}

fn run_own(rule: &Rule, position: usize, contents: &Contents<'_>, index: usize) -> TokenStream {
    let fields = fields_const(index);
    let slot = option(rule.on.and_then(|index| contents.fields[index].slot));
    run(
        &rule.invariant,
        &rule.code.tokens,
        &quote!(Self::#fields.rules[#position]),
        &quote!(__at.field_or_owner(#slot)),
    )
}

fn run(
    rule: &Invariant,
    expr: &TokenStream,
    data: &TokenStream,
    place: &TokenStream,
) -> TokenStream {
    // In a closure, so that a `return` or `?` in the expression cannot skip the checks after it.
    let judged = quote_spanned!(located(&rule.expr)=> __c::judge(|| #expr));
    let run = quote!(__cx.rule(#judged, &#data, #place););
    if rule.with.is_empty() {
        return run;
    }
    let names = rule.with.iter().map(|(name, _)| name);
    let values = rule
        .with
        .iter()
        .enumerate()
        .map(|(need, (_, ty))| quote!(__cx.ground::<#ty>(&#data, #need, #place)));
    quote!(if let (#(__c::Some(#names),)*) = (#(#values,)*) { #run })
}
