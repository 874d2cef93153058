//! `#[invariant(..)]`, and the fields that its expression names.

use super::{Action, Keyed, arguments, each_key, equals, list, named, set, unknown_key, value};
use crate::errors::{Errors, report};
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Error, Expr, Index, LitStr, Member, Result, Token, Type};

pub struct Invariant {
    pub expr: Expr,
    pub sentence: LitStr,
    id: Option<Keyed<LitStr>>,
    pub otherwise: Option<Keyed<Action>>,
    pub with: Vec<(Ident, Type)>,
}

/// A rule's expression, with each `self.field` turned into a binding, so that it can run on a value
/// that is only half read.
#[derive(Default)]
pub struct Rewritten {
    pub tokens: TokenStream,
    /// The fields that were bound, by their place in the declaration.
    pub fields: Vec<usize>,
    /// Those named that are not among the fields.
    pub unknown: Vec<Member>,
    pub uses_self_whole: bool,
}

/// Gives the place of a field in the declaration.
type FindField<'f> = &'f dyn Fn(&Member) -> Option<usize>;

impl Invariant {
    pub fn parse_all(attrs: &[Attribute], errors: &Errors) -> Vec<Self> {
        let parse = |attr: &Attribute| {
            let invariant = (|input: ParseStream| Invariant::parse(attr, input, errors))
                .parse2(arguments(attr, errors));
            errors.keep(invariant)
        };
        named(attrs, "invariant").filter_map(parse).collect()
    }

    fn parse(attr: &Attribute, input: ParseStream, errors: &Errors) -> Result<Self> {
        let incomplete = || {
            let message = "`#[invariant]` needs an expression and then the rule in words, as in \
                `#[invariant(self.end >= self.start, \"it ends after it starts\")]`";
            Error::new_spanned(attr, message)
        };
        let expr: Expr = if input.is_empty() { return Err(incomplete()) } else { input.parse()? };
        let sentence = input
            .parse::<Token![,]>()
            .and_then(|_| input.parse::<LitStr>())
            .map_err(|_| incomplete())?;
        if sentence.value().trim().is_empty() {
            report!(
                errors,
                &sentence,
                "the rule's sentence is empty, and it is all that the model sees: \
                 say the rule in words"
            );
        }
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
        let mut this = Invariant { expr, sentence, id: None, otherwise: None, with: Vec::new() };
        each_key(input.parse()?, errors, |key, input| match key.to_string().as_str() {
            "id" => set(&mut this.id, key, value(key, input)?),
            "else" => set(&mut this.otherwise, key, equals(key, input)?.parse()?),
            "with" => list(key, input, binding).map(|bindings| this.with.extend(bindings)),
            _ => Err(unknown_key(key, "`#[invariant]`", &["id", "else", "with"])),
        });
        Ok(this)
    }

    /// As given, or else the words of the sentence in snake case.
    pub fn id(&self) -> LitStr {
        self.id.as_ref().map(|id| id.value.clone()).unwrap_or_else(|| {
            let sentence = self.sentence.value().to_lowercase();
            let words: Vec<_> = sentence
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .collect();
            LitStr::new(&words.join("_"), self.sentence.span())
        })
    }

    /// Without `find`, every `self` stays whole.
    pub fn rewrite(&self, find: Option<FindField<'_>>) -> Rewritten {
        let mut rewritten = Rewritten::default();
        rewritten.tokens = rewritten.rewrite(self.expr.to_token_stream(), find);
        rewritten.fields.sort_unstable();
        rewritten.fields.dedup();
        rewritten
    }
}

/// `name: Type`
fn binding(input: ParseStream) -> Result<(Ident, Type)> {
    let name = input.parse()?;
    input.parse::<Token![:]>()?;
    Ok((name, input.parse()?))
}

impl Rewritten {
    // On tokens and not on syntax, so that it reaches into `matches!` and other macros.
    fn rewrite(&mut self, tokens: TokenStream, find: Option<FindField<'_>>) -> TokenStream {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut out = TokenStream::new();
        let mut rest = tokens.as_slice();
        while let [first, after @ ..] = rest {
            rest = after;
            // Resolved as generated code is, and shown where the user wrote it.
            let span = Span::call_site().located_at(first.span());
            match first {
                TokenTree::Group(group) => {
                    let mut inner =
                        Group::new(group.delimiter(), self.rewrite(group.stream(), find));
                    inner.set_span(group.span());
                    out.extend([TokenTree::Group(inner)]);
                }
                TokenTree::Ident(word) if word == "self" && !starts_path(after) => {
                    match find.zip(field_access(after)) {
                        Some((find, (member, tail))) => {
                            let index = find(&member);
                            self.fields.extend(index);
                            let binding =
                                Ident::new(&format!("__f{}", index.unwrap_or_default()), span);
                            let span = span.located_at(after[1].span());
                            out.extend(quote_spanned!(span=> (*#binding) #(.#tail)*));
                            self.unknown.extend(index.is_none().then_some(member));
                            rest = &after[2..];
                        }
                        None => {
                            self.uses_self_whole = true;
                            out.extend(quote_spanned!(span=> __self));
                        }
                    }
                }
                other => out.extend([other.clone()]),
            }
        }
        out
    }
}

fn starts_path(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(a), TokenTree::Punct(b), ..] if a.as_char() == ':' && b.as_char() == ':')
}

/// The field in `.field`, unless that is a method. `.0.1` is one token, whose `1` is given apart.
fn field_access(tokens: &[TokenTree]) -> Option<(Member, Vec<Index>)> {
    let [TokenTree::Punct(dot), name, after @ ..] = tokens else { return None };
    let is_call = starts_path(after)
        || matches!(after, [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Parenthesis);
    match name {
        _ if dot.as_char() != '.' => None,
        TokenTree::Literal(number) => {
            let index = |digits: &str| {
                digits.parse().ok().map(|index| Index { index, span: number.span() })
            };
            let mut indices =
                number.to_string().split('.').map(index).collect::<Option<Vec<_>>>()?;
            Some((Member::Unnamed(indices.remove(0)), indices))
        }
        _ if is_call => None,
        // A name from `macro_rules!` may come in a group of its own.
        name => syn::parse2(name.to_token_stream()).ok().map(|member| (member, Vec::new())),
    }
}
