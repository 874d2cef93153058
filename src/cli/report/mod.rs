//! `report`: one HTML page that needs nothing else.

mod charts;
mod dossier;

use super::contract::Detail;
use super::drift::Survey;
use super::output::{inert_lines, spare_inputs};
use super::record::Reading;
use super::{Cli, Output, Result, status};
use crate::{Alarm, Decision, RegressionSet, Score, Snapshot};
use askama::Template;
use charts::{Bar, Panel, Stack, percent};
use dossier::Dossier;
use serde_json::json;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The most cases shown from the replies, and again from the regression set.
const MOST_DOSSIERS: usize = 50;

#[derive(clap::Args)]
pub(super) struct Report {
    /// The contract
    name: String,
    /// Replies as JSON Lines, or a monitor's snapshots as .json; they are added up
    #[arg(required_unless_present = "cases")]
    files: Vec<PathBuf>,
    /// What to compare them with, in either form
    #[arg(long, value_name = "FILE", requires = "files")]
    baseline: Option<PathBuf>,
    /// A regression set
    #[arg(long, value_name = "FILE", requires = "recording")]
    cases: Option<PathBuf>,
    /// The model's replies to that set
    #[arg(long, value_name = "FILE", requires = "cases")]
    recording: Option<PathBuf>,
    /// Where the page is written
    #[arg(long, short, value_name = "FILE", default_value = "report.html")]
    output: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Template)]
#[template(path = "report.html")]
struct Page {
    contract: String,
    version: u32,
    current: Option<Snapshot>,
    baseline: Option<Snapshot>,
    alarms: Vec<Alarm>,
    score: Option<Score>,
    unreadable: u64,
    /// Each list of cases, under its heading, and how many more there are than it shows.
    queues: Vec<(&'static str, Vec<Dossier>, usize)>,
}

impl Report {
    pub fn run(self, cli: &Cli, out: &mut Output) -> Result<ExitCode> {
        let named = [&self.baseline, &self.cases, &self.recording].into_iter().flatten();
        spare_inputs(&self.output, named.chain(&self.files).chain(self.reading.source_files()))?;
        let mut survey = Survey::new(cli, &self.name, &self.reading)?;
        let (contract, version) = survey.contract.shape().title();
        let mut queues = Vec::new();
        let mut score = None;
        if let Some((cases, recording)) = self.cases.as_ref().zip(self.recording.as_ref()) {
            let set = RegressionSet::open(cases)?.grounds(cli.grounds.clone());
            let score = score.insert(survey.contract.replay(&set, recording)?);
            let cases = set.cases.iter().zip(&score.cases);
            let (failed, others): (Vec<_>, Vec<_>) =
                cases.partition(|(_, it)| it.passed == Some(false));
            let waiting = others.into_iter().filter(|(_, it)| needs_a_person(it.decision));
            let mut notable = failed.into_iter().chain(waiting);
            let shown =
                notable.by_ref().take(MOST_DOSSIERS).map(|(case, it)| Dossier::of_case(case, it));
            queues.push((
                "Cases of the regression set to look at",
                shown.collect(),
                notable.count(),
            ));
        }
        let baseline = survey.baseline(self.baseline.as_ref())?;
        let (current, waiting, more) = self.replies(&mut survey)?;
        queues.insert(0, ("Replies for review", waiting, more));
        queues.retain(|(_, shown, _)| !shown.is_empty());

        let alarms =
            current.as_ref().zip(baseline.as_ref()).map(|(now, then)| now.drift_from(then));
        let (alarms, unreadable) = (alarms.unwrap_or_default(), survey.unreadable);
        let page = Page { contract, version, current, baseline, alarms, score, unreadable, queues };
        // Escaping leaves control characters, and those that reorder the text around them.
        fs_err::write(&self.output, inert_lines(&page.render()?))?;
        let output = self.output.to_string_lossy();
        out.either(&json!({"written": output}), format_args!("{output} is written."))?;
        Ok(status(unreadable == 0))
    }

    /// The counts, the first replies that wait for a person, and how many more do.
    fn replies(&self, survey: &mut Survey<'_>) -> Result<(Option<Snapshot>, Vec<Dossier>, usize)> {
        let (contract, shared) = (survey.contract, self.reading.sources()?);
        let (mut shown, mut waiting, is_full) = (Vec::new(), 0, AtomicBool::new(false));
        let snapshot = survey.count_and_pick(
            &self.files,
            &|reply, origin, decision, grounds| {
                let verdict = || contract.judge(&reply.text, grounds, Detail::Value);
                let dossier = || Dossier::of_reply(reply, origin, verdict(), &shared);
                needs_a_person(decision).then(|| (!is_full.load(Relaxed)).then(dossier))
            },
            &mut |dossier| {
                waiting += 1;
                shown.extend(dossier.filter(|_| waiting <= MOST_DOSSIERS));
                is_full.store(waiting >= MOST_DOSSIERS, Relaxed);
            },
        )?;
        Ok((snapshot, shown, waiting.saturating_sub(MOST_DOSSIERS)))
    }
}

fn needs_a_person(decision: Decision) -> bool {
    matches!(decision, Decision::Review | Decision::Clarify)
}

impl Page {
    fn outcomes(&self) -> Vec<Stack> {
        let snapshots = [("Replies", &self.current), ("Baseline", &self.baseline)];
        let counted =
            snapshots.into_iter().filter_map(|(name, it)| Stack::of_snapshot(name, it.as_ref()?));
        counted.chain(self.score.as_ref().map(Stack::of_score)).collect()
    }

    fn violations(&self) -> Vec<Bar> {
        match (&self.current, &self.score) {
            (Some(current), _) => Bar::violations_in_snapshot(current),
            (None, score) => score.iter().flat_map(Bar::violations_in_score).collect(),
        }
    }

    fn panels(&self) -> Vec<Panel> {
        self.current
            .iter()
            .flat_map(|now| Panel::all(now, self.baseline.as_ref(), &self.alarms))
            .collect()
    }
}
