//! `check`: the verdict on each reply in a file.

use super::contract::{Detail, Erased, Verdict};
use super::diagnostic::{self, Origin};
use super::input::{Block, Input};
use super::output::{counted, push_json_line};
use super::record::{Form, Reading, Reply};
use super::{Cli, Output, Result, status};
use crate::{Decision, Grounds};
use std::fmt;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(clap::Args)]
pub(super) struct Check {
    /// The contract
    name: String,
    /// One reply, or JSON Lines; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// How many rejected replies are drawn in full; each later one gets a line
    #[arg(long, value_name = "COUNT", default_value_t = 50)]
    draw: usize,
    /// With --json, add each value or draft, and where its evidence is
    #[arg(long, requires = "json")]
    values: bool,
    /// Print only the totals
    #[arg(long, short, conflicts_with = "json")]
    quiet: bool,
}

/// What every core needs.
struct Checker<'a> {
    contract: &'a dyn Erased,
    grounds: Grounds,
    file: String,
    form: Form,
    style: Style,
    /// Counted down as drawings are written, so a block may draw some in vain but never too few.
    drawings_left: AtomicUsize,
}

#[derive(Clone, Copy)]
enum Style {
    Quiet,
    Text { has_colour: bool },
    Json(Detail),
}

/// What is to be said of one block.
#[derive(Default)]
struct Checked {
    totals: Totals,
    text: String,
    /// Drawings, each with the line of `text` that it may replace.
    drawings: Vec<(std::ops::Range<usize>, String)>,
}

#[derive(Default)]
struct Totals {
    decisions: [u64; Decision::ALL.len()],
    unreadable: u64,
}

impl Check {
    pub fn run(self, cli: &Cli, out: &mut Output) -> Result<ExitCode> {
        let (contract, form) = (cli.find(&self.name)?, self.reading.form(&self.file));
        let grounds = self.reading.sources()?.add_to(cli.grounds.clone());
        let input = Input::open(&self.file, form)?;
        let style = match (out.is_json, self.values) {
            (true, true) => Style::Json(Detail::Value),
            (true, false) => Style::Json(Detail::Explained),
            _ if self.quiet => Style::Quiet,
            _ => Style::Text { has_colour: out.has_colour },
        };
        let (file, drawings_left) = (input.name.clone(), self.draw.into());
        let checker = Checker { contract, grounds, file, form, style, drawings_left };
        let mut totals = Totals::default();
        input.work_through(
            |block| checker.check(block),
            |checked| {
                totals.add(&checked.totals);
                checker.write(checked, out)
            },
        )?;
        // Nothing failed, but a step that wrote no replies must not look like a pass.
        if totals.all() == 0 {
            return Err(format!("{} has no replies", checker.file).into());
        }
        if !out.is_json {
            out.verbatim(&format!("{totals}\n"))?;
        }
        Ok(status(totals.all() == totals.decisions[Decision::Accept as usize]))
    }
}

impl Checker<'_> {
    fn check(&self, block: &Block) -> Checked {
        let mut checked = Checked::default();
        for (line, reply) in block.replies() {
            let origin = Origin { file: &self.file, line, form: self.form };
            match reply {
                Ok(reply) => self.check_reply(&reply, origin, &mut checked),
                Err(cause) => {
                    checked.totals.unreadable += 1;
                    match self.style {
                        Style::Quiet => {}
                        Style::Text { .. } => checked.text += &origin.unreadable(&cause),
                        Style::Json(_) => push_json_line(
                            &mut checked.text,
                            &diagnostic::unreadable_json(line, &cause),
                        ),
                    }
                }
            }
        }
        checked
    }

    fn check_reply(&self, reply: &Reply<'_>, origin: Origin<'_>, checked: &mut Checked) {
        let grounds = reply.grounds(&self.grounds);
        let judge = |detail| -> Verdict { self.contract.judge(&reply.text, &grounds, detail) };
        let verdict =
            judge(if let Style::Json(detail) = self.style { detail } else { Detail::Violations });
        checked.totals.decisions[verdict.decision as usize] += 1;
        match self.style {
            Style::Json(_) => {
                push_json_line(&mut checked.text, &diagnostic::json(origin.line, reply, &verdict))
            }
            Style::Text { has_colour } if verdict.decision != Decision::Accept => {
                let start = checked.text.len();
                diagnostic::push_line(&mut checked.text, origin, &verdict);
                if checked.drawings.len() < self.drawings_left.load(Relaxed) {
                    let drawing = diagnostic::draw(
                        &reply.text,
                        origin,
                        &judge(Detail::Explained),
                        has_colour,
                    );
                    checked.drawings.push((start..checked.text.len(), drawing));
                }
            }
            Style::Text { .. } | Style::Quiet => {}
        }
    }

    fn write(&self, checked: Checked, out: &mut Output) -> Result<()> {
        let mut written = 0;
        for (line, drawing) in checked.drawings.into_iter().take(self.drawings_left.load(Relaxed)) {
            self.drawings_left.fetch_sub(1, Relaxed);
            out.verbatim(&checked.text[written..line.start])?;
            out.verbatim(&drawing)?;
            written = line.end;
        }
        out.verbatim(&checked.text[written..])?;
        out.finish()
    }
}

impl Totals {
    fn add(&mut self, more: &Totals) {
        self.decisions.iter_mut().zip(more.decisions).for_each(|(count, more)| *count += more);
        self.unreadable += more.unreadable;
    }

    fn all(&self) -> u64 {
        self.decisions.iter().sum::<u64>() + self.unreadable
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [accepted, rejected @ ..] = self.decisions;
        write!(f, "{}: {accepted} accepted", counted(self.all(), "reply", "replies"))?;
        for (decision, count) in
            Decision::ALL[1..].iter().zip(rejected).filter(|&(_, count)| count > 0)
        {
            write!(f, ", {count} to {decision}")?;
        }
        if self.unreadable > 0 { write!(f, ", {} unreadable", self.unreadable) } else { Ok(()) }
    }
}
