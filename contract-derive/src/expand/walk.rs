//! The methods that go through a value that is already built.

use super::{constructor, fields_const, match_on, pattern, rules, shape};
use crate::model::{Body, Contents, Contract, Field, Style, Variant};
use proc_macro2::TokenStream;
use quote::quote;

pub fn methods(contract: &Contract<'_>) -> TokenStream {
    let (node, meets) = node(contract);
    let (visit, count, normalize) = (visit(contract), count(contract), normalize(contract));
    // Inline, so that they are compiled only where they are used.
    quote! {
        #[inline]
        fn node(&self) -> __c::Node<'_> { #node }

        #[inline]
        fn visit(&self, __visitor: &mut dyn __c::Visitor<'_>, __at: &__c::At<'_>) { #visit }

        #[inline]
        fn count(&self, __counter: &mut __c::Counter<'_>, __site: __c::usize) { #count }

        #meets
        #normalize
    }
}

/// The body of `node`, and the method `meets` for a struct whose constraints pass to a field.
fn node(contract: &Contract<'_>) -> (TokenStream, Option<TokenStream>) {
    let contents = match &contract.body {
        Body::Struct(contents) => contents,
        Body::Converted(source) => {
            return (quote!(__c::Node::Opaque(__c::Some(<#source as __c::Contract>::SHAPE))), None);
        }
        Body::Enum(variants) => {
            let arms = variants.iter().enumerate().map(|(index, variant)| {
                let constructor = constructor(Some(variant));
                quote!(#constructor { .. } => #index)
            });
            let index = match_on(
                &quote!(self),
                contract,
                &arms.collect::<Vec<_>>(),
                &quote!(return __c::Node::Opaque(__c::None)),
            );
            return (quote!(__c::Node::Variant(&Self::__CONTRACT_ENUM.variants[#index])), None);
        }
    };
    match shape::carrier(contents) {
        None if contents.style == Style::Unit => (quote!(__c::Node::Null), None),
        None => (quote!(__c::Node::Object), None),
        Some(field) if field.is_foreign() => (quote!(__c::Node::Opaque(__c::None)), None),
        Some(field) => {
            let (inner, member, slot) = (field.as_contract(), &field.member, field.slot);
            let meets = quote! {
                #[inline]
                fn meets(&self, __constraints: &'static __c::Constraints, __cx: &mut __c::Checker<'_>, __at: &__c::At<'_>) {
                    #inner::meets(&self.#member, __constraints, __cx, __at.fields(Self::__CONTRACT_FIELDS_0).select(#slot));
                }
            };
            (quote!(#inner::node(&self.#member)), Some(meets))
        }
    }
}

fn visit(contract: &Contract<'_>) -> TokenStream {
    let whole =
        rules::has_whole(contract).then(|| quote!(Self::__contract_whole(self, __cx, __at);));
    if let Body::Converted(_) = contract.body {
        let contents = quote!(__c::Contents { fields: &__c::Fields::UNIT, values: &[], check: &|__cx, __at| { #whole } });
        return quote!(#contents.visit_converted(__c::Contract::node(self), __visitor, __at));
    }
    let arms = contract.contents().into_iter().enumerate().map(|(index, (variant, contents))| {
        let checked = rules::checked_fields(contents).unwrap_or_default();
        let is_bound = |field: &&Field<'_>| field.slot.is_some() || checked.iter().any(|it| it.index == field.index);
        let (pattern, fields) = (pattern(variant, contents.fields.iter().filter(is_bound)), fields_const(index));
        let values = contents.read().map(|(_, field)| {
            let (erase, binding) = (rules::eraser(field), field.binding());
            quote!(#erase(#binding))
        });
        let check = rules::call_check(contents, index, |binding| quote!(__c::Some(#binding)));
        let check = if check.is_some() || whole.is_some() { quote!(&|__cx, __at| { #check #whole }) } else { quote!(__c::NO_CHECK) };
        let visit = match variant {
            Some(_) => quote!(visit_variant(Self::__CONTRACT_ENUM, #index, __visitor, __at)),
            None => quote!(visit(__visitor, __at)),
        };
        quote!(#pattern => __c::Contents { fields: Self::#fields, values: &[#(#values),*], check: #check }.#visit)
    });
    match_on(
        &quote!(self),
        contract,
        &arms.collect::<Vec<_>>(),
        &quote!(__visitor.node(__at, __c::Node::Opaque(__c::None))),
    )
}

/// The sites of an enum's fields follow one another, from the first variant's to the last's.
fn count(contract: &Contract<'_>) -> TokenStream {
    let mut earlier = 0;
    let arms = contract.contents().into_iter().enumerate().map(|(index, (variant, contents))| {
        let counted = || contents.read().filter(|(_, field)| !field.is_foreign());
        let pattern = pattern(variant, counted().map(|(_, field)| field));
        let first = variant.map_or(quote!(within(__site)), |_| quote!(add(__site, #index)));
        let counts = counted().map(|(slot, field)| {
            let (contract, binding, site) = (field.as_contract(), field.binding(), earlier + slot);
            quote!(#contract::count(#binding, __counter, __first + #site);)
        });
        let counts: Vec<_> = counts.collect();
        earlier += contents.read().count();
        quote!(#pattern => {
            let __first = __counter.#first;
            #(#counts)*
        })
    });
    match_on(&quote!(self), contract, &arms.collect::<Vec<_>>(), &quote!({}))
}

fn normalize(contract: &Contract<'_>) -> Option<TokenStream> {
    let arms = contract
        .contents()
        .into_iter()
        .enumerate()
        .filter_map(|(index, (variant, contents))| normalize_arm(index, variant, contents));
    let arms: Vec<_> = arms.collect();
    let body = match_on(&quote!(self), contract, &arms, &quote!({}));
    (!arms.is_empty()).then(|| {
        quote! {
            #[inline]
            fn normalize(&mut self, __cx: &mut __c::Checker<'_>, __at: &__c::At<'_>) { #body }
        }
    })
}

fn normalize_arm(
    index: usize,
    variant: Option<&Variant<'_>>,
    contents: &Contents<'_>,
) -> Option<TokenStream> {
    let changed = || {
        contents
            .read()
            .filter(|(_, field)| !field.is_foreign() || field.options.normalize.is_some())
    };
    let (pattern, fields) =
        (pattern(variant, changed().map(|(_, field)| field)), fields_const(index));
    let steps = changed().map(|(slot, field)| {
        let (contract, binding) = (field.as_contract(), field.binding());
        let within = (!field.is_foreign()).then(|| quote!(#contract::normalize(#binding, __cx, __at.fields(Self::#fields).select(#slot));));
        let own = rules::normalizer(field, &quote!(#binding));
        quote!(#within #own)
    });
    changed().next().map(|_| quote!(#pattern => { #(#steps)* }))
}
