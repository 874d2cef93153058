//! Standard output, for a person or for a program, and progress on standard error.

use super::Result;
use crate::text::{inert, is_active};
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, Stdout, Write};
use std::path::{Path, PathBuf};

pub(super) struct Output {
    stream: BufWriter<AutoStream<Stdout>>,
    pub is_json: bool,
    pub has_colour: bool,
}

impl Output {
    pub fn new(is_json: bool) -> Self {
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        // Without colour none is written, so there is nothing to strip.
        let choice = if has_colour { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
        Output {
            stream: BufWriter::new(AutoStream::new(io::stdout(), choice)),
            is_json,
            has_colour,
        }
    }

    /// Writes whichever form was asked for.
    pub fn either(&mut self, json: &impl Serialize, text: impl Display) -> Result<()> {
        let mut shown = String::new();
        if self.is_json {
            push_json_line(&mut shown, json);
        } else {
            text.to_string().lines().for_each(|line| shown.extend([&*inert(line), "\n"]));
        }
        self.verbatim(&shown)
    }

    /// For text that is inert already.
    pub fn verbatim(&mut self, text: &str) -> Result<()> {
        Ok(self.stream.write_all(text.as_bytes())?)
    }

    pub fn finish(&mut self) -> Result<()> {
        Ok(self.stream.flush()?)
    }
}

/// As [`inert`], with its line breaks kept.
pub(super) fn inert_lines(text: &str) -> String {
    Vec::from_iter(text.split('\n').map(inert)).join("\n")
}

/// Refuses to write over a file that the same call reads, by whichever path.
pub(super) fn spare_inputs<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    if inputs.into_iter().any(|input| input.canonicalize().is_ok_and(|input| input == target)) {
        return Err(format!("{} is an input, and would be overwritten", output.display()).into());
    }
    Ok(())
}

/// JSON may leave some characters that a terminal acts on unescaped. This escapes them too.
pub(super) fn push_json_line(out: &mut String, value: &impl Serialize) {
    let json = serde_json::to_string(value).expect("every map that is written has strings as keys");
    for piece in json.split_inclusive(is_active) {
        match piece.chars().next_back().filter(|&last| is_active(last)) {
            Some(last) => {
                _ = write!(out, "{}\\u{:04x}", piece.trim_end_matches(last), u32::from(last))
            }
            None => out.push_str(piece),
        }
    }
    out.push('\n');
}

/// It draws only if standard error is a terminal, and leaves nothing behind.
pub(super) fn progress_bar(length: Option<u64>, template: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the templates are constants");
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// As in `1 reply` and `2 replies`.
pub(super) fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}
