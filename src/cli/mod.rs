//! A command line over a program's own contracts.

mod check;
mod contract;
mod describe;
mod diagnostic;
mod drift;
mod eval;
mod input;
mod lock;
mod output;
mod record;
mod report;

use crate::text::inert;
use crate::{Grounds, LlmContract};
use clap::{Parser, Subcommand};
use contract::{Erased, Listed};
use output::Output;
use std::error::Error;
use std::process::ExitCode;
use std::{fmt, io};

/// A command line for your contracts: `schema`, `prompt`, `check`, `lock`, `diff`, `eval`, `drift`
/// and `report`.
///
/// ```no_run
/// # #[derive(llm_contract::LlmContract)] struct Invoice { total: f64 }
/// fn main() -> std::process::ExitCode {
///     llm_contract::Cli::new().contract::<Invoice>().run()
/// }
/// ```
#[derive(Default)]
#[must_use]
pub struct Cli {
    contracts: Vec<Box<dyn Erased>>,
    grounds: Grounds,
}

/// Checks, versions and measures what a language model returns.
#[derive(Parser)]
#[command(after_help = "Exit status: 0 if all passes, 1 if anything fails, 2 for a wrong call.")]
struct Call {
    #[command(subcommand)]
    verb: Verb,
    /// Write JSON, for programs
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

#[derive(Subcommand)]
enum Verb {
    /// Print a contract's JSON Schema
    Schema(describe::Describe),
    /// Print the instructions that state a contract to a model
    Prompt(describe::Describe),
    /// Check replies, and point at each fault
    Check(check::Check),
    /// Record the contracts in a lock file
    Lock(lock::Update),
    /// Say what has changed since the lock file, and whom it breaks
    Diff(lock::Compare),
    /// Run a regression set, on a recording or live
    Eval(eval::Eval),
    /// Compare what is in replies with a baseline
    Drift(drift::Drift),
    /// Write one HTML page on replies, drift and a regression set
    Report(report::Report),
}

/// An error is a wrong call, which includes a file that cannot be used.
type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

fn status(has_passed: bool) -> ExitCode {
    if has_passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

impl Cli {
    /// With no contracts yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a contract, under its own name.
    ///
    /// # Panics
    /// If another has that name; `#[contract(name = "..")]` tells them apart.
    #[track_caller]
    pub fn contract<T: LlmContract + 'static>(mut self) -> Self {
        let contract = Listed::<T>::new();
        let name = contract.name();
        assert!(self.find(&name).is_err(), "two contracts are named `{name}`");
        self.contracts.push(Box::new(contract));
        self
    }

    /// What the checks may consult for every reply: lists, values for rules, and limits.
    pub fn grounds(self, grounds: Grounds) -> Self {
        Self { grounds, ..self }
    }

    /// Does what the program's arguments say. Return the result from `main`.
    pub fn run(self) -> ExitCode {
        let call = Call::parse();
        let mut out = Output::new(call.json);
        match self.dispatch(call.verb, &mut out).and_then(|status| out.finish().map(|()| status)) {
            Ok(status) => status,
            // What a shell reports for a program whose reader, such as `head`, has had enough.
            Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => ExitCode::from(141),
            Err(error) => {
                _ = out.finish();
                eprintln!("error: {}", inert(&error.to_string()));
                ExitCode::from(2)
            }
        }
    }

    fn dispatch(&self, verb: Verb, out: &mut Output) -> Result<ExitCode> {
        match verb {
            Verb::Schema(verb) => verb.schema(self, out),
            Verb::Prompt(verb) => verb.prompt(self, out),
            Verb::Check(verb) => verb.run(self, out),
            Verb::Lock(verb) => verb.run(self, out),
            Verb::Diff(verb) => verb.run(self, out),
            Verb::Eval(verb) => verb.run(self, out),
            Verb::Drift(verb) => verb.run(self, out),
            Verb::Report(verb) => verb.run(self, out),
        }
    }

    fn find(&self, name: &str) -> Result<&dyn Erased> {
        let found = self.contracts.iter().find(|it| it.name().eq_ignore_ascii_case(name));
        let unknown =
            || format!("no contract is named `{name}`; there are: {}", self.names().join(", "));
        Ok(found.ok_or_else(unknown)?.as_ref())
    }

    fn names(&self) -> Vec<String> {
        self.contracts.iter().map(|contract| contract.name()).collect()
    }
}

fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

impl fmt::Debug for Cli {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cli").field("contracts", &self.names()).finish_non_exhaustive()
    }
}

#[test]
fn the_arguments_are_consistent() {
    <Call as clap::CommandFactory>::command().debug_assert();
}
