//! `lock` and `diff`: the contracts as they were, and as they are.

use super::{Cli, Output, Result, status};
use crate::Lock;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const USUAL_FILE: &str = "contracts.lock";

#[derive(clap::Args)]
pub(super) struct Update {
    /// The lock file. Other programs' contracts in it are kept
    #[arg(default_value = USUAL_FILE)]
    file: PathBuf,
    /// Write it even if a breaking change kept its version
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
        let locked = if self.file.try_exists()? { read(&self.file)? } else { Lock::new() };
        let newer = with_contracts(&locked, cli);
        let diff = locked.diff(&newer);
        let may_write = self.force || diff.needs_version().is_empty();
        let file = self.file.display();
        let outcome = if !may_write {
            format!("{diff}\n{file} is not updated. If nobody has used this version, add --force.")
        } else if newer == locked {
            format!("{file} is up to date.")
        } else {
            fs_err::write(&self.file, newer.to_string())?;
            format!("{diff}\n{file} is written.")
        };
        out.either(&diff, outcome)?;
        Ok(status(may_write))
    }
}

impl Compare {
    pub fn run(self, cli: &Cli, out: &mut Output) -> Result<ExitCode> {
        let locked = read(&self.file)?;
        let newer =
            self.newer.map_or_else(|| Ok(with_contracts(&locked, cli)), |path| read(&path))?;
        let diff = locked.diff(&newer);
        out.either(
            &diff,
            if diff.is_empty() { "Nothing has changed.".into() } else { diff.to_string() },
        )?;
        Ok(status(diff.is_empty()))
    }
}

fn read(path: &Path) -> Result<Lock> {
    let lock = fs_err::read_to_string(path)?.parse::<Lock>();
    Ok(lock.map_err(|error| format!("{}: {error}", path.display()))?)
}

fn with_contracts(locked: &Lock, cli: &Cli) -> Lock {
    cli.contracts.iter().fold(locked.clone(), |lock, contract| lock.with_shape(contract.shape()))
}
