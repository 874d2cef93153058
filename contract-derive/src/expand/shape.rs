//! The contract as constant data.

use super::{bounds, constraints, fields_const, option};
use crate::attr::{DefaultValue, Evidence, Given, Invariant};
use crate::model::{Body, Contents, Contract, Fallback, Field, Style, Variant};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Member, Type};

/// The value of `SHAPE`, and any `static` that it needs.
pub fn shape(contract: &Contract<'_>) -> (TokenStream, Option<TokenStream>) {
    let name = &contract.input.ident;
    let definition = quote!(const { &Self::__CONTRACT });
    if !contract.is_generic() {
        // A recursive type can refer to a `static` without evaluating it.
        let item = quote!(static __DEFINITION: __c::Definition = #name::__CONTRACT;);
        (quote!(&__c::Shape::named(&__DEFINITION)), Some(item))
    } else if bounds::may_hold_itself(contract) {
        let has_carrier =
            matches!(&contract.body, Body::Struct(fields) if carrier(fields).is_some());
        (quote!(&__c::Shape::Named(__c::Link::deferred(|| #definition, #has_carrier))), None)
    } else {
        (quote!(&__c::Shape::named(#definition)), None)
    }
}

pub fn consts(contract: &Contract<'_>) -> TokenStream {
    let rust_name = contract.input.ident.unraw().to_string();
    let name = contract
        .options
        .name
        .as_ref()
        .or(contract.serde.rename.as_ref())
        .map_or(rust_name.clone(), |name| name.value.value());
    let (doc, version) =
        (&contract.doc, contract.options.version.as_ref().map_or(1, |version| version.value));
    let parameters = bounds::parameters(contract);
    let rules = contract.rules.iter().map(|rule| self::rule(rule, None));
    let body = match &contract.body {
        Body::Struct(_) => quote!(Struct(Self::__CONTRACT_FIELDS_0)),
        Body::Enum(_) => quote!(Enum(Self::__CONTRACT_ENUM)),
        Body::Converted(source) => quote!(Converted(<#source as __c::Contract>::SHAPE)),
    };
    let of_enum = if let Body::Enum(variants) = &contract.body {
        Some(of_enum(contract, variants))
    } else {
        None
    };
    let contents =
        contract.contents().into_iter().enumerate().map(|(index, (variant, contents))| {
            let (name, fields) = (fields_const(index), fields(contents, variant.is_some()));
            quote!(const #name: &'static __c::Fields = &#fields;)
        });
    quote! {
        const __CONTRACT: __c::Definition = __c::Definition {
            name: #name,
            path: __c::concat!(__c::module_path!(), "::", #rust_name),
            line: __c::line!(),
            parameters: &[#(<#parameters as __c::Contract>::SHAPE),*],
            type_name: __c::type_name::<Self>,
            doc: #doc,
            version: #version,
            body: __c::Body::#body,
            rules: &[#(#rules),*],
        };
        #of_enum
        #(#contents)*
    }
}

fn of_enum(contract: &Contract<'_>, variants: &[Variant<'_>]) -> TokenStream {
    let tagging = match (contract.serde.tag.value(), contract.serde.content.value()) {
        (Some(tag), Some(content)) => quote!(Adjacent { tag: #tag, content: #content }),
        (Some(tag), None) => quote!(Internal { tag: #tag }),
        (None, _) => quote!(External),
    };
    let variants = variants.iter().enumerate().map(|(index, variant)| {
        let Variant { name, doc, untagged, .. } = variant;
        let (aliases, catch_all) = (&variant.serde.aliases, variant.serde.other.is_some());
        let (abstain, fields) = (option(variant.options.abstain()), fields_const(index));
        let nameless = untagged.then(|| quote!(literal: __c::Literal::NEVER,));
        let read_only = variant.options.read_only.is_some();
        let approval = variant.options.approval.is_some();
        quote! {
            __c::Variant {
                #nameless
                aliases: &[#(#aliases),*],
                doc: #doc,
                untagged: #untagged,
                catch_all: #catch_all,
                abstain: #abstain,
                read_only: #read_only,
                approval: #approval,
                ..__c::Variant::new(#name, Self::#fields)
            }
        }
    });
    quote! {
        const __CONTRACT_ENUM: &'static __c::Enum = &__c::Enum::new(__c::Tagging::#tagging, const { &[#(#variants),*] });
    }
}

fn fields(contents: &Contents<'_>, of_variant: bool) -> TokenStream {
    let style = match contents.style {
        Style::Named => quote!(Named),
        Style::Tuple => quote!(Tuple),
        Style::Newtype => quote!(Newtype),
        Style::Unit if contents.rules.is_empty() => return quote!(__c::Fields::UNIT),
        Style::Unit => quote!(Unit),
    };
    let list = contents.read().map(|(_, field)| self::field(field, contents));
    let rules = contents
        .rules
        .iter()
        .map(|it| rule(&it.invariant, it.on.and_then(|index| contents.fields[index].slot)));
    let carrier = option(carrier(contents).filter(|_| !of_variant).and_then(|field| field.slot));
    quote!(__c::Fields { rules: &[#(#rules),*], carrier: #carrier, ..__c::Fields::new(__c::Style::#style, const { &[#(#list),*] }) })
}

/// The field to which constraints on the whole struct pass.
pub fn carrier<'c, 'a>(contents: &'c Contents<'a>) -> Option<&'c Field<'a>> {
    contents
        .read()
        .map(|(_, field)| field)
        .find(|field| contents.style == Style::Newtype || field.options.carrier.is_some())
}

fn field(field: &Field<'_>, contents: &Contents<'_>) -> TokenStream {
    let (name, shape) = (&field.name, field_shape(field));
    let set =
        |key: TokenStream, value: Option<TokenStream>| value.map(|value| quote!(#key: #value,));
    let aliases = &field.serde.aliases;
    let settings = [
        set(quote!(key), field.is_flattened().then(|| quote!(__c::Literal::NEVER))),
        set(quote!(aliases), (!aliases.is_empty()).then(|| quote!(&[#(#aliases),*]))),
        set(quote!(doc), (!field.doc.is_empty()).then(|| field.doc.to_token_stream())),
        set(quote!(presence), presence(field, contents.style)),
        set(
            quote!(constraints),
            field.has_constraints().then(|| constraints::of_field(field, &shape)),
        ),
        set(quote!(evidence), field.evidence.as_ref().map(|it| evidence(it, contents))),
        set(quote!(normalized), field.options.normalize.as_ref().map(|_| quote!(true))),
    ];
    let flattened = field.is_flattened().then(|| quote!(.flattened()));
    quote!(__c::Field { #(#settings)* ..__c::Field::new(#name, #shape) #flattened })
}

fn field_shape(field: &Field<'_>) -> TokenStream {
    let foreign = |ty: &Type| {
        let name = type_name(ty);
        quote!(const { &__c::Foreign::of::<#ty>(#name) })
    };
    match field.spelt_option().map(foreign) {
        _ if !field.is_foreign() => {
            let contract = field.as_contract();
            quote!(#contract::SHAPE)
        }
        Some(inner) => quote!(const { &__c::Shape::Option(#inner) }),
        None => foreign(&field.syntax.ty),
    }
}

/// `None` for a required field.
fn presence(field: &Field<'_>, style: Style) -> Option<TokenStream> {
    let contract = field.as_contract();
    Some(match style {
        _ if field.is_flattened() => return None,
        Style::Newtype | Style::Unit => return None,
        _ if field.options.required.is_some() => return None,
        // The default of an `Option` is `None`, so absent and null say the same.
        Style::Named
            if matches!(field.default, Some(Fallback::Own(DefaultValue::Trait)))
                && field.spelt_option().is_some() =>
        {
            quote!(__c::Presence::Optional)
        }
        _ if field.default.is_some() => quote!(__c::Presence::Defaulted),
        Style::Tuple => return None,
        Style::Named if field.is_foreign() => {
            field.spelt_option().map(|_| quote!(__c::Presence::Optional))?
        }
        Style::Named => quote!(__c::Presence::optional_if(#contract::OPTIONAL)),
    })
}

fn evidence(evidence: &Evidence, contents: &Contents<'_>) -> TokenStream {
    let slot = |member: &Member| contents.field(member).and_then(|field| field.slot);
    let (states, supports) = (evidence.states.iter().map(slot), evidence.supports.iter().map(slot));
    let source = option(evidence.source.as_ref().and_then(|source| slot(&source.value)));
    let otherwise = evidence.otherwise.value().copied().unwrap_or_default();
    quote! {
        __c::Some(&__c::EvidenceRule { states: &[#(#states),*], supports: &[#(#supports),*], source: #source, otherwise: #otherwise })
    }
}

fn rule(rule: &Invariant, slot: Option<usize>) -> TokenStream {
    let (id, sentence, field) = (rule.id(), &rule.sentence, option(slot));
    let otherwise = rule.otherwise.value().copied().unwrap_or_default();
    let needs = rule.with.iter().map(|(_, ty)| {
        let name = type_name(ty);
        quote!(__c::Need { name: #name, type_id: __c::TypeId::of::<#ty> })
    });
    quote!(__c::Rule { id: #id, sentence: #sentence, field: #field, otherwise: #otherwise, needs: &[#(#needs),*] })
}

/// A type as people write it, whatever spacing this compiler gives its tokens.
pub fn type_name(ty: &Type) -> String {
    ty.to_token_stream().to_string().split_whitespace().fold(String::new(), |name, piece| {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let spaced =
            name.ends_with([',', ';']) || (name.ends_with(is_word) && piece.starts_with(is_word));
        name + if spaced { " " } else { "" } + piece
    })
}
