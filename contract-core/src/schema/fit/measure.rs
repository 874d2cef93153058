//! What one type adds to a schema, apart from the types that it holds.

use super::walk::{Role, Site, Walk};
use crate::schema::Root;
use crate::schema::dialect::AnyJson;
use crate::schema::unfit::Cause;
use crate::shape::{
    Body, Choices, Definition, ENTRY_KEYS, Enum, Field, Fields, Presence, Shape, Style, Tagging,
    Variant,
};

impl Walk<'_> {
    pub const fn measure_root(&mut self, root: Root, site: Site) {
        match root {
            Root::Reply(shape) => self.shape(shape, site),
            Root::Arguments(tool) => {
                self.types[site.owner].name = tool.name;
                self.contents(tool.fields, site);
            }
        }
    }

    pub const fn measure(&mut self, definition: &'static Definition, site: Site) {
        let own = &mut self.types[site.owner];
        own.name = definition.name;
        own.is_copied = definition.is_wrapper();
        match definition.body {
            Body::Struct(fields) => self.contents(fields, site),
            Body::Enum(enumeration) => self.enumeration(enumeration, site),
            Body::Converted(source) => self.shape(source, site),
        }
    }

    const fn shape(&mut self, shape: &'static Shape, site: Site) {
        match shape {
            Shape::Named(link) => self.push(*link, site),
            Shape::Option(inner) => {
                self.types[site.owner].usage.unions += 1;
                self.shape(inner, Site { role: Role::Part, ..site });
            }
            Shape::List(list) => self.shape(list.item, Site { role: Role::Part, ..site }),
            Shape::Tuple(fields) => self.contents(fields, site),
            Shape::Map { key, value } => {
                let entry = self.object(site);
                self.key(ENTRY_KEYS[0], entry);
                self.key(ENTRY_KEYS[1], entry);
                self.shape(value, entry);
                self.shape(key, entry);
            }
            Shape::Any if matches!(self.abilities.any_json, AnyJson::Refused) => {
                self.refuse(Cause::AnyJson, site);
            }
            Shape::Foreign(_) => self.foreign = Some(site),
            _ => {}
        }
    }

    const fn contents(&mut self, fields: &'static Fields, site: Site) {
        let inside = match fields.style {
            Style::Named | Style::Tuple => self.object(site),
            Style::Newtype | Style::Unit => site,
        };
        if matches!((fields.style, site.role), (Style::Named, Role::Whole)) {
            self.types[site.owner].is_record = true;
        }
        self.fields(fields, inside);
    }

    const fn fields(&mut self, fields: &'static Fields, site: Site) {
        // From the last, so that the first comes off the stack first.
        let mut rest = fields.list;
        while let [before @ .., field] = rest {
            rest = before;
            let named = matches!(fields.style, Style::Named);
            let site = if named { Site { field: field.name, ..site } } else { site };
            if matches!(fields.style, Style::Newtype) {
                self.shape(field.shape, site);
            } else {
                self.property(field, site);
            }
            if let Some(Choices::Fixed(mut names)) = field.constraints.innermost_choices() {
                let (values, mut characters) = (names.len(), 0);
                while let [name, tail @ ..] = names {
                    (characters, names) = (characters + self.width(name, values), tail);
                }
                self.names(values, characters, site);
            }
        }
    }

    const fn property(&mut self, field: &'static Field, site: Site) {
        let optional = Site { optional: true, ..site };
        match (field.presence, field.shape) {
            (Presence::Flattened, shape) => {
                return self.shape(shape, Site { role: Role::Merged, ..site });
            }
            (Presence::Required, shape) => self.shape(shape, site),
            // Null is not its default, so it needs a union whether or not it is required.
            (Presence::Defaulted, shape @ Shape::Option(_)) => self.shape(shape, optional),
            (_, &Shape::Option(shape) | shape) => {
                self.types[site.owner].usage.optional += 1;
                self.shape(shape, optional);
            }
        }
        self.key(field.name, site);
    }

    const fn enumeration(&mut self, enumeration: &'static Enum, site: Site) {
        let site = Site { role: Role::Part, ..site };
        let (mut names, mut characters, mut branches) = (0, 0, 0);
        let mut rest = enumeration.variants;
        while let [before @ .., variant] = rest {
            rest = before;
            if enumeration.is_bare_name(variant) {
                names += 1;
                characters += self.width(variant.name, enumeration.variants.len());
            } else {
                branches += 1;
                self.variant(variant, enumeration.tagging, Site { field: variant.name, ..site });
            }
        }
        self.names(names, characters, site);
        match branches + (names > 0) as usize {
            0 if !self.abilities.validates => self.refuse(Cause::NoVariants, site),
            0 | 1 => {}
            _ => self.types[site.owner].usage.unions += 1,
        }
    }

    const fn variant(&mut self, variant: &'static Variant, tagging: Tagging, site: Site) {
        if variant.untagged {
            return self.contents(variant.fields, site);
        }
        let inside = self.object(site);
        let (tag, content) = match tagging {
            Tagging::External => (None, Some(variant.name)),
            Tagging::Internal { tag } => (Some(tag), None),
            Tagging::Adjacent { tag, content } => (Some(tag), Some(content)),
        };
        if let Some(tag) = tag {
            self.key(tag, inside);
            self.names(1, variant.name.len(), inside);
        }
        match (variant.fields.style, content) {
            (Style::Unit, _) => {}
            (_, Some(content)) => {
                self.key(content, inside);
                self.contents(variant.fields, inside);
            }
            (Style::Newtype, None) => {
                self.fields(variant.fields, Site { role: Role::Merged, ..inside });
            }
            (_, None) => self.fields(variant.fields, inside),
        }
    }

    /// Counts an object, and gives the place of what it holds.
    const fn object(&mut self, site: Site) -> Site {
        let (own, depth) = (&mut self.types[site.owner], site.depth + 1);
        if depth > own.depth {
            own.depth = depth;
        }
        Site { depth, role: Role::Part, ..site }
    }

    const fn key(&mut self, name: &str, site: Site) {
        let usage = &mut self.types[site.owner].usage;
        usage.properties += 1;
        usage.characters += name.len();
    }

    const fn names(&mut self, values: usize, characters: usize, site: Site) {
        let usage = &mut self.types[site.owner].usage;
        usage.enum_values += values;
        usage.characters += characters;
        if !self.abilities.long_enum.allows(values, characters) {
            self.refuse(Cause::LongEnum(characters), site);
        }
    }

    /// The characters of one name among so many. Where that cannot matter, its bytes stand in.
    const fn width(&self, name: &str, values: usize) -> usize {
        let (mut width, mut rest) = (name.len(), name.as_bytes());
        while values > self.abilities.long_enum.values
            && let [byte, tail @ ..] = rest
        {
            (width, rest) = (width - (*byte & 0xc0 == 0x80) as usize, tail);
        }
        width
    }
}
