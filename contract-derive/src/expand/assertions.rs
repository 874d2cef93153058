//! The checks that depend on a field's type, as const assertions that point at the attribute.

use super::shape::type_name;
use super::{bounds, call_at, constraints, fields_const, located, option};
use crate::attr::{Constraints, Given, Keyed};
use crate::model::{Contents, Contract, Field, Style, Variant};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

const WIDEN: &str = "widen it, with the lower end first";
const UNFINDABLE: &str = "cannot be found in text, being no string, number or date: \
    for a judgement, use `Supported<T>` or `supports(..)`";

/// Items that `cargo check` evaluates, and statements for a generic type, whose parameters are known
/// only once it is built.
pub fn assertions(contract: &Contract<'_>) -> (TokenStream, TokenStream) {
    let name = &contract.input.ident;
    let owner = if contract.is_generic() { quote!(Self) } else { quote!(#name) };
    let mut all = Assertions(Vec::new());
    for (index, (variant, contents)) in contract.contents().into_iter().enumerate() {
        let fields = fields_const(index);
        let fields = quote!(#owner::#fields);
        all.merged(contract, variant, contents, &fields);
        for (slot, field) in contents.read() {
            let data = quote!(#fields.list[#slot]);
            all.field(field, &data);
            all.constraints(&field.options.constraints, &data, &subject(field), 0);
            all.evidence(field, contents, &fields);
        }
    }
    for Keyed { key, value: dialect } in &contract.options.fits {
        let dialect = Ident::new(dialect, Span::call_site());
        all.0.push(quote_spanned! {located(key)=>
            __c::assert_fits(<#name as __c::Contract>::SHAPE, __c::Dialect::#dialect)
        });
    }
    let all = all.0;
    if contract.is_generic() {
        (quote!(), quote!(#(const { #all };)*))
    } else {
        (quote!(#(const _: () = #all;)*), quote!())
    }
}

struct Assertions(Vec<TokenStream>);

impl Assertions {
    fn require(&mut self, tokens: &impl ToTokens, condition: &TokenStream, message: impl ToTokens) {
        self.0.push(call_at(tokens, "require", &quote!(#condition, #message)));
    }

    /// The fields whose keys stand among those of the object around them.
    fn merged(
        &mut self,
        contract: &Contract<'_>,
        variant: Option<&Variant<'_>>,
        contents: &Contents<'_>,
        fields: &TokenStream,
    ) {
        let owner = contract.owner(variant).to_string();
        let tag = variant.and_then(|variant| contract.internal_tag(variant));
        let shares_tag = tag.is_some() && contents.style == Style::Newtype;
        let merged = || contents.read().filter(|(_, field)| field.is_flattened() || shares_tag);
        for (slot, field) in merged() {
            let message = if shares_tag {
                format!(
                    "`{owner}` holds no derived struct with named fields, so the tag has no place: \
                     name the field, or add `content = \"..\"` to the enum"
                )
            } else {
                format!(
                    "`flatten` does not suit {}, which is no derived struct with named fields: \
                     give it a key of its own",
                    subject(field)
                )
            };
            let is_record = quote!(#fields.list[#slot].shape.is_record());
            self.require(&field.syntax.ty, &is_record, &message);
        }
        if let Some((_, field)) = merged().last() {
            let tag = option(tag);
            self.0.push(quote_spanned! {located(&field.syntax.ty)=>
                __c::Fields::assert_distinct_keys(#fields, #owner, #tag)
            });
        }
    }

    fn field(&mut self, field: &Field<'_>, data: &TokenStream) {
        let (ty, subject) = (&field.syntax.ty, subject(field));
        if bounds::holds_more_than_containers(ty) {
            let message = format!(
                "{subject} holds a map whose keys JSON cannot write: \
                 use strings, integers or an enum of bare names"
            );
            self.require(ty, &quote!(#data.shape.is_free_of(__c::Flaw::Key)), &message);
            let message = format!("{subject} cites a value that {UNFINDABLE}");
            self.require(ty, &quote!(#data.shape.is_free_of(__c::Flaw::Citation)), &message);
        }
        if let Some(key) = field.choices.key() {
            let message = format!(
                "`#[enum_closed(..)]` does not suit {subject}, which is no string: \
                 make it a `String`, or an enum with `#[enum_closed]` above it"
            );
            self.require(key, &quote!(#data.shape.takes_choices()), &message);
        }
    }

    /// `depth` counts the `each(..)` around them.
    fn constraints(&mut self, own: &Constraints, field: &TokenStream, subject: &str, depth: usize) {
        let whom = if depth == 0 { subject.into() } else { format!("an item of {subject}") };
        let place = quote!(#field.shape.at_depth(#depth));
        let number = own.min.key().or(own.max.key()).or(own.multiple_of.key());
        let asks = [
            (number, quote!(Number), "no number: use `len` for a length, or an `#[invariant]`"),
            (own.len.key(), quote!(Length), "no string, list or map: for a number, use `range`"),
            (
                own.pattern.key().or(own.format.key()),
                quote!(Text),
                "no string: use an `#[invariant]`",
            ),
            (own.unique.key(), quote!(List), "no list: remove it"),
            (
                own.each.key(),
                quote!(Collection),
                "no list or map: write the constraints without it",
            ),
        ];
        for (key, ask, cause) in asks {
            let Some(key) = key else { continue };
            let message = format!("`{key}` does not suit {whom}, which is {cause}");
            let for_items = format!("`{key}` suits the items of {whom}: write `each({key} = ..)`");
            let message =
                quote!(if #place.items_suit(__c::Ask::#ask) { #for_items } else { #message });
            self.require(key, &quote!(#place.suits(__c::Ask::#ask)), message);
        }
        self.bounds(own, &place, &whom);
        let data = quote!(#field.constraints.at_depth(#depth));
        if let (Some(key), Some(_)) = (own.min.key(), &own.max) {
            let message = format!("`{key}` leaves no value of {whom} that could pass: {WIDEN}");
            self.require(key, &quote!(#data.range_has_room(#place)), &message);
        }
        if let Some(key) = own.len.key() {
            let message = format!("`len` leaves no length of {whom} that could pass: {WIDEN}");
            self.require(key, &quote!(#data.len_has_room()), &message);
        }
        if let Some(key) = own.multiple_of.key() {
            let message = format!("`{key}` on {whom} is not above zero: give a positive step");
            self.require(key, &quote!(#data.step_is_positive()), &message);
        }
        if let Some(each) = own.each.value() {
            self.constraints(each, field, subject, depth + 1);
        }
    }

    fn bounds(&mut self, own: &Constraints, place: &TokenStream, whom: &str) {
        let ends = [own.min.value(), own.max.value()].into_iter().flatten().map(|end| &end.value);
        for bound in ends.chain(own.multiple_of.value()) {
            let (number, text) = (constraints::number(bound), bound.to_token_stream().to_string());
            let message = format!(
                "`{}` is no value of {whom}: use a bound of that type, or leave that end open",
                text.replace("- ", "-")
            );
            self.require(bound, &quote!(#place.holds_bound(#number)), &message);
        }
    }

    fn evidence(&mut self, field: &Field<'_>, contents: &Contents<'_>, fields: &TokenStream) {
        let Some(evidence) = &field.evidence else { return };
        let mut require = |tokens: &dyn ToTokens, field: &Field<'_>, test, cause: &str| {
            let (key, slot) = (tokens.to_token_stream(), field.slot);
            let message = cause.replacen("{}", &subject(field), 1);
            self.require(&key, &quote!(#fields.list[#slot].shape.#test()), &message);
        };
        let name = &evidence.name;
        if evidence.backs_others() {
            let cause = "{} is the quote for other fields, but is no string: make it a `String`";
            require(name, field, quote!(is_quote), cause);
        } else {
            let cause = format!("`#[evidence]` does not suit {{}}, which {UNFINDABLE}");
            require(name, field, quote!(is_findable), &cause);
        }
        let named = |member| Some((member, contents.field(member)?));
        for (member, other) in evidence.states.iter().filter_map(named) {
            let cause = format!("`states` does not suit {{}}, which {UNFINDABLE}");
            require(member, other, quote!(is_findable), &cause);
        }
        if let Some((member, other)) = evidence.source.value().and_then(named) {
            let cause = "`source` does not suit {}, which cannot hold an id: \
                make it a string or an integer";
            require(member, other, quote!(is_name), cause);
        }
    }
}

fn subject(field: &Field<'_>) -> String {
    format!("`{}: {}`", field.rust_name(), type_name(&field.syntax.ty))
}
