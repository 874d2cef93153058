//! A contract as a prompt, in a notation that is shorter than a schema and that no model can take
//! for an answer.

use super::Dialect;
use super::dialect::Optional;
use super::outline::{Absence, Bound, Kind, Node, Property};
use super::reshape::Reshaped;
use super::words::{self, Blank, Notes, Voice};
use crate::Grounds;

const OPENING: &str = "Reply with only JSON of this type";

/// The type of a quote.
const VERBATIM: &str = "verbatim";

pub(super) fn write(contract: &Reshaped, dialect: Dialect, grounds: &Grounds) -> String {
    let mut printer = Printer {
        contract,
        grounds,
        keys_may_be_absent: dialect.abilities().optional != Optional::Null,
        any_key_may_be_absent: false,
        has_quotes: false,
    };
    let mut body = printer.line("", &contract.outline.root, Absence::Refused, "");
    for (named, _) in contract.outline.types.iter().zip(&contract.uses).filter(|(_, n)| **n > 1) {
        let head = format!("type {} = ", named.name);
        body = body + "\n" + &printer.line(&head, &named.node, Absence::Refused, "");
    }
    if printer.has_quotes {
        body += &format!("\ntype {VERBATIM} = string copied {}", words::WORD_FOR_WORD);
    }
    let legend = if printer.any_key_may_be_absent { " (? marks optional keys)" } else { "" };
    format!("{OPENING}{legend}:\n{body}")
}

struct Printer<'a, 'l> {
    contract: &'a Reshaped,
    grounds: &'l Grounds,
    keys_may_be_absent: bool,
    any_key_may_be_absent: bool,
    has_quotes: bool,
}

impl<'a> Printer<'a, '_> {
    /// A type between its head and its tail, with its notes beside it or, if they are long, above it.
    fn line(&mut self, head: &str, node: &'a Node, absence: Absence, tail: &str) -> String {
        let mut notes = Notes::new();
        let (blank, or_null) = match absence {
            Absence::Nothing | Absence::Default => (Blank::Null, " | null"),
            Absence::Refused | Absence::Omitted => (Blank::Never, ""),
        };
        let line = format!("{head}{}{or_null}{tail}", self.node(node, blank, &mut notes));
        if absence == Absence::Default && !self.keys_may_be_absent {
            notes.push(words::NULL_IS_DEFAULT.into());
        }
        let lines: Vec<_> = notes.iter().flat_map(|note| note.lines()).collect();
        match lines[..] {
            [] => line,
            [_] | [_, _] if !line.contains('\n') => format!("{line} // {}", lines.join(" ")),
            _ => {
                let comments = lines.iter().filter(|line| !line.is_empty());
                comments.map(|comment| format!("// {comment}\n")).chain([line]).collect()
            }
        }
    }

    fn node(&mut self, node: &'a Node, blank: Blank, notes: &mut Notes<'a>) -> String {
        words::describe(node, blank, Voice::Terse, notes);
        let mut bounds: Vec<_> = node.bounds.iter().collect();
        let written = match (&node.kind, &bounds[..]) {
            (Kind::Text, [Bound::OneOf(values), ..]) => {
                bounds.remove(0);
                words::listed(values, " | ")
            }
            _ if words::is_quote(node) => {
                self.has_quotes = true;
                self.kind(&node.kind, notes).replacen("string", VERBATIM, 1)
            }
            _ => self.kind(&node.kind, notes),
        };
        if bounds.is_empty() {
            return written;
        }
        format!("{written} ({})", words::bounds(&bounds, &node.kind, Voice::Terse, self.grounds))
    }

    fn kind(&mut self, kind: &'a Kind, notes: &mut Notes<'a>) -> String {
        let mut inner = |node| self.node(node, Blank::Never, notes);
        match kind {
            Kind::Any => "any JSON".into(),
            Kind::Null => "null".into(),
            Kind::Bool => "boolean".into(),
            Kind::Integer(_) => "integer".into(),
            Kind::F32 | Kind::F64 | Kind::Decimal => "number".into(),
            Kind::Text => "string".into(),
            Kind::Names(names) => {
                words::listed(&names.iter().map(|name| &name.name).collect::<Vec<_>>(), " | ")
            }
            Kind::Nullable(node) => inner(node) + " | null",
            Kind::List(item) => format!("[{}, ...]", inner(item)),
            Kind::Map { key, value, .. } => format!("{{<{}>: {}, ...}}", inner(key), inner(value)),
            Kind::Tuple { items, .. } => self.block(["[", "]"], items, |this, item, comma| {
                this.line("", item, Absence::Refused, comma)
            }),
            Kind::Record(properties) => self.block(["{", "}"], properties, Self::property),
            Kind::Union(branches) => {
                let branch = |branch| self.line("| ", branch, Absence::Refused, "");
                format!("one of ({})", indented(branches.iter().map(branch)))
            }
            &Kind::Reference(place) => {
                let contract = self.contract;
                match (&contract.outline.types[place], contract.uses[place]) {
                    (named, 1) => self.node(&named.node, Blank::Never, notes),
                    (named, _) => named.name.to_string(),
                }
            }
        }
    }

    fn property(&mut self, property: &'a Property, comma: &str) -> String {
        let may_be_absent = self.keys_may_be_absent && property.absence != Absence::Refused;
        self.any_key_may_be_absent |= may_be_absent;
        let mark = if may_be_absent { "?" } else { "" };
        let head = match &property.name {
            name if is_word(name) => format!("{name}{mark}: "),
            name => format!("{}{mark}: ", words::quoted(name)),
        };
        self.line(&head, &property.node, property.absence, comma)
    }

    /// The parts between brackets: on one line if they are few and plain, else one to a line.
    fn block<T>(
        &mut self,
        [open, close]: [&str; 2],
        parts: &'a [T],
        write: impl Fn(&mut Self, &'a T, &str) -> String,
    ) -> String {
        let comma = |at| if at + 1 < parts.len() { "," } else { "" };
        let lines = parts.iter().enumerate().map(|(at, part)| write(self, part, comma(at)));
        let lines: Vec<_> = lines.collect();
        let joined = lines.join(" ");
        if joined.len() <= 60 && !joined.contains('\n') && !joined.contains("//") {
            return format!("{open}{joined}{close}");
        }
        format!("{open}{}{close}", indented(lines.into_iter()))
    }
}

fn is_word(name: &str) -> bool {
    name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

fn indented(parts: impl Iterator<Item = String>) -> String {
    parts.map(|part| format!("\n  {}", part.replace('\n', "\n  "))).chain(["\n".into()]).collect()
}
