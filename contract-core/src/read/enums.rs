//! Telling which variant of an enum was written, in each of serde's taggings.

use super::cursor::Reader;
use super::keys::Part;
use crate::contract::Contract;
use crate::rules::sole_match_but_for_case;
use crate::shape::{Enum, Field, Fields, Shape, Style, Tagging, Variant};
use crate::verdict::{Allowed, Expected, Fault, Repair, Written};
use crate::walk::{At, Step};

/// Reads the contents of a variant, by its index. Those of a unit variant are not read.
pub(super) type ReadContents<'f> = dyn FnMut(usize, &mut Reader<'_>, &At<'_>) + 'f;

impl Reader<'_> {
    /// Reads an enum whose values are all bare names.
    #[inline]
    pub fn plain_enum<T: Contract>(&mut self, of: &'static Enum, at: &At<'_>) -> Option<T> {
        let index = self.plain_variant(of, at)?;
        T::read_variant(index, self, at)
    }

    #[inline]
    pub fn any_enum<T: Contract>(&mut self, of: &'static Enum, at: &At<'_>) -> Option<T> {
        let mut value = None;
        let told = self
            .variant(of, at, &mut |index, reader, at| value = T::read_variant(index, reader, at));
        told.and(value)
    }

    /// Gives a variant's reader a function of its own, so that a large enum has no large frame.
    #[inline(never)]
    pub fn apart<T>(
        &mut self,
        at: &At<'_>,
        read: impl FnOnce(&mut Self, &At<'_>) -> Option<T>,
    ) -> Option<T> {
        read(self, at)
    }

    fn plain_variant(&mut self, of: &'static Enum, at: &At<'_>) -> Option<usize> {
        let index = self.variant_name(of, Expected::Enum(of), at)?;
        self.note_abstention(of, index, at);
        Some(index)
    }

    #[inline(always)]
    fn note_abstention(&mut self, of: &'static Enum, index: usize, at: &At<'_>) {
        if let Some(action) = of.variants.get(index).and_then(|variant| variant.abstain) {
            self.checker.abstained(at, action);
        }
    }

    fn variant(
        &mut self,
        of: &'static Enum,
        at: &At<'_>,
        read: &mut ReadContents<'_>,
    ) -> Option<()> {
        // The derive sees to it that untagged variants come last.
        let index = match of.variants.last() {
            Some(last) if last.untagged => self.first_that_fits(of, at, read),
            _ => self.tagged(of, at, read),
        }?;
        self.note_abstention(of, index, at);
        Some(())
    }

    #[inline(always)]
    fn variant_name(
        &mut self,
        of: &'static Enum,
        expected: Expected,
        at: &At<'_>,
    ) -> Option<usize> {
        self.guessed_variant(of).or_else(|| self.variant_name_leniently(of, expected, at))
    }

    #[inline(always)]
    fn guessed_variant(&mut self, of: &'static Enum) -> Option<usize> {
        let (guess, closing) = self.guess(&of.index);
        let Variant { literal, name, .. } = of.variants.get(guess)?;
        self.eat_guess(literal, name, closing, 1).then_some(guess)
    }

    #[inline(never)]
    fn variant_name_leniently(
        &mut self,
        of: &'static Enum,
        expected: Expected,
        at: &At<'_>,
    ) -> Option<usize> {
        let start = self.pos;
        let Some(name) = self.string() else {
            self.wrong_type(at, expected);
            return None;
        };
        self.variant_named(of, &name, start, at)
    }

    fn variant_named(
        &mut self,
        of: &'static Enum,
        name: &str,
        start: usize,
        at: &At<'_>,
    ) -> Option<usize> {
        if let Some(index) =
            of.variants.iter().position(|variant| variant.name == name && !variant.untagged)
        {
            return Some(index);
        }
        let names = || {
            of.tagged()
                .enumerate()
                .flat_map(|(index, variant)| variant.names().map(move |name| (index, name)))
        };
        if let Some((index, _)) = names().find(|&(_, known)| known == name) {
            return Some(index);
        }
        if let Some(index) = sole_match_but_for_case(name, names()) {
            self.note(Repair::EnumCase);
            return Some(index);
        }
        of.tagged().position(|variant| variant.catch_all).or_else(|| {
            let fault =
                || Fault::Enum { written: Written::text(name), allowed: Allowed::Variants(of) };
            self.misfit(start, at, &fault)
        })
    }

    pub(super) fn tagged(
        &mut self,
        of: &'static Enum,
        at: &At<'_>,
        read: &mut ReadContents<'_>,
    ) -> Option<usize> {
        let (tag, content) = match (of.tagging, self.peek()) {
            (Tagging::External, b'{') => return self.keyed_variant(of, at, read),
            (Tagging::External, _) => return self.bare_variant(of, at, read),
            (Tagging::Internal { tag }, b'{') => (tag, None),
            (Tagging::Adjacent { tag, content }, b'{') => (tag, Some(content)),
            _ => {
                self.wrong_type(at, Expected::Enum(of));
                return None;
            }
        };
        let outer = self.part;
        let (index, end) = self.find_tag(of, tag, at)?;
        let shared = at.child(Step::Tag { key: tag, end });
        match (content, of.variants[index].fields.style) {
            (Some(content), _) => self.adjacent_contents(of, index, content, &shared, read),
            (None, Style::Unit) => {
                self.empty_object(&shared)?;
                read(index, self, &shared);
            }
            (None, _) => read(index, self, &shared),
        }
        self.part = outer;
        Some(index)
    }

    /// `"name"`
    fn bare_variant(
        &mut self,
        of: &'static Enum,
        at: &At<'_>,
        read: &mut ReadContents<'_>,
    ) -> Option<usize> {
        let start = self.pos;
        let index = self.variant_name(of, Expected::Enum(of), at)?;
        let variant = &of.variants[index];
        if variant.fields.style != Style::Unit {
            let wanted = Expected::Variant(variant).wanted();
            return self.misfit(start, at, &|| Fault::Type {
                written: Written::text(variant.name),
                wanted,
            });
        }
        read(index, self, at);
        Some(index)
    }

    /// `{"name": contents}`
    fn keyed_variant(
        &mut self,
        of: &'static Enum,
        at: &At<'_>,
        read: &mut ReadContents<'_>,
    ) -> Option<usize> {
        let start = self.pos;
        let one_key =
            || Fault::Type { written: Written::Object, wanted: Expected::Enum(of).wanted_at(at) };
        self.enter();
        if !self.more(true, b'}') {
            return self.misfit(start, at, &one_key);
        }
        let index = match self.guessed_variant(of) {
            Some(index) => self.colon().map(|()| index),
            None => self.key().and_then(|name| self.variant_named(of, &name, start, at)),
        };
        match index {
            Some(index) => {
                self.contents(of, index, &at.child(Step::Name(of.variants[index].name)), read)
            }
            None => self.skip_value(),
        }
        if self.more(false, b'}') {
            self.misfit::<()>(self.pos, at, &one_key);
            self.skip_members();
            return None;
        }
        index
    }

    /// The contents as a value of their own, where those of a unit variant are null.
    pub(super) fn contents(
        &mut self,
        of: &'static Enum,
        index: usize,
        at: &At<'_>,
        read: &mut ReadContents<'_>,
    ) {
        if of.variants[index].fields.style != Style::Unit || self.unit(at).is_some() {
            read(index, self, at);
        }
    }

    /// Reads the tag, and goes back to the object's start. Gives the variant and the tag's end.
    fn find_tag(
        &mut self,
        of: &'static Enum,
        tag: &'static str,
        at: &At<'_>,
    ) -> Option<(usize, usize)> {
        let (start, depth_left) = (self.pos, self.depth_left);
        let at = at.child(Step::Name(tag));
        self.enter();
        let (mut first, mut before) = (true, 0);
        loop {
            if !self.more(first, b'}') {
                return self.misfit(start, &at, &|| Fault::Missing(Expected::Names(of).wanted()));
            }
            if self.key()? == tag {
                break;
            }
            self.skip_value();
            (first, before) = (false, self.pos);
        }
        let Some(index) = self.variant_name(of, Expected::Names(of), &at) else {
            if self.more(false, b'}') {
                self.skip_members();
            }
            return None;
        };
        let end = self.pos;
        if first {
            (self.pos, self.part) =
                (start, Part { from: end, at_key: false, ..Part::whole(start) });
        } else if self.rewind(start) {
            self.part = Part { tag: (before, end), ..Part::whole(start) };
        } else {
            return None;
        }
        self.depth_left = depth_left;
        Some((index, end))
    }

    /// `{"tag": "name", "content": contents}`, where `at` knows the tag.
    fn adjacent_contents(
        &mut self,
        of: &'static Enum,
        index: usize,
        content: &'static str,
        at: &At<'_>,
        read: &mut ReadContents<'_>,
    ) {
        let Step::Tag { key: tag, end: tag_end } = at.step else { return };
        let fields = of.variants[index].fields;
        let at = at.owner();
        let content_at = at.child(Step::Name(content));
        let (mut first, mut seen) = (true, false);
        self.enter();
        while self.more(std::mem::take(&mut first), b'}') {
            let start = self.pos;
            let Some(key) = self.key() else { return };
            if key == content && !std::mem::replace(&mut seen, true) {
                self.contents(of, index, &content_at, read);
                continue;
            }
            self.skip_value();
            if key == content {
                self.misfit::<()>(start, &content_at, &|| Fault::Duplicate);
            } else if key != tag {
                self.misfit::<()>(start, &at.child(Step::Key(&key)), &|| Fault::UnknownBesideTag {
                    tag,
                    content,
                });
            } else if self.pos != tag_end {
                self.misfit::<()>(start, &at.child(Step::Name(tag)), &|| Fault::Duplicate);
            }
        }
        match fields {
            _ if seen => {}
            Fields { style: Style::Unit, .. } => read(index, self, &content_at),
            // As serde has it: contents that are an `Option` may be left out.
            Fields {
                style: Style::Newtype, list: [Field { shape: Shape::Option(_), .. }], ..
            } => {
                let mut null = Reader::new("null", self.checker.grounds);
                std::mem::swap(&mut null.checker, &mut self.checker);
                read(index, &mut null, &content_at);
                std::mem::swap(&mut null.checker, &mut self.checker);
            }
            _ => {
                _ = self.misfit::<()>(self.pos, &content_at, &|| {
                    Fault::Missing(Expected::Fields(fields).wanted())
                })
            }
        }
    }
}
