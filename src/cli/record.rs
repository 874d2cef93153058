//! The forms in which a file holds replies.

use super::Result;
use crate::regression::Sources;
use crate::text::{cause_in_line, spelt, stray_byte, unmarked};
use crate::{Grounds, Labels};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(super) struct Reading {
    /// Read JSON Lines, one reply a line. A name that ends in .jsonl or .ndjson says so too
    #[arg(long, visible_alias = "jsonl")]
    lines: bool,
    /// Read JSON Lines of records: {"reply": "..", "sources": .., "labels": {..}}
    #[arg(long)]
    records: bool,
    /// A text in which every reply's evidence may be found; its id is its name without the extension
    #[arg(long = "source", value_name = "FILE")]
    sources: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// The file is one reply.
    Whole,
    Lines,
    Records,
}

pub(super) struct Reply<'a> {
    pub text: Cow<'a, str>,
    pub context: Option<Box<Context>>,
}

/// What a record holds beside its reply.
pub(super) struct Context {
    pub id: Option<Value>,
    pub sources: Option<Sources>,
    pub labels: Labels,
    choices: BTreeMap<String, Vec<String>>,
}

/// Other keys are left alone, since logs hold more than is needed here.
#[derive(Deserialize)]
#[serde(expecting = "a record, which is an object with `reply`")]
struct Record<'a> {
    /// The raw text as a string, or the reply's own JSON.
    #[serde(borrow)]
    reply: &'a RawValue,
    id: Option<Value>,
    #[serde(alias = "source")]
    sources: Option<Sources>,
    labels: Option<BTreeMap<String, Value>>,
    choices: Option<BTreeMap<String, Vec<String>>>,
}

impl Reading {
    pub fn form(&self, path: &Path) -> Form {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match () {
            () if self.records => Form::Records,
            () if self.lines || extension == "jsonl" || extension == "ndjson" => Form::Lines,
            () => Form::Whole,
        }
    }

    pub fn source_files(&self) -> &[PathBuf] {
        &self.sources
    }

    /// The texts given by `--source`.
    pub fn sources(&self) -> Result<Sources> {
        let mut texts = BTreeMap::new();
        for path in &self.sources {
            let id = path.file_stem().unwrap_or_default().to_string_lossy();
            if texts.insert(id.to_string(), fs_err::read_to_string(path)?).is_some() {
                return Err(format!("two sources have the id `{id}`").into());
            }
        }
        Ok(Sources::Named(texts))
    }
}

impl Form {
    /// `None` for a blank line.
    pub fn read(self, line: &str) -> Option<std::result::Result<Reply<'_>, String>> {
        let trimmed = unmarked(line).trim_ascii_end();
        match self {
            Form::Whole => Some(Ok(Reply { text: line.into(), context: None })),
            _ if trimmed.is_empty() => None,
            // The search is much the faster, and nearly every line passes it.
            _ if memchr::memchr2(0, b'\r', trimmed.as_bytes()).is_some() => {
                stray_byte(trimmed).map(|cause| Err(cause.into()))
            }
            Form::Lines => Some(Ok(Reply { text: trimmed.into(), context: None })),
            Form::Records => Some(record(trimmed).map_err(|error| {
                format!("it is not a record: {}", cause_in_line(trimmed, &error))
            })),
        }
    }
}

fn record(line: &str) -> serde_json::Result<Reply<'_>> {
    let Record { reply, id, sources, labels, choices } = serde_json::from_str(line)?;
    let text = match reply.get() {
        quoted if quoted.starts_with('"') => serde_json::from_str::<String>(quoted)?.into(),
        json => json.into(),
    };
    let labels = labels.into_iter().flatten().map(|(label, value)| (label, spelt(&value)));
    let context =
        Context { id, sources, labels: labels.collect(), choices: choices.unwrap_or_default() };
    Ok(Reply { text, context: Some(Box::new(context)) })
}

impl Reply<'_> {
    pub fn grounds<'g>(&self, shared: &'g Grounds) -> Cow<'g, Grounds> {
        let Some(context) = &self.context else { return Cow::Borrowed(shared) };
        let grounds =
            context.sources.iter().fold(shared.clone(), |all, sources| sources.add_to(all));
        Cow::Owned(
            context.choices.iter().fold(grounds, |all, (name, list)| all.choices(name, list)),
        )
    }

    pub fn labels(&self) -> &Labels {
        static NONE: Labels = Labels::new();
        self.context.as_ref().map_or(&NONE, |context| &context.labels)
    }
}
