//! From a document to a checked value, with a real model.
//!
//! `LLM_MODEL=ollama:llama3.2 cargo run --features client --example extract [TEXT]`

use std::{env, error::Error, process::ExitCode};

use llm_contract::{Client, Provider, prelude::*};

/// A booking that a guest asks for.
#[derive(Debug, LlmContract)]
struct Booking {
    /// The guest's name, as written.
    #[evidence]
    #[contract(len = 1..=60)]
    name: String,
    /// How many people are coming.
    #[evidence]
    #[contract(range = 1..=40)]
    guests: u8,
}

const SAMPLE: &str = "Hello, I would like a table for 4 on Friday. Thank you, Ann Lee";

fn main() -> ExitCode {
    let Ok(model) = env::var("LLM_MODEL") else {
        println!(
            "Set LLM_MODEL to PROVIDER:MODEL, such as ollama:llama3.2, and the provider's key."
        );
        println!("LLM_BASE_URL points it at another server. The providers:");
        for provider in Provider::ALL {
            println!(
                "  {:12} {}",
                provider.name(),
                provider.key_variables().first().unwrap_or(&"no key")
            );
        }
        return ExitCode::SUCCESS;
    };
    run(&model).unwrap_or_else(|error| {
        eprintln!("extract: {error}");
        ExitCode::from(2)
    })
}

fn run(model: &str) -> Result<ExitCode, Box<dyn Error>> {
    let (provider, model) = model.split_once(':').ok_or("LLM_MODEL must be PROVIDER:MODEL")?;
    let mut client = Client::builder(provider.parse()?, model);
    if let Ok(url) = env::var("LLM_BASE_URL") {
        client = client.base_url(url);
    }
    let document = env::args().nth(1).unwrap_or(SAMPLE.into());

    let outcome = client.build()?.extract::<Booking>(document).outcome_blocking();
    for (number, attempt) in (1..).zip(outcome.history.attempts()) {
        let (tokens, time) = (attempt.usage().output_tokens, attempt.delivery.elapsed);
        println!(
            "attempt {number}: {:?}, {tokens} tokens, {time:.1?}, {:?}",
            attempt.strategy, attempt.violations
        );
        if let Some(error) = &attempt.error {
            println!("  the server says: {:?}", error.message());
        }
    }
    match &outcome.result {
        Ok(booking) => println!("accepted: {} for {:?}", booking.guests, booking.name),
        Err(failure) => println!("{failure}\ndraft: {:?}", failure.draft()),
    }
    Ok(if outcome.result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
