//! Money in `Decimal`, read exactly, with a rule across fields.

use llm_contract::prelude::*;
use rust_decimal::Decimal;

/// A shop's offer.
#[derive(Debug, LlmContract)]
#[invariant(
    !self.discounted || self.original_price.is_some_and(|original| original > self.price),
    "a discount needs an original price that is higher than the price"
)]
struct Offer {
    #[contract(gt = 0, multiple_of = 0.01)]
    price: Decimal,
    discounted: bool,
    original_price: Option<Decimal>,
}

fn main() {
    for reply in [
        r#"{"price": 19.99, "discounted": true, "original_price": 19.99}"#,
        r#"{"price": 19.99, "discounted": true, "original_price": "24.50"}"#,
    ] {
        match Offer::from_reply(reply) {
            Ok(offer) => println!("accepted: {:?}", *offer),
            Err(rejection) => println!("{}\n", rejection.feedback()),
        }
    }
}
