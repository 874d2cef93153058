//! A lock file on disk, and the one-line test that holds a contract to it.

use crate::{Diff, LlmContract, Lock};
use std::error::Error;
use std::fs::{self, File};
use std::io::{ErrorKind, Read, Seek, Write};
use std::path::Path;

const VARIABLE: &str = "LLM_CONTRACT_LOCK";

/// Panics, with the changes in words, if a contract differs from its record in a lock file.
///
/// Contracts may share a file, and their tests may run at once. With `LLM_CONTRACT_LOCK=update` it
/// records the contract instead, unless a breaking change kept its version; `force` records even that.
///
/// ```no_run
/// # #[derive(llm_contract::LlmContract)] struct Invoice { total: f64 }
/// llm_contract::assert_locked::<Invoice>("contracts.lock");
/// ```
#[track_caller]
pub fn assert_locked<T: LlmContract>(path: impl AsRef<Path>) {
    let (path, now) = (path.as_ref(), Lock::new().with::<T>());
    let mode = std::env::var_os(VARIABLE).unwrap_or_default();
    let outcome = match &*mode.to_string_lossy() {
        "" => check(path, &now),
        "update" => record(path, &now, false),
        "force" => record(path, &now, true),
        other => Err(format!("{VARIABLE} is {other:?}, and must be `update` or `force`").into()),
    };
    if let Err(error) = outcome {
        panic!("{}: {error}", path.display());
    }
}

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

/// What [`update`] did to the file.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Updated {
    Written,
    Unchanged,
    /// A contract needs a higher version.
    Refused,
}

fn check(path: &Path, now: &Lock) -> Outcome {
    let advice =
        format!("If that is meant, run this test with {VARIABLE}=update, and commit the file.");
    let locked = match File::open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Err(format!(
                "there is no such file. To write it, run this test with {VARIABLE}=update."
            )
            .into());
        }
        file => read(&file?)?,
    };
    match locked.diff(&updated(&locked, now)) {
        diff if diff.is_empty() => Ok(()),
        diff => Err(format!("the contract differs from its lock.\n\n{diff}\n{advice}").into()),
    }
}

fn record(path: &Path, now: &Lock, force: bool) -> Outcome {
    let (Updated::Refused, diff) = update(path, now, force)? else { return Ok(()) };
    let advice = format!("If nobody has used this version, run this test with {VARIABLE}=force.");
    Err(format!("not updated.\n\n{diff}\n{advice}").into())
}

/// Records these contracts in a file that others may be updating, and keeps the rest of it.
pub(crate) fn update(path: &Path, now: &Lock, force: bool) -> Outcome<(Updated, Diff)> {
    path.parent().map(fs::create_dir_all).transpose()?;
    let mut file =
        File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    file.lock()?;
    let locked = read(&file)?;
    let newer = updated(&locked, now);
    let diff = locked.diff(&newer);
    if !force && !diff.needs_version().is_empty() {
        return Ok((Updated::Refused, diff));
    }
    if newer == locked {
        return Ok((Updated::Unchanged, diff));
    }
    let text = newer.to_string();
    file.rewind()?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)?;
    Ok((Updated::Written, diff))
}

/// A file that has only just been made is empty.
pub(crate) fn read(mut file: &File) -> Outcome<Lock> {
    let mut text = String::new();
    file.read_to_string(&mut text)?;
    Ok(if text.is_empty() { Lock::new() } else { text.parse()? })
}

pub(crate) fn updated(locked: &Lock, now: &Lock) -> Lock {
    let mut newer = locked.clone();
    newer.update(now);
    newer
}
