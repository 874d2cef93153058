//! What is particular to the outermost value: its `result` wrapper, and which keys are its own.

use super::cursor::Reader;
use crate::shape::{Body, Fields, RESULT_KEY, Shape, Style, Tagging};
use crate::walk::At;

/// The contract's reader, with its type erased: it keeps the last value that it read.
pub(crate) type ReadValue<'f> = dyn FnMut(&mut Reader<'_>, &At<'_>) + 'f;

/// What is being read.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Reply(&'static Shape),
    Arguments(&'static Fields),
}

pub(super) struct Root<'r, 'f> {
    pub subject: Subject,
    /// Whether it is a struct with named fields.
    pub is_record: bool,
    pub read: &'r mut ReadValue<'f>,
}

impl Root<'_, '_> {
    /// Reads the value here, wrapped or bare.
    #[inline]
    pub fn read(&mut self, reader: &mut Reader<'_>) {
        if self.is_record || !self.read_wrapped(reader) {
            (self.read)(reader, &At::root());
        }
    }

    fn read_wrapped(&mut self, reader: &mut Reader<'_>) -> bool {
        if reader.first_key().is_none_or(|key| key != RESULT_KEY) {
            return false;
        }
        let (start, depth_left) = (reader.pos, reader.depth_left);
        let findings = reader.checker.set_aside();
        reader.peek();
        reader.enter();
        reader.key();
        (self.read)(reader, &At::root());
        if !reader.more(false, b'}') || !reader.rewind(start) {
            reader.checker.keep_since(findings);
            return true;
        }
        reader.checker.forget_since(findings);
        reader.depth_left = depth_left;
        false
    }

    pub fn owns(&self, key: &str) -> bool {
        match self.subject {
            Subject::Reply(shape) => owns(shape, key),
            Subject::Arguments(fields) => {
                has_key(&Shape::Tuple(fields), key, 8) || (key == RESULT_KEY && !self.is_record)
            }
        }
    }
}

/// Whether an answer could have this key at its top level.
pub(super) fn owns(root: &Shape, key: &str) -> bool {
    has_key(root, key, 8) || (key == RESULT_KEY && root.record().is_none())
}

/// `fuel` bounds untagged enums that hold themselves.
fn has_key(shape: &Shape, key: &str, fuel: u8) -> bool {
    let Some(fuel) = fuel.checked_sub(1) else { return false };
    let among = |fields: &Fields| match fields {
        Fields { style: Style::Newtype, list: [field], .. } => has_key(field.shape, key, fuel),
        _ => fields.find(&mut |field| field.answers_to(key)).is_some(),
    };
    match shape {
        Shape::Any | Shape::Map { .. } | Shape::Foreign(_) => true,
        Shape::Option(inner) => has_key(inner, key, fuel),
        Shape::Tuple(fields) => among(fields),
        Shape::Named(link) => match link.get().body {
            Body::Struct(fields) => among(fields),
            Body::Converted(source) => has_key(source, key, fuel),
            Body::Enum(of) => of.variants.iter().any(|variant| match of.tagging {
                _ if variant.untagged => among(variant.fields),
                Tagging::External => {
                    variant.catch_all || variant.names().any(|name| name.eq_ignore_ascii_case(key))
                }
                Tagging::Internal { tag } => key == tag || among(variant.fields),
                Tagging::Adjacent { tag, content } => key == tag || key == content,
            }),
        },
        _ => false,
    }
}
