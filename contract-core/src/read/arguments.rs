//! The arguments of a tool call: one variant's contents, with no tag.

use super::cursor::Reader;
use super::envelope;
use super::root::{Root, Subject};
use crate::contract::Contract;
use crate::rules::Grounds;
use crate::schema;
use crate::shape::{Fields, Style, Variant};
use crate::verdict::{Rejection, Valid};
use crate::walk::At;

/// What a tool without arguments is called with.
const NO_ARGUMENTS: &Fields = &Fields::new(Style::Named, &[]);

/// Reads `text` as the contents of `variant`, which is the `index`th of `T`.
#[inline]
pub(crate) fn arguments<T: Contract>(
    index: usize,
    variant: &'static Variant,
    text: &str,
    grounds: &Grounds,
) -> Result<Valid<T>, Rejection<T>> {
    let mut value = None;
    let read = &mut |reader: &mut Reader<'_>, at: &At<'_>| {
        value = None;
        if variant.fields.style == Style::Unit {
            let Some(mut empty) = reader.object::<0>(NO_ARGUMENTS, at) else { return };
            empty.next(reader);
        }
        value = T::read_variant(index, reader, at);
        if let Some(action) = variant.abstain {
            reader.checker.abstained(at, action);
        }
    };
    let is_record = schema::Root::Arguments(variant).is_record();
    let root = Root { subject: Subject::Arguments(variant.fields), is_record, read };
    envelope::find(text, grounds, root).verdict(value, Some(text), grounds)
}
