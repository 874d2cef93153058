//! The compile-time check that merging structs into one object brings no key in twice.

use super::{Body, ConstText, Field, Fields, Presence, Shape, Style};

impl Fields {
    /// Panics, at compile time, if flattening brings a key in twice, or one that is the enum's tag.
    #[track_caller]
    pub const fn assert_distinct_keys(&self, owner: &str, tag: Option<&str>) {
        let Some(key) = self.key_shared_with(self, tag) else { return };
        let mut message = ConstText::EMPTY;
        message.push("two keys of `");
        message.push(owner);
        message.push("` are both written `");
        message.push(key);
        message.push("`, once the struct that it holds is merged into it: rename one");
        panic!("{}", message.as_str());
    }

    /// A key of the flattened or tagged `inner` that is `tag`, or stands twice among these fields.
    const fn key_shared_with(&self, inner: &Fields, tag: Option<&str>) -> Option<&'static str> {
        let mut rest = inner.list;
        while let [field, tail @ ..] = rest {
            if let Some(nested) = field.merged_fields(inner) {
                if let Some(key) = self.key_shared_with(nested, tag) {
                    return Some(key);
                }
            } else {
                let mut index = 0;
                while index <= field.aliases.len() {
                    let key = if index == 0 { field.name } else { field.aliases[index - 1] };
                    if self.count_key(key) > 1 || matches!(tag, Some(tag) if same(tag, key)) {
                        return Some(key);
                    }
                    index += 1;
                }
            }
            rest = tail;
        }
        None
    }

    const fn count_key(&self, key: &str) -> usize {
        let (mut count, mut rest) = (0, self.list);
        while let [field, tail @ ..] = rest {
            if let Some(nested) = field.merged_fields(self) {
                count += nested.count_key(key);
            } else {
                count += same(field.name, key) as usize;
                let mut aliases = field.aliases;
                while let [alias, others @ ..] = aliases {
                    count += same(alias, key) as usize;
                    aliases = others;
                }
            }
            rest = tail;
        }
        count
    }
}

impl Field {
    /// The fields that stand in this one's place, if it has no key of its own among `siblings`.
    const fn merged_fields(&self, siblings: &Fields) -> Option<&'static Fields> {
        if !matches!(self.presence, Presence::Flattened)
            && !matches!(siblings.style, Style::Newtype)
        {
            return None;
        }
        let mut shape = self.shape;
        while let Shape::Named(link) = shape {
            let Some(definition) = link.direct() else { break };
            match definition.body {
                Body::Struct(fields) => return Some(fields),
                Body::Converted(source) => shape = source,
                Body::Enum(_) => break,
            }
        }
        Some(&Fields::UNIT)
    }
}

const fn same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([first, a_rest @ ..], [second, b_rest @ ..]) = (a, b) {
        if *first != *second {
            return false;
        }
        (a, b) = (a_rest, b_rest);
    }
    a.is_empty() && b.is_empty()
}
