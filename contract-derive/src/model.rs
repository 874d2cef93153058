//! The derive's input as a contract: every attribute parsed, and every wire name worked out.

use crate::attr::{
    self, Choices, DefaultValue, Doc, Evidence, FieldOptions, Given, Invariant, Keyed, Rewritten,
    SerdeField, SerdeType, SerdeVariant, TypeOptions, VariantOptions,
};
use crate::errors::{Errors, report};
use syn::ext::IdentExt;
use syn::{Attribute, Data, DeriveInput, Ident, Member, Meta, Type};

pub struct Contract<'a> {
    pub input: &'a DeriveInput,
    pub doc: Doc,
    pub options: TypeOptions,
    pub serde: SerdeType,
    pub closed: Option<&'a Attribute>,
    /// Those of an enum or a converted type. A struct's are with its contents.
    pub rules: Vec<Invariant>,
    pub body: Body<'a>,
}

pub enum Body<'a> {
    Struct(Contents<'a>),
    /// Without the skipped variants.
    Enum(Vec<Variant<'a>>),
    Converted(Type),
}

pub struct Variant<'a> {
    pub ident: &'a Ident,
    pub name: String,
    pub doc: Doc,
    pub options: VariantOptions,
    pub serde: SerdeVariant,
    pub untagged: bool,
    pub contents: Contents<'a>,
}

/// The fields of a struct or a variant, and the rules over them.
pub struct Contents<'a> {
    pub style: Style,
    /// As declared, skipped ones too.
    pub fields: Vec<Field<'a>>,
    pub rules: Vec<Rule>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Named,
    Tuple,
    Newtype,
    Unit,
}

pub struct Rule {
    pub invariant: Invariant,
    /// The field that it is written on, by its place in the declaration.
    pub on: Option<usize>,
    pub code: Rewritten,
}

pub struct Field<'a> {
    pub syntax: &'a syn::Field,
    pub member: Member,
    /// Its place in the declaration.
    pub index: usize,
    /// Its place among the fields that are read; `None` if it is skipped.
    pub slot: Option<usize>,
    pub name: String,
    pub doc: Doc,
    pub options: FieldOptions,
    pub serde: SerdeField,
    pub choices: Option<Keyed<Choices>>,
    pub evidence: Option<Evidence>,
    pub default: Option<Fallback>,
}

/// Where a field gets its value when the reply gives none.
pub enum Fallback {
    Own(DefaultValue),
    /// From the default of the whole struct.
    Whole(DefaultValue),
}

/// What a struct or variant says of all its fields.
#[derive(Clone, Copy, Default)]
struct Inherited<'s> {
    rename: Option<&'s dyn Fn(&str) -> String>,
    default: Option<&'s DefaultValue>,
    transparent: bool,
}

impl<'a> Contract<'a> {
    pub fn parse(input: &'a DeriveInput, errors: &Errors) -> Self {
        let serde = SerdeType::parse(&input.attrs, errors);
        let mut rules = Invariant::parse_all(&input.attrs, errors);
        let body = match (&serde.source, &input.data) {
            (Some(source), _) => Body::Converted(source.value.clone()),
            (None, Data::Struct(data)) => {
                let rename = |name: &str| {
                    serde.rename_all.as_ref().map_or(name.into(), |case| case.value.of_field(name))
                };
                let default = serde.default.value();
                let inherited = Inherited {
                    rename: Some(&rename),
                    default,
                    transparent: serde.transparent.is_some(),
                };
                Body::Struct(Contents::parse(
                    &data.fields,
                    std::mem::take(&mut rules),
                    inherited,
                    errors,
                ))
            }
            (None, Data::Enum(data)) => Body::Enum(
                data.variants
                    .iter()
                    .filter_map(|variant| Variant::parse(variant, &serde, errors))
                    .collect(),
            ),
            (None, Data::Union(data)) => {
                let name = &input.ident;
                report!(
                    errors,
                    data.union_token,
                    "`{name}` is a union, which has no form in JSON: make it an enum"
                );
                Body::Enum(Vec::new())
            }
        };
        Contract {
            input,
            doc: Doc::parse(&input.attrs),
            options: TypeOptions::parse(&input.attrs, errors),
            serde,
            closed: attr::named(&input.attrs, "enum_closed").next(),
            rules,
            body,
        }
    }

    /// The contents of the struct, or of each variant.
    pub fn contents(&self) -> Vec<(Option<&Variant<'a>>, &Contents<'a>)> {
        match &self.body {
            Body::Struct(contents) => vec![(None, contents)],
            Body::Enum(variants) => {
                variants.iter().map(|variant| (Some(variant), &variant.contents)).collect()
            }
            Body::Converted(_) => Vec::new(),
        }
    }

    /// The name of the variant, or else of the type.
    pub fn owner(&self, variant: Option<&Variant<'a>>) -> &'a Ident {
        variant.map_or(&self.input.ident, |variant| variant.ident)
    }

    /// The attributes on each variant and each field, skipped ones too.
    pub fn inner_attributes(&self) -> Vec<&'a Attribute> {
        match &self.input.data {
            Data::Struct(data) => data.fields.iter().flat_map(|field| &field.attrs).collect(),
            Data::Enum(data) => data.variants.iter().flat_map(attributes_within).collect(),
            Data::Union(_) => Vec::new(),
        }
    }

    /// Whether the type or a part of it is deprecated, or is allowed to use what is.
    pub fn is_deprecated_anywhere(&self) -> bool {
        self.input.attrs.iter().chain(self.inner_attributes()).any(|attr| match &attr.meta {
            Meta::List(lints) if lints.path.is_ident("allow") || lints.path.is_ident("expect") => {
                lints.tokens.clone().into_iter().any(|lint| lint.to_string() == "deprecated")
            }
            meta => meta.path().is_ident("deprecated"),
        })
    }

    pub fn is_generic(&self) -> bool {
        !self.input.generics.params.is_empty()
    }

    /// The tag that stands among a variant's own keys.
    pub fn internal_tag(&self, variant: &Variant<'_>) -> Option<String> {
        let tag =
            self.serde.tag.as_ref().filter(|_| self.serde.content.is_none() && !variant.untagged);
        tag.map(|tag| tag.value.value())
    }
}

impl<'a> Variant<'a> {
    fn parse(syntax: &'a syn::Variant, owner: &SerdeType, errors: &Errors) -> Option<Self> {
        let serde = SerdeVariant::parse(&syntax.attrs, errors);
        if serde.skip {
            return None;
        }
        let rust_name = syntax.ident.unraw().to_string();
        let name = match (&serde.rename, &owner.rename_all) {
            (Some(name), _) => name.value.value(),
            (None, Some(case)) => case.value.of_variant(&rust_name),
            (None, None) => rust_name,
        };
        let case = serde.rename_all.as_ref().or(owner.rename_all_fields.as_ref());
        let rename = |name: &str| case.map_or(name.into(), |case| case.value.of_field(name));
        let rules = Invariant::parse_all(&syntax.attrs, errors);
        let contents = Contents::parse(
            &syntax.fields,
            rules,
            Inherited { rename: Some(&rename), ..Inherited::default() },
            errors,
        );
        Some(Variant {
            ident: &syntax.ident,
            name,
            doc: Doc::parse(&syntax.attrs),
            options: VariantOptions::parse(&syntax.attrs, errors),
            untagged: owner.untagged.is_some() || serde.untagged.is_some(),
            serde,
            contents,
        })
    }
}

impl<'a> Contents<'a> {
    fn parse(
        syntax: &'a syn::Fields,
        own_rules: Vec<Invariant>,
        inherited: Inherited<'_>,
        errors: &Errors,
    ) -> Self {
        let mut slots = 0..;
        let fields = syntax.iter().zip(syntax.members()).enumerate();
        let fields: Vec<_> = fields
            .map(|(index, (field, member))| {
                Field::parse(field, member, index, &mut slots, inherited, errors)
            })
            .collect();
        let style = match syntax {
            _ if inherited.transparent => Style::Newtype,
            syn::Fields::Named(_) => Style::Named,
            syn::Fields::Unnamed(_) if fields.len() != 1 => Style::Tuple,
            syn::Fields::Unnamed(_) if slots.start == 1 => Style::Newtype,
            syn::Fields::Unnamed(_) | syn::Fields::Unit => Style::Unit,
        };
        let mut contents = Contents { style, fields, rules: Vec::new() };
        let on_fields = syntax.iter().enumerate().flat_map(|(index, field)| {
            Invariant::parse_all(&field.attrs, errors)
                .into_iter()
                .map(move |invariant| (Some(index), invariant))
        });
        for (on, invariant) in
            on_fields.chain(own_rules.into_iter().map(|invariant| (None, invariant)))
        {
            let code =
                invariant.rewrite(Some(&|member| contents.field(member).map(|field| field.index)));
            contents.rules.push(Rule { invariant, on, code });
        }
        contents
    }

    pub fn field(&self, member: &Member) -> Option<&Field<'a>> {
        self.fields.iter().find(|field| field.rust_name() == member_name(member))
    }

    /// The fields that are read, each with its slot.
    pub fn read(&self) -> impl Iterator<Item = (usize, &Field<'a>)> {
        self.fields.iter().filter_map(|field| Some((field.slot?, field)))
    }
}

impl<'a> Field<'a> {
    fn parse(
        syntax: &'a syn::Field,
        member: Member,
        index: usize,
        slots: &mut std::ops::RangeFrom<usize>,
        inherited: Inherited<'_>,
        errors: &Errors,
    ) -> Self {
        let serde = SerdeField::parse(&syntax.attrs, errors);
        let is_marker = inherited.transparent
            && last_segment(&syntax.ty).is_some_and(|last| last.ident == "PhantomData");
        let slot = if serde.skip || is_marker { None } else { slots.next() };
        let name = match (&member, &serde.rename, inherited.rename) {
            (Member::Unnamed(_), ..) => slot.unwrap_or_default().to_string(),
            (_, Some(name), _) => name.value.value(),
            (_, None, Some(rename)) => rename(&member_name(&member)),
            (_, None, None) => member_name(&member),
        };
        let default = match (&serde.default, inherited.default) {
            (Some(own), _) => Some(Fallback::Own(own.value.clone())),
            (None, Some(whole)) => Some(Fallback::Whole(whole.clone())),
            (None, None) => slot.is_none().then_some(Fallback::Own(DefaultValue::Trait)),
        };
        Field {
            syntax,
            member,
            index,
            slot,
            name,
            doc: Doc::parse(&syntax.attrs),
            options: FieldOptions::parse(&syntax.attrs, errors),
            choices: Choices::parse(&syntax.attrs, errors),
            evidence: Evidence::parse(&syntax.attrs, errors),
            serde,
            default,
        }
    }

    pub fn rust_name(&self) -> String {
        member_name(&self.member)
    }

    pub fn is_foreign(&self) -> bool {
        self.options.foreign.is_some()
    }

    pub fn is_flattened(&self) -> bool {
        self.serde.flatten.is_some()
    }

    pub fn has_constraints(&self) -> bool {
        self.options.constraints.first_key().is_some()
            || self.choices.is_some()
            || self.is_capped_quote()
    }

    /// Whether it is a quote for other fields, which has a limit on its length.
    pub fn is_capped_quote(&self) -> bool {
        self.evidence.as_ref().is_some_and(Evidence::backs_others)
    }

    /// `T`, if the type is spelt `Option<T>`. Only for a foreign type, which has no trait to ask.
    pub fn spelt_option(&self) -> Option<&'a Type> {
        let last = last_segment(&self.syntax.ty).filter(|last| last.ident == "Option")?;
        match &last.arguments {
            syn::PathArguments::AngleBracketed(generics) => match generics.args.first()? {
                syn::GenericArgument::Type(inner) => Some(inner),
                _ => None,
            },
            _ => None,
        }
    }
}

/// Those on the variant, and those on each of its fields.
pub fn attributes_within(variant: &syn::Variant) -> impl Iterator<Item = &Attribute> {
    variant.attrs.iter().chain(variant.fields.iter().flat_map(|field| &field.attrs))
}

pub fn member_name(member: &Member) -> String {
    match member {
        Member::Named(name) => name.unraw().to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}

fn last_segment(ty: &Type) -> Option<&syn::PathSegment> {
    match ty {
        Type::Group(group) => last_segment(&group.elem),
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    }
}
