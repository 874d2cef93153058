//! What a generic contract asks of its parameters. Bounding whole field types instead would loop on
//! a recursive one.

use crate::attr::DefaultValue;
use crate::model::{Body, Contract, Fallback};
use quote::ToTokens;
use syn::{GenericArgument, Generics, PathArguments, Type, TypePath, parse_quote};

pub fn with_bounds(contract: &Contract<'_>) -> Generics {
    let mut generics = contract.input.generics.clone();
    let predicates = &mut generics.make_where_clause().predicates;
    predicates.extend(
        parameters(contract)
            .iter()
            .map(|ty| -> syn::WherePredicate { parse_quote!(#ty: __c::Contract) }),
    );
    if !contract.is_generic() {
        return generics;
    }
    for field in contract.contents().into_iter().flat_map(|(_, contents)| &contents.fields) {
        let ty = &field.syntax.ty;
        if field.is_foreign() {
            predicates.push(parse_quote!(#ty: __c::serde::de::DeserializeOwned));
            let described = field.spelt_option().unwrap_or(ty);
            predicates.push(parse_quote!(#described: __c::schemars::JsonSchema));
        }
        match field.default {
            Some(Fallback::Own(DefaultValue::Trait)) => {
                predicates.push(parse_quote!(#ty: __c::Default))
            }
            Some(Fallback::Whole(DefaultValue::Trait)) => {
                predicates.push(parse_quote!(Self: __c::Default))
            }
            _ => {}
        }
    }
    generics
}

/// The type parameters, and their associated types, that are read.
pub fn parameters(contract: &Contract<'_>) -> Vec<TypePath> {
    let mut found = Vec::<TypePath>::new();
    for ty in types_read(contract) {
        each_path(ty, false, &mut |path, _| {
            let same = |known: &TypePath| {
                known.to_token_stream().to_string() == path.to_token_stream().to_string()
            };
            if is_parameter(contract, path) && !found.iter().any(same) {
                found.push(path.clone());
            }
        });
    }
    found
}

/// Whether a generic type may hold itself. Names cannot tell for sure, so this is so of any that
/// holds another generic type of the user's inside a container.
pub fn may_hold_itself(contract: &Contract<'_>) -> bool {
    const KNOWN: [&str; 13] = [
        "Option",
        "Box",
        "Arc",
        "Vec",
        "VecDeque",
        "HashMap",
        "BTreeMap",
        "IndexMap",
        "HashSet",
        "BTreeSet",
        "IndexSet",
        "Cited",
        "Supported",
    ];
    let mut found = false;
    for ty in types_read(contract) {
        each_path(ty, false, &mut |path, is_nested| {
            let Some(last) = path.path.segments.last() else { return };
            let is_users_generic =
                !last.arguments.is_none() && !KNOWN.iter().any(|known| last.ident == known);
            found |= last.ident == "Self"
                || last.ident == contract.input.ident
                || (is_nested && is_users_generic);
        });
    }
    found
}

/// Whether it names a generic type other than the commonest, in which nothing can be amiss.
pub fn holds_more_than_containers(ty: &Type) -> bool {
    let mut found = false;
    each_path(ty, false, &mut |path, _| {
        found |= path.path.segments.last().is_some_and(|last| {
            !last.arguments.is_none() && !["Option", "Vec", "Box"].iter().any(|it| last.ident == it)
        });
    });
    found
}

fn types_read<'c>(contract: &'c Contract<'_>) -> Vec<&'c Type> {
    let fields = contract.contents().into_iter().flat_map(|(_, contents)| contents.read());
    let mut types: Vec<_> = fields
        .filter(|(_, field)| !field.is_foreign())
        .map(|(_, field)| &field.syntax.ty)
        .collect();
    if let Body::Converted(source) = &contract.body {
        types.push(source);
    }
    types
}

fn is_parameter(contract: &Contract<'_>, path: &TypePath) -> bool {
    match (&path.qself, path.path.segments.first()) {
        (Some(qself), _) => {
            matches!(&*qself.ty, Type::Path(inner) if is_parameter(contract, inner))
        }
        (None, Some(first)) => {
            contract.input.generics.type_params().any(|parameter| parameter.ident == first.ident)
        }
        (None, None) => false,
    }
}

/// Each path in the type, and whether it is an argument of another.
fn each_path(ty: &Type, is_nested: bool, visit: &mut dyn FnMut(&TypePath, bool)) {
    match ty {
        Type::Array(syn::TypeArray { elem, .. })
        | Type::Slice(syn::TypeSlice { elem, .. })
        | Type::Group(syn::TypeGroup { elem, .. })
        | Type::Paren(syn::TypeParen { elem, .. }) => each_path(elem, is_nested, visit),
        Type::Tuple(tuple) => tuple.elems.iter().for_each(|elem| each_path(elem, is_nested, visit)),
        Type::Path(path) => {
            visit(path, is_nested);
            for segment in &path.path.segments {
                let PathArguments::AngleBracketed(generics) = &segment.arguments else { continue };
                for argument in &generics.args {
                    if let GenericArgument::Type(inner) = argument {
                        each_path(inner, true, visit);
                    }
                }
            }
        }
        _ => {}
    }
}
