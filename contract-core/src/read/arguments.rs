//! The arguments of a tool call: one variant's contents, with no tag.

use super::cursor::Reader;
use super::envelope;
use super::root::Subject;
use crate::contract::Contract;
use crate::rules::Grounds;
use crate::schema;
use crate::shape::{Style, Variant};
use crate::verdict::{Rejection, Valid};
use crate::walk::At;
use serde_json::Value;

/// Reads `text` as the contents of `variant`, which is the `index`th of `T`.
#[inline]
pub(crate) fn arguments<T: Contract>(
    index: usize,
    variant: &'static Variant,
    text: &str,
    grounds: &Grounds,
) -> Result<Valid<T>, Rejection<T>> {
    let read = |reader: &mut Reader<'_>, at: &At<'_>| {
        if variant.fields.style == Style::Unit {
            reader.empty_object(at)?;
        }
        if let Some(action) = variant.abstain {
            reader.checker.abstained(at, action);
        }
        T::read_variant(index, reader, at)
    };
    let is_record = schema::Root::Arguments(variant).is_record();
    envelope::verdict(text, grounds, Subject::Arguments(variant.fields), is_record, read)
}

/// The arguments as plain JSON, with no number rounded.
pub(crate) fn written_arguments(
    variant: &'static Variant,
    text: &str,
    grounds: &Grounds,
) -> Option<Value> {
    let read = |reader: &mut Reader<'_>, at: &At<'_>| reader.exact_value(at);
    let is_record = schema::Root::Arguments(variant).is_record();
    let json =
        envelope::verdict(text, grounds, Subject::Arguments(variant.fields), is_record, read);
    match json.ok()?.into_inner() {
        Value::String(encoded) if is_record => written_arguments(variant, &encoded, grounds),
        json => Some(json),
    }
}
