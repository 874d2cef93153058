//! Which patterns a provider can be trusted with, and how to spell them for it.

use crate::schema::dialect::Patterns;
use regex_syntax::ParserBuilder;
use regex_syntax::ast::{self, Ast, ClassSetItem, RepetitionKind, RepetitionRange};
use regex_syntax::hir::{Class, Hir, HirKind, Look, Repetition};

/// How far a grammar may unroll repetitions, those within others multiplied.
const MAX_REPEATS: u32 = 1000;

/// More ranges than this make a class of Unicode's, such as `\p{L}`.
const MAX_RANGES: usize = 24;

pub(super) fn spell(source: &str, patterns: Patterns) -> Option<String> {
    match patterns {
        Patterns::All => Some(source.into()),
        Patterns::Common(max_count) => {
            let parsed = ast::parse::Parser::new().parse(source).ok()?;
            is_common(&parsed, max_count).then(|| source.into())
        }
        Patterns::Grammar => for_grammar(source),
        Patterns::Ignored => None,
    }
}

fn is_common(pattern: &Ast, max_count: u32) -> bool {
    let all = |parts: &[Ast]| parts.iter().all(|part| is_common(part, max_count));
    match pattern {
        Ast::Empty(_) | Ast::Dot(_) => true,
        Ast::Flags(_) | Ast::ClassUnicode(_) => false,
        Ast::Literal(literal) => is_common_literal(literal),
        Ast::Assertion(assertion) => {
            matches!(assertion.kind, ast::AssertionKind::StartLine | ast::AssertionKind::EndLine)
        }
        Ast::ClassPerl(class) => !class.negated,
        Ast::ClassBracketed(class) => {
            matches!(&class.kind, ast::ClassSet::Item(item) if is_common_in_class(item))
        }
        Ast::Repetition(repetition) => {
            use RepetitionRange::{AtLeast, Bounded, Exactly};
            let count = match repetition.op.kind {
                RepetitionKind::Range(Exactly(count) | AtLeast(count) | Bounded(_, count)) => count,
                _ => 1,
            };
            repetition.greedy && count <= max_count && is_common(&repetition.ast, max_count)
        }
        Ast::Group(group) => {
            !matches!(group.kind, ast::GroupKind::CaptureName { .. })
                && group.flags().is_none_or(|flags| flags.items.is_empty())
                && is_common(&group.ast, max_count)
        }
        Ast::Alternation(alternation) => all(&alternation.asts),
        Ast::Concat(concat) => all(&concat.asts),
    }
}

fn is_common_in_class(item: &ClassSetItem) -> bool {
    match item {
        ClassSetItem::Literal(literal) => is_common_literal(literal),
        ClassSetItem::Range(range) => [&range.start, &range.end].into_iter().all(is_common_literal),
        ClassSetItem::Perl(class) => !class.negated,
        ClassSetItem::Union(union) => union.items.iter().all(is_common_in_class),
        _ => false,
    }
}

fn is_common_literal(literal: &ast::Literal) -> bool {
    use ast::LiteralKind::{HexFixed, Meta, Special, Superfluous, Verbatim};
    match literal.kind {
        // Elsewhere, `[]a]` is an empty class and two letters.
        Verbatim => literal.c != ']',
        Meta | Superfluous | HexFixed(ast::HexLiteralKind::X) => true,
        Special(_) => matches!(literal.c, '\t' | '\n' | '\r'),
        _ => false,
    }
}

/// Grammar engines match the whole string, know no shorthand such as `\d`, and apply a pattern to
/// the JSON text itself, where a `.` would let a bare `"` through.
fn for_grammar(source: &str) -> Option<String> {
    let parse = |unicode| ParserBuilder::new().unicode(unicode).build().parse(source).ok();
    let parsed = parse(false).or_else(|| parse(true))?;
    let HirKind::Concat(parts) = parsed.kind() else { return None };
    let [first, inner @ .., last] = &parts[..] else { return None };
    if inner.is_empty() || *first != Hir::look(Look::Start) || *last != Hir::look(Look::End) {
        return None;
    }
    Some(format!("^{}$", sequence(inner, 1)?))
}

fn sequence(parts: &[Hir], repeats: u32) -> Option<String> {
    parts.iter().map(|part| explicit(part, repeats)).collect()
}

fn explicit(pattern: &Hir, repeats: u32) -> Option<String> {
    match pattern.kind() {
        HirKind::Empty | HirKind::Look(_) => None,
        HirKind::Literal(bytes) => str::from_utf8(&bytes.0).ok()?.chars().map(literal).collect(),
        HirKind::Class(class) => bracketed(class),
        HirKind::Capture(capture) => explicit(&capture.sub, repeats),
        HirKind::Concat(parts) => sequence(parts, repeats),
        HirKind::Alternation(branches) => {
            let branches = branches.iter().map(|branch| explicit(branch, repeats));
            Some(format!("({})", branches.collect::<Option<Vec<_>>>()?.join("|")))
        }
        HirKind::Repetition(Repetition { min, max, sub, .. }) => {
            let repeats = repeats.checked_mul(max.unwrap_or(min.saturating_add(1)))?;
            let mut inner = explicit(sub, repeats).filter(|_| repeats <= MAX_REPEATS)?;
            if !matches!(sub.kind(), HirKind::Class(_)) {
                inner = format!("({inner})");
            }
            Some(match (min, max) {
                (0, Some(1)) => inner + "?",
                (0, None) => inner + "*",
                (1, None) => inner + "+",
                (_, None) => format!("{inner}{{{min},}}"),
                (_, Some(max)) if max == min => format!("{inner}{{{min}}}"),
                (_, Some(max)) => format!("{inner}{{{min},{max}}}"),
            })
        }
    }
}

/// Whether JSON writes the character as it is, and every engine takes it for one.
fn is_plain(c: char) -> bool {
    !c.is_control() && !matches!(c, '"' | '\\' | '\u{10000}'..)
}

fn literal(c: char) -> Option<String> {
    is_plain(c).then(|| if "^$.[]()|{}*+?".contains(c) { format!("\\{c}") } else { c.into() })
}

fn bracketed(class: &Class) -> Option<String> {
    let class = match class {
        Class::Unicode(class) => class,
        Class::Bytes(class) => &class.to_unicode_class()?,
    };
    // llama.cpp's grammars have no `\-`, but they do have `\x2D`.
    let member = |c: char| match c {
        '-' | '^' | '[' | ']' | '&' | '~' => format!("\\x{:02X}", u32::from(c)),
        _ => c.into(),
    };
    let mut members = String::new();
    for range in class.ranges() {
        if class.ranges().len() > MAX_RANGES || !(range.start()..=range.end()).all(is_plain) {
            return None;
        }
        members += &member(range.start());
        if range.len() > 1 {
            members = members + "-" + &member(range.end());
        }
    }
    (!members.is_empty()).then(|| format!("[{members}]"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grammar_gets_explicit_classes_and_plain_groups() {
        for (source, spelled) in [
            (r"^\d{3}-\d{2,}$", "^[0-9]{3}-[0-9]{2,}$"),
            (r"^[\w\-\.]+\/\.$", r"^[\x2D-.0-9A-Z_a-z]+/\.$"),
            (r"^(?P<kind>cat|dog)s??$", "^(cat|dog)(s)?$"),
            (r"\A(?i)ab\z", "^[Aa][Bb]$"),
            ("^[а-я]é*$", "^[а-я](é)*$"),
        ] {
            assert_eq!(spell(source, Patterns::Grammar).as_deref(), Some(spelled));
        }
    }

    #[test]
    fn a_grammar_gets_nothing_that_could_break_it_or_the_json() {
        let unanchored = ["a", "^a", "^a|b$", r"^a\b$", "(?m)^a$"];
        let escaping = ["^.$", "^[^a]$", "^\"$", r"^\\$", r"^\s$"];
        let large = ["^a{1001}$", "^(a{40}){40}$", "^a{4294967295,}$", r"^\p{L}$", r"^[я\d]$"];
        for source in [unanchored, escaping, large, ["^$", "^(a|)$", "(", "^(?=a)$", ""]].concat() {
            assert_eq!(spell(source, Patterns::Grammar), None, "{source}");
        }
    }

    #[test]
    fn only_shared_syntax_goes_to_a_hosted_provider() {
        for source in [r"^\d{1,64}$", r"[^a-z\s]+|(?:x.)?", r"\.\-\x41\n"] {
            assert_eq!(spell(source, Patterns::Common(64)).as_deref(), Some(source));
        }
        let flags = ["(?i)a", "(?i:a)", "(?<n>a)", r"\bx", r"\Ax", "(?=a)"];
        let classes = [r"\pL", "[[:alpha:]]", "[a&&b]", "[]a]", r"\u{41}", "a{65}"];
        for source in [flags, classes].concat() {
            assert_eq!(spell(source, Patterns::Common(64)), None, "{source}");
        }
    }
}
