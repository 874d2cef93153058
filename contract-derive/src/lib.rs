//! The derive macro of `llm-contract`. Depend on that crate, which re-exports it.

mod attr;
mod check;
mod errors;
mod expand;
mod model;

use errors::Errors;
use model::Contract;
use proc_macro::TokenStream;
use syn::{DeriveInput, parse_macro_input};

/// Makes a struct or an enum a contract: one definition for the schema, the validator and the feedback.
///
/// It reads doc comments, `#[contract]`, `#[invariant]`, `#[evidence]`, `#[enum_closed]` and `#[serde]`.
/// The `llm_contract` crate's manual describes each.
#[proc_macro_derive(LlmContract, attributes(contract, invariant, evidence, enum_closed, serde))]
pub fn derive_llm_contract(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let errors = Errors::default();
    let contract = Contract::parse(&input, &errors);
    check::check(&contract, &errors);
    match errors.into_tokens() {
        None => expand::contract(&contract),
        Some(errors) => expand::stub(&contract, &errors),
    }
    .into()
}
