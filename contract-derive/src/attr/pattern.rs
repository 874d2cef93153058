//! A `pattern`, checked now so that it cannot fail later.

use regex_syntax::ast::{self, AssertionKind, Ast, ClassPerl, ClassPerlKind, ClassSetItem};
use std::convert::Infallible;
use syn::{Error, LitStr, Result};

#[derive(Clone)]
pub struct Pattern {
    pub source: LitStr,
    /// With `\d`, `\w` and `\b` held to ASCII, as JSON Schema has them and the `regex` crate has not.
    pub translated: String,
}

impl Pattern {
    pub fn parse(source: LitStr) -> Result<Self> {
        let mut translated = source.value();
        let invalid = |cause: &dyn std::fmt::Display, way_out: &str| {
            Error::new(
                source.span(),
                format!("the pattern `{}` is not valid: {cause}{way_out}", source.value()),
            )
        };
        let ast =
            ast::parse::Parser::new().parse(&translated).map_err(|error| match error.kind() {
                kind @ (ast::ErrorKind::UnsupportedLookAround
                | ast::ErrorKind::UnsupportedBackreference) => {
                    invalid(kind, "; say that part in an `#[invariant]`")
                }
                kind => invalid(kind, "; put `\\` before a character that is meant as itself"),
            })?;
        let mut translator = regex_syntax::hir::translate::Translator::new();
        translator.translate(&translated, &ast).map_err(|error| invalid(error.kind(), ""))?;
        let Ok(edits) = ast::visit(&ast, AsciiEdits::default());
        for (span, text) in edits.into_iter().rev() {
            translated.replace_range(span.start.offset..span.end.offset, text);
        }
        Ok(Pattern { source, translated })
    }
}

#[derive(Default)]
struct AsciiEdits(Vec<(ast::Span, &'static str)>);

impl AsciiEdits {
    fn class(&mut self, class: &ClassPerl) {
        let ascii = match (&class.kind, class.negated) {
            (ClassPerlKind::Digit, false) => "[0-9]",
            (ClassPerlKind::Digit, true) => "[^0-9]",
            (ClassPerlKind::Word, false) => "[0-9A-Za-z_]",
            (ClassPerlKind::Word, true) => "[^0-9A-Za-z_]",
            (ClassPerlKind::Space, _) => return,
        };
        self.0.push((class.span, ascii));
    }
}

impl ast::Visitor for AsciiEdits {
    type Output = Vec<(ast::Span, &'static str)>;
    type Err = Infallible;

    fn finish(self) -> std::result::Result<Self::Output, Infallible> {
        Ok(self.0)
    }

    fn visit_pre(&mut self, ast: &Ast) -> std::result::Result<(), Infallible> {
        match ast {
            Ast::ClassPerl(class) => self.class(class),
            Ast::Assertion(edge) if edge.kind == AssertionKind::WordBoundary => {
                self.0.push((edge.span, r"(?-u:\b)"))
            }
            Ast::Assertion(edge) if edge.kind == AssertionKind::NotWordBoundary => {
                self.0.push((edge.span, r"(?-u:\B)"))
            }
            _ => {}
        }
        Ok(())
    }

    fn visit_class_set_item_pre(
        &mut self,
        item: &ClassSetItem,
    ) -> std::result::Result<(), Infallible> {
        if let ClassSetItem::Perl(class) = item {
            self.class(class);
        }
        Ok(())
    }
}
