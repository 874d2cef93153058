//! The constraints of `#[contract(..)]`, and the lists of `#[enum_closed(..)]`.

use super::pattern::Pattern;
use super::{Given, Keyed, each_key, equals, group, named, one_of, set, unknown_option, value};
use crate::errors::{Errors, report};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Attribute, Error, Expr, ExprLit, Ident, Lit, LitStr, RangeLimits, Result, Token};

pub const KEYS: &[&str] =
    &["range", "gt", "lt", "multiple_of", "len", "pattern", "format", "unique", "each"];

const FORMATS: [(&str, &str); 10] = [
    ("date", "Date"),
    ("time", "Time"),
    ("date_time", "DateTime"),
    ("duration", "Duration"),
    ("email", "Email"),
    ("hostname", "Hostname"),
    ("ipv4", "Ipv4"),
    ("ipv6", "Ipv6"),
    ("uri", "Uri"),
    ("uuid", "Uuid"),
];

#[derive(Clone, Default)]
pub struct Constraints {
    pub min: Option<Keyed<Bound>>,
    pub max: Option<Keyed<Bound>>,
    pub multiple_of: Option<Keyed<Expr>>,
    pub len: Option<Keyed<Range>>,
    pub pattern: Option<Keyed<Pattern>>,
    /// The name of its variant.
    pub format: Option<Keyed<&'static str>>,
    pub unique: Option<Keyed<()>>,
    pub each: Option<Keyed<Box<Constraints>>>,
}

#[derive(Clone)]
pub struct Bound {
    pub value: Expr,
    pub inclusive: bool,
}

#[derive(Clone, Default)]
pub struct Range {
    pub min: Option<Expr>,
    pub max: Option<Bound>,
}

#[derive(Clone)]
pub enum Choices {
    Fixed(Vec<LitStr>),
    From(LitStr),
}

impl Constraints {
    /// `None` if the key is no constraint.
    pub(super) fn parse_key(
        &mut self,
        key: &Ident,
        input: ParseStream,
        errors: &Errors,
    ) -> Option<Result<()>> {
        let name = key.to_string();
        KEYS.contains(&name.as_str()).then(|| match name.as_str() {
            "range" => {
                let Range { min, max } = Range::parse(key, value(key, input)?)?;
                min.map_or(Ok(()), |value| {
                    bound(&mut self.min, key, Bound { value, inclusive: true })
                })?;
                max.map_or(Ok(()), |max| bound(&mut self.max, key, max))
            }
            "gt" => {
                bound(&mut self.min, key, Bound { value: value(key, input)?, inclusive: false })
            }
            "lt" => {
                bound(&mut self.max, key, Bound { value: value(key, input)?, inclusive: false })
            }
            "multiple_of" => set(&mut self.multiple_of, key, value(key, input)?),
            "len" => set(&mut self.len, key, Range::parse(key, value(key, input)?)?),
            "pattern" => set(&mut self.pattern, key, Pattern::parse(value(key, input)?)?),
            "format" => {
                set(&mut self.format, key, one_of(equals(key, input)?, "string format", &FORMATS)?)
            }
            "unique" => set(&mut self.unique, key, ()),
            _ => {
                let mut each = Constraints::default();
                each_key(group(key, input)?, errors, |key, input| {
                    each.parse_key(key, input, errors)
                        .unwrap_or_else(|| Err(unknown_option(key, "`each(..)`", KEYS)))
                });
                set(&mut self.each, key, Box::new(each))
            }
        })
    }

    /// The key of one of them, if there is any.
    pub fn first_key(&self) -> Option<&Ident> {
        let numbers = self.min.key().or(self.max.key()).or(self.multiple_of.key());
        let text = self.len.key().or(self.pattern.key()).or(self.format.key());
        numbers.or(text).or(self.unique.key()).or(self.each.key())
    }
}

fn bound(slot: &mut Option<Keyed<Bound>>, key: &Ident, bound: Bound) -> Result<()> {
    if let Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) = &bound.value {
        let message =
            format!("`{key}` takes numbers, and {:?} is text: remove the quotes", text.value());
        return Err(Error::new(text.span(), message));
    }
    match slot {
        Some(Keyed { key: earlier, .. }) if earlier != key => Err(Error::new(
            key.span(),
            format!("`{key}` and `{earlier}` both set the same end of the range: keep one"),
        )),
        _ => set(slot, key, bound),
    }
}

impl Range {
    fn parse(key: &Ident, expr: Expr) -> Result<Self> {
        match expr {
            Expr::Group(syn::ExprGroup { expr, .. }) | Expr::Paren(syn::ExprParen { expr, .. }) => {
                Range::parse(key, *expr)
            }
            Expr::Range(range) if range.start.is_some() || range.end.is_some() => {
                let inclusive = matches!(range.limits, RangeLimits::Closed(_));
                Ok(Range {
                    min: range.start.map(|min| *min),
                    max: range.end.map(|max| Bound { value: *max, inclusive }),
                })
            }
            exact if key == "len" && !matches!(exact, Expr::Range(_)) => Ok(Range {
                min: Some(exact.clone()),
                max: Some(Bound { value: exact, inclusive: true }),
            }),
            other => Err(Error::new_spanned(
                other,
                format!(
                    "`{key}` takes a range with at least one end: write `1..=5`, `1..` or `..=5`"
                ),
            )),
        }
    }
}

impl Choices {
    pub fn parse(attrs: &[Attribute], errors: &Errors) -> Option<Keyed<Self>> {
        let mut choices = None;
        for attr in named(attrs, "enum_closed") {
            match attr.parse_args_with(Choices::parse_list) {
                Ok(list) => {
                    _ = errors.keep(set(&mut choices, &attr.path().segments[0].ident, list))
                }
                Err(_) => report!(
                    errors,
                    attr,
                    "`#[enum_closed]` on a field needs its values in quotes: \
                     write `#[enum_closed(\"a\", \"b\")]` or `#[enum_closed(from = \"list\")]`"
                ),
            }
        }
        choices
    }

    fn parse_list(input: ParseStream) -> Result<Self> {
        if input.parse::<Option<keyword::from>>()?.is_some() {
            input.parse::<Token![=]>()?;
            return input.parse().map(Choices::From);
        }
        let values = Punctuated::<LitStr, Token![,]>::parse_terminated(input)?;
        if values.is_empty() {
            return Err(input.error("no values"));
        }
        Ok(Choices::Fixed(values.into_iter().collect()))
    }
}

mod keyword {
    syn::custom_keyword!(from);
}
