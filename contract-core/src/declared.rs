//! Paths that are safe as labels: a contract has only so many, and none holds text from a reply.

use crate::shape::{Body, Fields, Presence, Shape, Style, Tagging};
use crate::verdict::{Path, Segment};
use std::fmt::{self, Write};

/// One step of a declared path.
#[derive(Clone, Copy)]
pub(crate) enum Piece {
    Name(&'static str),
    Position(usize),
    Item,
    Key,
}

impl Piece {
    pub fn append_to(self, path: &mut String) {
        let dot = if path.is_empty() { "" } else { "." };
        let _: fmt::Result = match self {
            Piece::Name(name) => write!(path, "{dot}{name}"),
            Piece::Position(index) => write!(path, "[{index}]"),
            Piece::Item => write!(path, "[]"),
            Piece::Key => write!(path, "{dot}*"),
        };
    }
}

/// As much of the path as the contract declares, such as `lines[].amount` or `scores.*`.
///
/// A type that holds itself goes by its outermost place.
pub(crate) fn declared(root: &Shape, path: &Path) -> String {
    let mut text = String::new();
    // Several, where the path does not say which variant it is in.
    let mut shapes = vec![*root];
    let mut entered = Vec::new();
    for segment in path.segments() {
        let mut step = Step { segment, piece: None, shapes: Vec::new(), open: Vec::new() };
        shapes.iter().for_each(|shape| step.enter(shape));
        let Some(piece) = step.piece else { break };
        if let Some(name) = shapes.iter().find_map(type_name) {
            match entered.iter().position(|&(known, _)| known == name) {
                Some(first) => {
                    entered.truncate(first + 1);
                    text.truncate(entered[first].1);
                }
                None => entered.push((name, text.len())),
            }
        }
        piece.append_to(&mut text);
        shapes = step.shapes;
    }
    text
}

fn type_name(shape: &Shape) -> Option<&'static str> {
    match shape {
        Shape::Option(inner) => type_name(inner),
        Shape::Named(link) => Some(link.get().type_name()),
        _ => None,
    }
}

/// Where one segment can lead.
struct Step<'a> {
    segment: &'a Segment,
    piece: Option<Piece>,
    /// A variant's contents have no shape of their own, and stand here as a `Tuple`.
    shapes: Vec<Shape>,
    /// The types already looked into.
    open: Vec<&'static str>,
}

impl Step<'_> {
    fn enter(&mut self, shape: &Shape) {
        match (*shape, self.segment) {
            (Shape::Option(inner), _) => self.enter(inner),
            (Shape::List(list), Segment::Index(_)) => self.reach(Piece::Item, *list.item),
            (Shape::Map { value, .. }, _) => self.reach(Piece::Key, *value),
            (Shape::Tuple(fields), _) => self.enter_fields(fields),
            (Shape::Named(link), _) if !self.open.contains(&link.get().type_name()) => {
                self.open.push(link.get().type_name());
                self.enter_body(&link.get().body);
            }
            _ => {}
        }
    }

    fn enter_body(&mut self, body: &Body) {
        let enumeration = match *body {
            Body::Struct(fields) => return self.enter_fields(fields),
            Body::Converted(source) => return self.enter(source),
            Body::Enum(enumeration) => enumeration,
        };
        if let Tagging::Internal { tag } | Tagging::Adjacent { tag, .. } = enumeration.tagging {
            self.key(tag, Shape::Null);
        }
        for variant in enumeration.variants {
            match enumeration.tagging {
                _ if variant.untagged => self.enter_fields(variant.fields),
                Tagging::Internal { .. } => self.enter_fields(variant.fields),
                Tagging::External => self.key(variant.name, Shape::Tuple(variant.fields)),
                Tagging::Adjacent { content, .. } => {
                    self.key(content, Shape::Tuple(variant.fields))
                }
            }
        }
    }

    fn enter_fields(&mut self, fields: &Fields) {
        for (index, field) in fields.list.iter().enumerate() {
            match fields.style {
                Style::Named if field.presence != Presence::Flattened => {
                    self.key(field.name, *field.shape)
                }
                Style::Tuple if *self.segment == Segment::Index(index) => {
                    self.reach(Piece::Position(index), *field.shape)
                }
                Style::Tuple => {}
                _ => self.enter(field.shape),
            }
        }
    }

    fn key(&mut self, name: &'static str, shape: Shape) {
        if matches!(self.segment, Segment::Name(written) if written == name) {
            self.reach(Piece::Name(name), shape);
        }
    }

    fn reach(&mut self, piece: Piece, shape: Shape) {
        self.piece.get_or_insert(piece);
        self.shapes.push(shape);
    }
}
