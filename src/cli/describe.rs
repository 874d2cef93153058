//! `schema` and `prompt`: what the model is told.

use super::{Cli, Output, Result};
use crate::Dialect;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::process::ExitCode;

#[derive(clap::Args)]
pub(super) struct Describe {
    /// The contract
    name: String,
    /// The provider that it is for
    #[arg(long, default_value = "standard", value_parser = dialects())]
    dialect: Dialect,
}

fn dialects() -> impl TypedValueParser<Value = Dialect> {
    PossibleValuesParser::new(Dialect::ALL.iter().map(|dialect| dialect.as_str()))
        .try_map(|name| serde_json::from_value(name.into()))
}

impl Describe {
    pub fn schema(self, cli: &Cli, out: &mut Output) -> Result<ExitCode> {
        match cli.find(&self.name)?.schema(self.dialect, &cli.grounds) {
            Ok(schema) => out.either(&schema, format_args!("{:#}", schema.as_value()))?,
            Err(unfit) => {
                eprintln!("error: {unfit}");
                return Ok(ExitCode::FAILURE);
            }
        }
        Ok(ExitCode::SUCCESS)
    }

    pub fn prompt(self, cli: &Cli, out: &mut Output) -> Result<ExitCode> {
        let instructions = cli.find(&self.name)?.instructions(self.dialect, &cli.grounds);
        out.either(&instructions, &instructions)?;
        Ok(ExitCode::SUCCESS)
    }
}
