//! From a checked contract to data and calls. Nothing here can fail.
//!
//! All is wrapped in an anonymous const in which `__c` names the runtime, so that no name of the
//! user's is relied on. A field's type is only ever used as `<Type as Contract>::item`, so that a
//! type which is no contract gives one error.

mod assertions;
mod bounds;
mod constraints;
mod read;
mod rules;
mod shape;
mod walk;

use crate::attr::Action;
use crate::model::{Body, Contract, Field, Variant};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;

pub fn contract(contract: &Contract<'_>) -> TokenStream {
    let name = &contract.input.ident;
    let generics = bounds::with_bounds(contract);
    let (impl_generics, type_generics, where_clause) = generics.split_for_impl();
    let consts = shape::consts(contract);
    let (shape, shape_static) = shape::shape(contract);
    let rules = rules::functions(contract);
    let (free_assertions, generic_assertions) = assertions::assertions(contract);
    let read = read::methods(contract, &generic_assertions);
    let walk = walk::methods(contract);
    wrap(
        contract,
        &quote! {
            #shape_static

            impl #impl_generics #name #type_generics #where_clause {
                #consts
                #rules
            }

            #[automatically_derived]
            impl #impl_generics __c::Contract for #name #type_generics #where_clause {
                const SHAPE: &'static __c::Shape = #shape;
                #read
                #walk
            }

            #free_assertions
        },
    )
}

/// The errors, and enough of a contract that they cause no others. They stand in for the shape, so
/// that the compiler evaluates no assertion that depends on it.
pub fn stub(contract: &Contract<'_>, errors: &TokenStream) -> TokenStream {
    let name = &contract.input.ident;
    let (impl_generics, type_generics, where_clause) = contract.input.generics.split_for_impl();
    let stub = quote! {
        impl #impl_generics __c::Contract for #name #type_generics #where_clause {
            const SHAPE: &'static __c::Shape = { #errors };

            fn read(_: &mut __c::Reader<'_>, _: &__c::At<'_>) -> __c::Option<Self> {
                __c::None
            }

            fn node(&self) -> __c::Node<'_> {
                __c::Node::Null
            }
        }
    };
    wrap(contract, &stub)
}

fn wrap(contract: &Contract<'_>, items: &TokenStream) -> TokenStream {
    let path = contract
        .options
        .crate_path
        .as_ref()
        .map_or(quote!(::llm_contract), |path| path.value.to_token_stream());
    let values = values(contract);
    // Only where it is needed, since it would collide with a `forbid`.
    let allow = contract.is_deprecated_anywhere().then(|| quote!(#[allow(deprecated)]));
    quote! {
        #allow
        const _: () = {
            use #path::__private as __c;
            #items
            #values
        };
    }
}

/// What `#[enum_closed]` gives an enum.
fn values(contract: &Contract<'_>) -> Option<TokenStream> {
    let (Some(_), Body::Enum(variants)) = (contract.closed, &contract.body) else { return None };
    let (name, visibility) = (&contract.input.ident, &contract.input.vis);
    let (impl_generics, type_generics, where_clause) = contract.input.generics.split_for_impl();
    let names = variants.iter().map(|variant| &variant.name);
    Some(quote! {
        impl #impl_generics #name #type_generics #where_clause {
            /// The name of each variant as a model writes it, in the order declared.
            #visibility const VALUES: &'static [&'static __c::str] = &[#(#names),*];
        }
    })
}

/// The const that describes the struct's fields, or those of the variant with this index.
fn fields_const(index: usize) -> Ident {
    format_ident!("__CONTRACT_FIELDS_{index}")
}

/// The path that builds or matches the struct or the variant.
fn constructor(variant: Option<&Variant<'_>>) -> TokenStream {
    let name = variant.map(|variant| variant.ident).into_iter();
    quote!(Self #(::#name)*)
}

/// A pattern that binds these fields.
fn pattern<'a>(
    variant: Option<&Variant<'_>>,
    fields: impl Iterator<Item = &'a Field<'a>>,
) -> TokenStream {
    let constructor = constructor(variant);
    let (members, bindings): (Vec<_>, Vec<_>) =
        fields.map(|field| (&field.member, field.binding())).unzip();
    quote!(#constructor { #(#members: #bindings,)* .. })
}

/// A `match` on a value of the contract, with an arm for any variant that the others leave out.
fn match_on(
    value: &TokenStream,
    contract: &Contract<'_>,
    arms: &[TokenStream],
    otherwise: &TokenStream,
) -> TokenStream {
    let declared =
        if let syn::Data::Enum(data) = &contract.input.data { data.variants.len() } else { 1 };
    let rest = (arms.len() < declared).then(|| quote!(_ => #otherwise));
    quote!(match #value { #(#arms,)* #rest })
}

impl Field<'_> {
    fn binding(&self) -> Ident {
        format_ident!("__f{}", self.index)
    }

    fn as_contract(&self) -> TokenStream {
        let ty = &self.syntax.ty;
        quote!(<#ty as __c::Contract>)
    }
}

impl ToTokens for Action {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Action::Retry => quote!(__c::Action::Retry),
            Action::Review => quote!(__c::Action::Review),
            Action::Clarify => quote!(__c::Action::Clarify),
            Action::Fail => quote!(__c::Action::Fail),
        });
    }
}

/// A span that resolves as generated code does, and is shown where the user wrote these tokens.
fn located(tokens: &impl Spanned) -> Span {
    Span::call_site().located_at(tokens.span())
}

/// A call into the runtime whose errors underline all of these tokens, from the first to the last.
fn call_at(tokens: &impl ToTokens, function: &str, arguments: &TokenStream) -> TokenStream {
    let (first, last) = (located(tokens), located(&tokens.to_token_stream().into_iter().last()));
    let (function, arguments) = (Ident::new(function, first), quote_spanned!(last=> (#arguments)));
    quote_spanned!(first=> __c::#function #arguments)
}

fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(quote!(__c::None), |value| quote!(__c::Some(#value)))
}
