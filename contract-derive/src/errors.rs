//! Gathers every mistake, so that all are reported at once.

use proc_macro2::TokenStream;
use quote::ToTokens;
use std::cell::RefCell;
use std::fmt::Display;

#[derive(Default)]
pub struct Errors(RefCell<Vec<syn::Error>>);

impl Errors {
    pub fn at(&self, tokens: impl ToTokens, message: impl Display) {
        self.push(syn::Error::new_spanned(tokens, message));
    }

    pub fn push(&self, error: syn::Error) {
        self.0.borrow_mut().push(error);
    }

    pub fn keep<T>(&self, result: syn::Result<T>) -> Option<T> {
        result.map_err(|error| self.push(error)).ok()
    }

    pub fn into_tokens(self) -> Option<TokenStream> {
        let errors = self.0.into_inner();
        (!errors.is_empty())
            .then(|| errors.into_iter().map(syn::Error::into_compile_error).collect())
    }
}

/// "did you mean `x`?" if a name is near, or else all of them after `lead`.
pub fn suggestion(written: &str, names: &[impl AsRef<str>], lead: &str) -> String {
    let names = || names.iter().map(AsRef::as_ref);
    match names().map(|name| (strsim::osa_distance(written, name), name)).min() {
        Some((distance, name))
            if 3 * distance <= written.len().max(name.len()).max(3)
                || written.starts_with(name) =>
        {
            format!("did you mean `{name}`?")
        }
        Some(_) => format!(
            "{lead} {}",
            names().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
        ),
        None => "there is none to name here".into(),
    }
}
