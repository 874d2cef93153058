//! The reader: a slot for each field, filled in the order written, then checked, then built.

use super::{constructor, fields_const, located, rules};
use crate::attr::DefaultValue;
use crate::model::{Body, Contents, Contract, Fallback, Field, Style, Variant};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};

pub fn methods(contract: &Contract<'_>, assertions: &TokenStream) -> TokenStream {
    let parameters = quote!(__r: &mut __c::Reader<'_>, __at: &__c::At<'_>);
    let (body, others) = match &contract.body {
        Body::Struct(contents) => {
            let null = (contents.style == Style::Unit).then(|| quote!(__r.unit(__at)?;));
            let read = self::contents(contract, 0, None, contents);
            (quote!(#null #read), absence(contract, contents))
        }
        Body::Enum(variants) => {
            let is_bare =
                |variant: &Variant<'_>| variant.contents.style == Style::Unit && !variant.untagged;
            let is_plain = contract.serde.tag.is_none() && variants.iter().all(is_bare);
            let read = if is_plain { quote!(plain_enum) } else { quote!(any_enum) };
            let inline = is_plain.then(|| quote!(#[inline]));
            let arms = variants.iter().enumerate().map(|(index, variant)| {
                let read = self::contents(contract, index, Some(variant), &variant.contents);
                match variant.contents.style {
                    Style::Unit => quote!(#index => { #read }),
                    _ => quote!(#index => __r.apart(__at, |__r, __at| { #read }),),
                }
            });
            let read_variant = quote! {
                #inline
                fn read_variant(__index: __c::usize, #parameters) -> __c::Option<Self> {
                    match __index { #(#arms)* _ => __c::None }
                }
            };
            (quote!(__r.#read(Self::__CONTRACT_ENUM, __at)), Some(read_variant))
        }
        Body::Converted(source) => {
            let convert =
                quote_spanned!(located(source)=> <Self as __c::TryFrom<#source>>::try_from);
            let place = rules::has_whole(contract)
                .then(|| quote!(let __at = &mut __at.fields(&__c::Fields::UNIT);));
            let finish = finish(contract);
            (
                quote!(let __value = __r.converted(__at, <#source as __c::Contract>::read, #convert)?; #place #finish),
                None,
            )
        }
    };
    quote! {
        fn read(#parameters) -> __c::Option<Self> {
            #assertions
            #body
        }
        #others
    }
}

/// As serde has it, a transparent `Option` may be left out. Not so if there is anything to run on it.
fn absence(contract: &Contract<'_>, contents: &Contents<'_>) -> Option<TokenStream> {
    let (_, field) = contents.read().next()?;
    let is_plain =
        contents.rules.is_empty() && field.options.normalize.is_none() && !field.is_foreign();
    let (inner, member) = (field.as_contract(), &field.member);
    let skipped = contents.fields.iter().filter(|field| field.slot.is_none()).map(|field| {
        let (member, value) = (&field.member, default_value(field));
        quote!(#member: #value)
    });
    contract.serde.transparent.as_ref().filter(|_| is_plain).map(|_| {
        quote! {
            const OPTIONAL: __c::bool = #inner::OPTIONAL;

            #[inline]
            fn absent() -> __c::Option<Self> {
                __c::Some(Self { #member: #inner::absent()?, #(#skipped),* })
            }
        }
    })
}

/// Statements that end in an `Option<Self>`. Whoever calls has read a unit's null, if it has one.
fn contents(
    contract: &Contract<'_>,
    index: usize,
    variant: Option<&Variant<'_>>,
    contents: &Contents<'_>,
) -> TokenStream {
    let fields = fields_const(index);
    let fill = match contents.style {
        Style::Named | Style::Tuple => object(contents, index),
        Style::Unit if contents.rules.is_empty() && !rules::has_whole(contract) => {
            TokenStream::new()
        }
        Style::Unit | Style::Newtype => {
            let reads = contents.read().map(|(_, field)| {
                let (binding, read) = (binding(field), read_field(field, &quote!(__at)));
                quote!(let #binding = #read;)
            });
            quote!(let __at = &mut __at.fields(Self::#fields); #(#reads)*)
        }
    };
    let skipped = contents.fields.iter().filter(|field| field.slot.is_none()).map(|field| {
        let (binding, value) = (field.binding(), default_value(field));
        quote!(let #binding = __c::Some(#value);)
    });
    let checks = rules::on_slots(contents, index);
    let constructor = constructor(variant);
    let (members, bindings): (Vec<_>, Vec<_>) =
        contents.fields.iter().map(|field| (&field.member, field.binding())).unzip();
    let finish = finish(contract);
    quote! {
        #fill
        #(#skipped)*
        #checks
        let __value = #constructor { #(#members: #bindings?),* };
        #finish
    }
}

fn finish(contract: &Contract<'_>) -> TokenStream {
    let whole = rules::has_whole(contract)
        .then(|| quote!(Self::__contract_whole(&__value, __r.checks()?, __at);));
    quote!(#whole __c::Some(__value))
}

fn object(contents: &Contents<'_>, index: usize) -> TokenStream {
    let fields = fields_const(index);
    let words = contents.read().count().div_ceil(64);
    let (mut slots, mut reads, mut flattened, mut defaults) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (slot, field) in contents.read() {
        let (name, contract) = (field.binding(), field.as_contract());
        let read = read_field(field, &quote!(__object.at()));
        let is_optional = field.spelt_option().is_some();
        if field.is_flattened() {
            slots.push(quote!(let mut #name = __c::None;));
            reads.push((slot, field, quote!(#name = __object.flattened(__r, #contract::read);)));
            flattened
                .push(quote!(#name = __object.unless_met(#slot, #name, __r, #contract::read);));
        } else if field.default.is_some() && field.options.required.is_none() {
            let (given, value) = (format_ident!("__given{slot}"), default_value(field));
            let (null_is_a_value, checked) = match field.is_foreign() {
                true => (quote!(#is_optional), quote!(__c::Some(#value))),
                false => (
                    quote!(#contract::OPTIONAL),
                    quote!(#contract::checked_default(#value, __r, __at.select(#slot))),
                ),
            };
            slots.push(quote!(let (mut #name, mut #given) = (__c::None, false);));
            reads.push((
                slot,
                field,
                quote!(if #null_is_a_value || !__r.null() { (#name, #given) = (#read, true) }),
            ));
            defaults.push(quote!(if !#given { #name = #checked; }));
        } else {
            let absent = match field.is_foreign() {
                _ if contents.style == Style::Tuple || field.options.required.is_some() => {
                    quote!(__c::None)
                }
                true if is_optional => quote!(__c::Some(__c::None)),
                true => quote!(__c::None),
                false => quote!(#contract::absent()),
            };
            slots.push(quote!(let mut #name = #absent;));
            reads.push((slot, field, quote!(#name = #read;)));
        }
    }
    let keys = key_loop(contents, &reads);
    quote! {
        let mut __object = __r.object::<#words>(Self::#fields, __at)?;
        #(#slots)*
        #keys
        #(#flattened)*
        let __at = __object.at();
        #(#defaults)*
    }
}

/// Each field's read runs straight on into the next, for as long as the keys come in order.
fn key_loop(contents: &Contents<'_>, reads: &[(usize, &Field<'_>, TokenStream)]) -> TokenStream {
    // A name that JSON escapes is left to the general path.
    let key = |field: &Field<'_>| {
        let is_plain = contents.style == Style::Named
            && !field.is_flattened()
            && !field.name.contains(|c| matches!(c, '"' | '\\' | ..' '));
        is_plain.then(|| Literal::byte_string(format!(",\"{}\":", field.name).as_bytes()))
    };
    let steps = reads.iter().enumerate().map(|(position, (slot, _, read))| {
        let onward = reads.get(position + 1).and_then(|(next, field, _)| {
            let key = key(field)?;
            Some(quote!(if __object.follows(__r, #next, #key) { __slot = #next; }))
        });
        quote!(if __slot == #slot { #read #onward })
    });
    let next = if contents.style == Style::Named { quote!(next) } else { quote!(next_by_itself) };
    let first = match reads.first().and_then(|(_, field, _)| key(field)) {
        Some(key) => quote!(first(__r, #key)),
        None => quote!(next_by_itself(__r)),
    };
    quote! {
        let mut __next = __object.#first;
        while let __c::Some(mut __slot) = __next {
            #(#steps)*
            __next = __object.#next(__r);
        }
    }
}

/// For a slot that is filled once, and changed only if it is normalised.
fn binding(field: &Field<'_>) -> TokenStream {
    let (mutable, name) = (field.options.normalize.as_ref().map(|_| quote!(mut)), field.binding());
    quote!(#mutable #name)
}

fn read_field(field: &Field<'_>, at: &TokenStream) -> TokenStream {
    let (ty, contract) = (&field.syntax.ty, field.as_contract());
    if field.is_foreign() {
        quote!(__r.foreign::<#ty>(#at))
    } else if field.choices.is_some() {
        quote!(__r.with_choices(#at, #contract::read))
    } else {
        quote!(#contract::read(__r, #at))
    }
}

fn default_value(field: &Field<'_>) -> TokenStream {
    let call = |value: &DefaultValue, ty: TokenStream| match value {
        DefaultValue::Trait => quote!(<#ty as __c::Default>::default()),
        DefaultValue::Function(path) => quote!(#path()),
    };
    let (ty, member) = (&field.syntax.ty, &field.member);
    match &field.default {
        Some(Fallback::Own(value)) => call(value, quote!(#ty)),
        Some(Fallback::Whole(value)) => {
            let whole = call(value, quote!(Self));
            quote!(#whole.#member)
        }
        None => call(&DefaultValue::Trait, quote!(#ty)),
    }
}
