//! Doc comments, as the descriptions that a model reads.

use super::named;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, ExprLit, Lit, Meta};

/// Its tokens are an expression of type `&'static str`.
pub struct Doc(Vec<Expr>);

impl Doc {
    pub fn parse(attrs: &[Attribute]) -> Self {
        let text = |attr: &Attribute| match &attr.meta {
            Meta::NameValue(doc) => Some(doc.value.clone()),
            _ => None,
        };
        Doc(named(attrs, "doc").filter_map(text).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl ToTokens for Doc {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let literal = |piece: &Expr| match piece {
            Expr::Lit(ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        };
        match self.0.iter().map(literal).collect::<Option<Vec<_>>>() {
            Some(pieces) => unwrap_lines(&pieces).to_tokens(tokens),
            // Only the compiler can expand `include_str!` and its kind.
            None => {
                let pieces = &self.0;
                tokens.extend(quote!(__c::str::trim_ascii(__c::concat!(#(#pieces, "\n"),*))));
            }
        }
    }
}

/// Joins lines that were only wrapped, and keeps paragraphs and the items of lists apart.
fn unwrap_lines(pieces: &[String]) -> String {
    let mut text = String::new();
    let mut gap = "";
    for piece in pieces {
        let is_block_comment = piece.contains('\n');
        for line in piece.split('\n').map(str::trim) {
            let line =
                line.strip_prefix('*').filter(|_| is_block_comment).map_or(line, str::trim_start);
            let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
            let is_item = ["- ", "* ", "|", "#", "```"].iter().any(|mark| line.starts_with(mark))
                || after_number.starts_with(". ");
            if line.is_empty() {
                gap = if text.is_empty() { "" } else { "\n\n" };
            } else {
                text.push_str(if is_item && gap == " " { "\n" } else { gap });
                text.push_str(line);
                gap = " ";
            }
        }
    }
    text
}
