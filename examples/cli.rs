//! The whole of a command line for two contracts. docs/cli.md says what it can do.
//!
//! `cargo run --example cli --features cli -- check Ticket examples/data/tickets.jsonl`

#[path = "contracts/invoice.rs"]
mod invoice;
#[path = "contracts/ticket.rs"]
mod ticket;

fn main() -> std::process::ExitCode {
    llm_contract::Cli::new().contract::<ticket::Ticket>().contract::<invoice::Invoice>().run()
}
