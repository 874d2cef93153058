//! Gathers every mistake, so that all are reported at once.

use proc_macro2::TokenStream;
use std::cell::RefCell;

/// Reports a formatted message at some tokens.
macro_rules! report {
    ($errors:expr, $tokens:expr, $($message:tt)+) => {
        $errors.push(syn::Error::new_spanned($tokens, format!($($message)+)))
    };
}

pub(crate) use report;

#[derive(Default)]
pub struct Errors(RefCell<Vec<syn::Error>>);

impl Errors {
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
                || written.starts_with(name)
                || name.strip_prefix(written).is_some_and(|rest| rest.starts_with('_')) =>
        {
            format!("did you mean `{name}`?")
        }
        Some(_) => format!(
            "{lead} {}",
            names().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
        ),
        None => "it has none to name".into(),
    }
}
