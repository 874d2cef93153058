//! `lock` and `diff`: the contracts as they were, and as they are.

use super::{Cli, Output, Result, status};
use crate::lock::{self, Updated};
use crate::{Diff, Lock};
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const USUAL_FILE: &str = "contracts.lock";

#[derive(clap::Args)]
pub(super) struct Update {
    /// The lock file. Other programs' contracts in it are kept
    #[arg(default_value = USUAL_FILE)]
    file: PathBuf,
    /// Write it even if a breaking change kept its version, or a version went down
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub(super) struct Compare {
    /// The lock file
    #[arg(default_value = USUAL_FILE)]
    file: PathBuf,
    /// A newer lock file, in place of this program's contracts
    newer: Option<PathBuf>,
}

impl Update {
    pub fn run(self, cli: &Cli, out: &mut Output) -> Result<ExitCode> {
        let file = self.file.display();
        let (updated, diff) = lock::update(&self.file, &contracts(cli), self.force)
            .map_err(|error| format!("{file}: {error}"))?;
        let outcome = match updated {
            Updated::Written => format!("{diff}\n{file} is written."),
            Updated::Unchanged => format!("{file} is up to date."),
            Updated::Refused => format!(
                "{diff}\n{file} is not updated. If nobody has used this version, add --force."
            ),
        };
        out.either(&diff, outcome)?;
        Ok(status(updated != Updated::Refused))
    }
}

impl Compare {
    pub fn run(self, cli: &Cli, out: &mut Output) -> Result<ExitCode> {
        let locked = read(&self.file)?;
        let (diff, others) = match &self.newer {
            Some(path) => (locked.diff(&read(path)?), Diff::default()),
            None => {
                // What only the lock has may be another program's, so it is named and fails nothing.
                let ours = contracts(cli);
                let all = lock::updated(&locked, &ours);
                (locked.diff(&all), all.diff(&ours))
            }
        };
        let others = Vec::from_iter(others.changes().iter().map(|change| &change.contract));
        let mut text =
            if diff.is_empty() { "Nothing has changed.\n".into() } else { diff.to_string() };
        for name in &others {
            writeln!(
                text,
                "{name} is only in the lock. Unless another program has it, it is gone: delete its entry."
            )?;
        }
        let mut json = serde_json::to_value(&diff)?;
        json["only_in_lock"] = serde_json::to_value(others)?;
        out.either(&json, text)?;
        Ok(status(diff.is_empty()))
    }
}

fn read(path: &Path) -> Result<Lock> {
    let lock = lock::read(fs_err::File::open(path)?.file());
    Ok(lock.map_err(|error| format!("{}: {error}", path.display()))?)
}

fn contracts(cli: &Cli) -> Lock {
    cli.contracts.iter().fold(Lock::new(), |lock, contract| lock.with_shape(contract.shape()))
}
