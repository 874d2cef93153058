//! A field's constraints as constant data.

use super::{located, option};
use crate::attr::{Bound, Choices, Constraints, Given, Keyed, Range};
use crate::model::Field;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprLit, ExprUnary, Lit, UnOp};

/// The longest quote for other fields, unless its `len` says otherwise: a whole document proves nothing.
const LONGEST_QUOTE: usize = 500;

/// What applies to a field's strings, be it one string or a list of them.
#[derive(Clone, Copy, Default)]
struct OnText<'a> {
    choices: Option<&'a Choices>,
    is_quote: bool,
}

/// An expression of type `&'static Constraints`.
pub fn of_field(field: &Field<'_>, shape: &TokenStream) -> TokenStream {
    let own = &field.options.constraints;
    let on_text = OnText { choices: field.choices.value(), is_quote: field.is_capped_quote() };
    if on_text.choices.is_none() && !on_text.is_quote {
        return nested(own, on_text);
    }
    let each = nested(own.each.value().map_or(&Constraints::default(), |each| each), on_text);
    let (on_list, on_one) = (level(own, OnText::default(), Some(each)), nested(own, on_text));
    quote!(if #shape.is_list() { #on_list } else { #on_one })
}

fn nested(constraints: &Constraints, on_text: OnText<'_>) -> TokenStream {
    level(
        constraints,
        on_text,
        constraints.each.as_ref().map(|each| nested(&each.value, OnText::default())),
    )
}

fn level(constraints: &Constraints, on_text: OnText<'_>, each: Option<TokenStream>) -> TokenStream {
    let limit = |Keyed { value: Bound { value, inclusive }, .. }: &Keyed<Bound>| {
        let value = number(value);
        quote!(__c::Limit { value: #value, inclusive: #inclusive })
    };
    let range = constraints
        .len
        .as_ref()
        .map(|len| len.value.clone())
        .or(on_text.is_quote.then(Range::default));
    let pattern = constraints.pattern.as_ref().map(|Keyed { value: pattern, .. }| {
        let (source, translated) = (&pattern.source, &pattern.translated);
        let is_match = quote!(|__text| {
            static COMPILED: __c::CompiledPattern = __c::CompiledPattern::new();
            COMPILED.is_match(#translated, __text)
        });
        quote!(__c::Pattern { source: #source, is_match: #is_match })
    });
    let format =
        constraints.format.as_ref().map(|format| Ident::new(format.value, Span::call_site()));
    let choices = on_text.choices.map(|choices| match choices {
        Choices::Fixed(values) => quote!(__c::Choices::Fixed(&[#(#values),*])),
        Choices::From(name) => quote!(__c::Choices::From(#name)),
    });
    let settings = [
        (quote!(min), constraints.min.as_ref().map(limit)),
        (quote!(max), constraints.max.as_ref().map(limit)),
        (quote!(multiple_of), constraints.multiple_of.as_ref().map(|step| number(&step.value))),
        (quote!(len), range.map(|range| len(&range, on_text.is_quote))),
        (quote!(pattern), pattern),
        (quote!(format), format.map(|format| quote!(__c::Format::#format))),
        (quote!(choices), choices),
        (quote!(each), each),
    ];
    let settings = settings
        .into_iter()
        .filter_map(|(key, value)| value.map(|value| quote!(#key: __c::Some(#value),)));
    let unique = constraints.unique.is_some();
    quote!(const { &__c::Constraints { #(#settings)* unique: #unique, ..__c::Constraints::NONE } })
}

fn len(Range { min, max }: &Range, is_quote: bool) -> TokenStream {
    let min = min.as_ref().map_or(quote!(0), ToTokens::to_token_stream);
    let max = match max {
        Some(Bound { value, inclusive: false }) => return quote!(__c::Len::below(#min, #value)),
        Some(Bound { value, .. }) => option(Some(value)),
        None => option(is_quote.then_some(LONGEST_QUOTE)),
    };
    quote!(__c::Len { min: #min, max: #max })
}

/// A literal is kept as its digits, so that it suits a field of any numeric type exactly.
pub fn number(expr: &Expr) -> TokenStream {
    literal(expr, "").unwrap_or_else(|| {
        let tokens = leaves(expr.to_token_stream());
        let ty = match tokens.iter().any(|token| matches!(token, TokenTree::Ident(_))) {
            true => quote!(_),
            false if tokens.iter().any(|token| token.to_string().contains('.')) => quote!(__c::f64),
            false => quote!(__c::i128),
        };
        quote_spanned!(located(expr)=> __c::Exact::<#ty>(#expr).number())
    })
}

fn literal(expr: &Expr, sign: &str) -> Option<TokenStream> {
    match expr {
        Expr::Group(group) => literal(&group.expr, sign),
        Expr::Unary(ExprUnary { op: UnOp::Neg(_), expr, .. }) if sign.is_empty() => {
            literal(expr, "-")
        }
        Expr::Lit(ExprLit { lit: Lit::Int(int), .. }) => {
            let digits = format!("{sign}{}", int.base10_digits());
            let small = digits.parse::<i128>().map(|value| quote!(__c::Number::Int(#value)));
            small
                .or_else(|_| digits.parse::<u128>().map(|value| quote!(__c::Number::Large(#value))))
                .ok()
        }
        Expr::Lit(ExprLit { lit: Lit::Float(float), .. }) => {
            let digits = format!("{sign}{}", float.base10_digits());
            let nearest = digits.parse::<f64>().ok().filter(|value| value.is_finite())?;
            let exact = decimal(&digits)
                .map(|(mantissa, scale)| quote!(Decimal { mantissa: #mantissa, scale: #scale }));
            let number = exact.unwrap_or(quote!(F64(#nearest)));
            Some(quote!(__c::Number::#number))
        }
        _ => None,
    }
}

/// The mantissa and scale of a literal such as `-1.25e3`, if a decimal can hold them.
fn decimal(literal: &str) -> Option<(i128, u32)> {
    let (digits, exponent) = literal.split_once(['e', 'E']).unwrap_or((literal, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa: i128 = format!("{whole}{fraction}").parse().ok()?;
    let scale = i64::try_from(fraction.len()).ok()? - i64::from(exponent.parse::<i32>().ok()?);
    match u32::try_from(scale) {
        Ok(scale) => (scale <= 28).then_some((mantissa, scale)),
        Err(_) => Some((mantissa.checked_mul(10_i128.checked_pow((-scale).try_into().ok()?)?)?, 0)),
    }
}

fn leaves(tokens: TokenStream) -> Vec<TokenTree> {
    let flatten = |token| {
        if let TokenTree::Group(group) = token { leaves(group.stream()) } else { vec![token] }
    };
    tokens.into_iter().flat_map(flatten).collect()
}
