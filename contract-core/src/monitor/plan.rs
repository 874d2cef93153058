//! What there is to count in a contract, and where each count is kept.

use super::distribution::{Distribution, Measure, YES_NO};
use crate::declared::Piece;
use crate::shape::{
    Body, Choices, Constraints, Definition, Enum, Fields, Presence, Shape, Style, Tagging,
};
use crate::walk::{NOWHERE, Site};

/// Types that share their parts can have exponentially many places. Those past this are not counted.
const MAX_SITES: usize = 20_000;

const BLANK: Site = Site { within: NOWHERE, tally: NOWHERE, choices: &[] };

pub(super) struct Plan {
    /// The root is first.
    pub sites: Vec<Site>,
    /// One for each tally, with every count at zero.
    pub places: Vec<Distribution>,
    /// The types that are being planned, to which one that holds itself goes back.
    open: Vec<(&'static Definition, usize)>,
}

impl Plan {
    pub fn of(shape: &Shape) -> Self {
        let mut plan = Plan { sites: vec![BLANK], places: Vec::new(), open: Vec::new() };
        plan.value(0, shape, &Constraints::NONE, "");
        plan
    }

    fn value(&mut self, site: usize, shape: &Shape, constraints: &Constraints, path: &str) {
        if site >= self.sites.len() {
            return;
        }
        let each = constraints.each.unwrap_or(&Constraints::NONE);
        let mut holder = |measure, inner, constraints, inner_path: &str| {
            self.tally(site, measure, path, &YES_NO);
            let within = self.reserve(site, 1);
            self.value(within, inner, constraints, inner_path);
        };
        match *shape {
            Shape::Option(inner) => holder(Measure::Null, inner, constraints, path),
            Shape::List(list) => holder(Measure::Empty, list.item, each, &join(path, Piece::Item)),
            Shape::Map { value, .. } => {
                holder(Measure::Empty, value, each, &join(path, Piece::Key))
            }
            Shape::Bool => self.tally(site, Measure::Value, path, &["false", "true"]),
            Shape::Text(None) => {
                if let Some(Choices::Fixed(choices)) = constraints.choices {
                    self.sites[site].choices = choices;
                    self.tally(site, Measure::Value, path, choices);
                }
            }
            Shape::Tuple(fields) => {
                let first = self.reserve(site, fields.list.len());
                self.fields(first, fields, constraints, path);
            }
            Shape::Named(link) => self.named(site, link.get(), constraints, path),
            _ => {}
        }
    }

    fn named(
        &mut self,
        site: usize,
        definition: &'static Definition,
        constraints: &Constraints,
        path: &str,
    ) {
        let id = |definition: &Definition| (definition.type_name(), definition.line);
        if let Some(&(_, outer)) = self.open.iter().find(|(open, _)| id(open) == id(definition)) {
            self.sites[site] = self.sites[outer];
            return;
        }
        self.open.push((definition, site));
        let first = self.reserve(site, definition.fields().count());
        match definition.body {
            Body::Struct(fields) => self.fields(first, fields, constraints, path),
            Body::Enum(enumeration) => self.variants(site, first, enumeration, path),
            Body::Converted(_) => {}
        }
        self.open.pop();
    }

    fn variants(&mut self, site: usize, mut first: usize, enumeration: &Enum, path: &str) {
        let names: Vec<_> = enumeration.variants.iter().map(|variant| variant.name).collect();
        self.tally(site, Measure::Value, path, &names);
        for variant in enumeration.variants {
            let in_variant = format!("{path}({})", variant.name);
            let path = match enumeration.tagging {
                _ if variant.untagged => in_variant,
                Tagging::Internal { .. } => in_variant,
                Tagging::Adjacent { content, .. } => join(&in_variant, Piece::Name(content)),
                Tagging::External => join(path, Piece::Name(variant.name)),
            };
            self.fields(first, variant.fields, &Constraints::NONE, &path);
            first += variant.fields.list.len();
        }
    }

    fn fields(&mut self, first: usize, fields: &Fields, outer: &Constraints, path: &str) {
        for (index, field) in fields.list.iter().enumerate() {
            let path = match fields.style {
                Style::Tuple => join(path, Piece::Position(index)),
                Style::Named if field.presence != Presence::Flattened => {
                    join(path, Piece::Name(field.name))
                }
                _ => path.to_owned(),
            };
            let inherits = fields.carrier == Some(index) && outer.innermost_choices().is_some();
            let constraints = if inherits { outer } else { field.constraints };
            self.value(first + index, field.shape, constraints, &path);
        }
    }

    /// Makes the sites within one, and gives the first.
    fn reserve(&mut self, site: usize, count: usize) -> usize {
        let first = self.sites.len();
        if first + count <= MAX_SITES {
            self.sites.resize(first + count, BLANK);
            self.sites[site].within = first as u32;
        }
        self.sites[site].within as usize
    }

    fn tally(&mut self, site: usize, measure: Measure, path: &str, values: &[&str]) {
        self.sites[site].tally = self.places.len() as u32;
        self.places.push(Distribution::new(measure, path, values.iter().map(|&value| (value, 0))));
    }
}

fn join(path: &str, piece: Piece) -> String {
    let mut path = path.to_owned();
    piece.append_to(&mut path);
    path
}
