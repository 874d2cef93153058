//! `drift`: what is in today's replies, against a baseline.

use super::contract::Erased;
use super::diagnostic::Origin;
use super::input::Input;
use super::output::{counted, spare_inputs};
use super::record::{Form, Reading, Reply};
use super::{Cli, Output, Result, status};
use crate::text::unmarked;
use crate::{Alarm, Decision, Distribution, Grounds, Measure, Snapshot};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fmt::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

#[derive(clap::Args)]
pub(super) struct Drift {
    /// The contract
    name: String,
    /// Replies as JSON Lines, or a monitor's snapshots as .json; they are added up
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// What to compare with, in either form
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Write the counts as a snapshot, which can be a later baseline
    #[arg(long, value_name = "FILE.json")]
    save: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

/// Turns files into snapshots.
pub(super) struct Survey<'a> {
    pub contract: &'a dyn Erased,
    pub grounds: Grounds,
    reading: &'a Reading,
    /// How many lines could not be read. Each has been named on standard error.
    pub unreadable: u64,
}

/// Sees each reply on the core that counted it, and may have something to keep.
pub(super) type Pick<'a, T> =
    &'a (dyn Fn(&Reply<'_>, Origin<'_>, Decision, &Grounds) -> Option<T> + Sync);

impl<'a> Survey<'a> {
    pub fn new(cli: &'a Cli, name: &str, reading: &'a Reading) -> Result<Self> {
        let grounds = reading.sources()?.add_to(cli.grounds.clone());
        Ok(Survey { contract: cli.find(name)?, grounds, reading, unreadable: 0 })
    }

    /// Files that were misread are all faults, and would differ in nothing that raises an alarm.
    pub fn baseline(&mut self, path: Option<&PathBuf>) -> Result<Option<Snapshot>> {
        let Some(path) = path else { return Ok(None) };
        match self.count(std::slice::from_ref(path))? {
            Some(baseline) if !has_values(&baseline) => Err(format!(
                "no reply in the baseline {} yields a value; \
                 records need --records, and a snapshot's name ends in .json",
                path.display()
            )
            .into()),
            baseline => Ok(baseline),
        }
    }

    fn count(&mut self, files: &[PathBuf]) -> Result<Option<Snapshot>> {
        self.count_and_pick(files, &|_, _, _, _| None::<()>, &mut drop)
    }

    /// `None` if there are no files. `keep` gets what was picked, in the files' order.
    pub fn count_and_pick<T: Send>(
        &mut self,
        files: &[PathBuf],
        pick: Pick<'_, T>,
        keep: &mut dyn FnMut(T),
    ) -> Result<Option<Snapshot>> {
        let mut sum = None::<Snapshot>;
        for path in files {
            let snapshot = match is_snapshot(path) {
                true => self.read_snapshot(path)?,
                false => self.read_replies(path, pick, keep)?,
            };
            match &mut sum {
                Some(sum) => sum.merge(&snapshot)?,
                None => sum = Some(snapshot),
            }
        }
        // With nothing to compare there would be no alarm, which would read as good news.
        if sum.as_ref().is_some_and(|sum| sum.replies() == 0) {
            return Err(format!("{} has no replies", files[0].display()).into());
        }
        Ok(sum)
    }

    fn read_snapshot(&self, path: &Path) -> Result<Snapshot> {
        let snapshot: Snapshot = serde_json::from_str(unmarked(&fs_err::read_to_string(path)?))
            .map_err(|error| format!("{} is not a snapshot: {error}", path.display()))?;
        match (snapshot.contract(), self.contract.name()) {
            (theirs, ours) if theirs == ours => Ok(snapshot),
            (theirs, ours) => {
                Err(format!("{} is a snapshot of {theirs}, not of {ours}", path.display()).into())
            }
        }
    }

    fn read_replies<T: Send>(
        &mut self,
        path: &Path,
        pick: Pick<'_, T>,
        keep: &mut dyn FnMut(T),
    ) -> Result<Snapshot> {
        let form =
            if self.reading.form(path) == Form::Records { Form::Records } else { Form::Lines };
        let input = Input::open(path, form)?;
        let (file, monitor) = (input.name.clone(), self.contract.monitor());
        let see = |(line, reply): (u64, std::result::Result<Reply<'_>, String>)| {
            let origin = Origin { file: &file, line, form };
            let picked = reply.map_err(|cause| origin.unreadable(&cause)).map(|reply| {
                let grounds = reply.grounds(&self.grounds);
                pick(
                    &reply,
                    origin,
                    monitor.observe(&reply.text, &grounds, reply.labels()),
                    &grounds,
                )
            });
            picked.transpose()
        };
        input.work_through(
            |block| block.replies().filter_map(see).collect::<Vec<_>>(),
            |seen| {
                for one in seen {
                    match one {
                        Ok(picked) => keep(picked),
                        Err(message) => {
                            self.unreadable += 1;
                            eprint!("{message}");
                        }
                    }
                }
                Ok(())
            },
        )?;
        Ok(monitor.snapshot())
    }
}

fn is_snapshot(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json"))
}

/// Whether any reply was read as far as a value or a draft.
fn has_values(snapshot: &Snapshot) -> bool {
    snapshot.distributions().iter().any(|it| match it.measure() {
        Measure::Outcome => it.count("retry").saturating_add(it.count("fail")) < it.total(),
        Measure::Value | Measure::Null | Measure::Empty => it.total() > 0,
        Measure::BrokenRule | Measure::FailedEvidence => it.count("yes") > 0,
        _ => false,
    })
}

impl Drift {
    pub fn run(self, cli: &Cli, out: &mut Output) -> Result<ExitCode> {
        if let Some(path) = &self.save {
            let inputs = self.files.iter().chain(&self.baseline);
            spare_inputs(path, inputs.chain(self.reading.source_files()))?;
            if !is_snapshot(path) {
                return Err("--save needs a name that ends in .json, as snapshots have".into());
            }
        }
        let mut survey = Survey::new(cli, &self.name, &self.reading)?;
        let baseline = survey.baseline(self.baseline.as_ref())?;
        let current = survey.count(&self.files)?.ok_or("no file is given")?;
        if let Some(path) = &self.save {
            fs_err::write(path, serde_json::to_string_pretty(&current)? + "\n")?;
        }
        let alarms = baseline.as_ref().map_or(Vec::new(), |baseline| current.drift_from(baseline));

        let (replies, parts) = (current.replies(), by_label(&current));
        let mut text = String::new();
        match &baseline {
            Some(baseline) => {
                alarms.iter().try_for_each(|alarm| writeln!(text, "{alarm}"))?;
                let alarms = counted(alarms.len() as u64, "alarm", "alarms");
                write!(
                    text,
                    "{alarms} in {replies} replies, against a baseline of {}",
                    baseline.replies()
                )?;
            }
            None => {
                describe(&current, "", &mut text)?;
                for (label, value, part) in &parts {
                    writeln!(text, "\nunder {label:?}: {value:?}")?;
                    describe(part, "  ", &mut text)?;
                }
            }
        }
        let alarms_json = Vec::from_iter(alarms.iter().map(alarm_json));
        let part_json = |(label, value, part): &(_, _, Snapshot)| json!({"label": label, "value": value, "replies": part.replies(), "distributions": part.distributions()});
        let json = json!({
            "replies": replies,
            "alarms": alarms_json,
            "distributions": current.distributions(),
            "by_label": Value::from_iter(parts.iter().map(part_json)),
        });
        out.either(&json, text)?;
        Ok(status(alarms.is_empty() && survey.unreadable == 0))
    }
}

/// The part under each label and value, unless it is the whole.
fn by_label(all: &Snapshot) -> Vec<(&String, &String, Snapshot)> {
    let labels = BTreeSet::from_iter(all.labels().flatten());
    let parts = labels.into_iter().map(|(label, value)| (label, value, all.only(label, value)));
    parts.filter(|(.., part)| part != all).collect()
}

fn describe(snapshot: &Snapshot, indent: &str, text: &mut String) -> fmt::Result {
    for distribution in snapshot.distributions().iter().filter(|it| it.total() > 0) {
        writeln!(text, "{indent}{}: {}", distribution.title(), shares(distribution))?;
    }
    writeln!(text, "{indent}{}", counted(snapshot.replies(), "reply", "replies"))
}

fn shares(distribution: &Distribution) -> String {
    if let Some(rate) = distribution.rate() {
        return format!("{:.1}%", rate * 100.0);
    }
    let share = |(value, _)| format!("{value} {:.1}%", distribution.share(value) * 100.0);
    Vec::from_iter(distribution.counts().filter(|&(_, count)| count > 0).map(share)).join(", ")
}

fn alarm_json(alarm: &Alarm) -> Value {
    json!({
        "drift": alarm.drift.to_string(),
        "measure": alarm.current.measure(),
        "subject": alarm.current.subject(),
        "value": alarm.value,
        "labels": alarm.labels,
        "baseline": alarm.baseline.share(&alarm.value),
        "current": alarm.current.share(&alarm.value),
        "effect": alarm.effect,
        "p_value": alarm.p_value,
        "message": alarm.to_string(),
    })
}
