//! `eval`: a regression set, run and held to thresholds.

use super::contract::Erased;
use super::{Cli, Output, Result, status};
use crate::{RegressionSet, Score, Thresholds};
use serde_json::json;
use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub(super) struct Eval {
    /// The contract
    name: String,
    /// The cases, in YAML or JSON Lines
    cases: PathBuf,
    /// The model's replies to them; a live run adds those that it lacks
    recording: PathBuf,
    /// An earlier recording to compare with
    #[arg(long, value_name = "RECORDING")]
    against: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    live: Live,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Thresholds, as 0.95 or 95% (with none, every case must pass)")]
struct Limits {
    /// The least share of cases that meet all their expectations
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_passed: Option<f64>,
    /// The least share of cases that are accepted
    #[arg(long, value_name = "SHARE", value_parser = share)]
    min_accepted: Option<f64>,
    /// The greatest share of accepted cases that are wrong
    #[arg(long, value_name = "SHARE", value_parser = share)]
    max_wrong: Option<f64>,
    /// The least accuracy of a field
    #[arg(long, value_name = "FIELD=SHARE", value_parser = field_share)]
    min_field: Vec<(String, f64)>,
    /// Judge by the worse end of each 95% interval
    #[arg(long)]
    by_interval: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Live runs (they need the feature `client`)")]
struct Live {
    /// The provider to ask, such as openai; the key comes from its usual variable
    #[arg(long, requires = "model")]
    provider: Option<crate::Provider>,
    /// The model to ask
    #[arg(long, requires = "provider")]
    model: Option<String>,
    /// Where the provider's API is
    #[arg(long, value_name = "URL", requires = "model")]
    base_url: Option<String>,
    /// Your own instructions to the model
    #[arg(long, value_name = "FILE", requires = "model")]
    system: Option<PathBuf>,
    /// How many cases are asked at a time
    #[arg(long, value_name = "COUNT", default_value_t = 4, requires = "model")]
    at_once: usize,
}

fn share(text: &str) -> std::result::Result<f64, &'static str> {
    // Dividing would round a second time, and put 99.9% above 999 of 1,000.
    let number = text.strip_suffix('%').map_or(text.into(), |percent| format!("{percent}e-2"));
    let share = number.parse::<f64>().ok();
    share
        .filter(|share| (0.0..=1.0).contains(share))
        .ok_or("a share is from 0 to 1, or from 0% to 100%")
}

fn field_share(text: &str) -> std::result::Result<(String, f64), &'static str> {
    let (field, least) = text.rsplit_once('=').ok_or("write it as in total.value=0.95")?;
    Ok((field.into(), share(least)?))
}

impl Eval {
    pub fn run(self, cli: &Cli, out: &mut Output) -> Result<ExitCode> {
        let contract = cli.find(&self.name)?;
        let set = RegressionSet::open(&self.cases)?.grounds(cli.grounds.clone());
        // Read first, so that a wrong path costs no requests.
        let earlier = self.against.as_ref().map(|path| contract.replay(&set, path)).transpose()?;
        let score = match self.live.provider.zip(self.live.model.as_deref()) {
            Some((provider, model)) => self.record(contract, set, provider, model)?,
            None => contract.replay(&set, &self.recording)?,
        };
        self.limits.know_fields(&score)?;
        let comparison = earlier.map(|earlier| score.compare(&earlier));
        let shortfalls = score.shortfalls(&self.limits.thresholds());

        let mut text = score.to_string();
        comparison.iter().try_for_each(|comparison| write!(text, "\n{comparison}"))?;
        shortfalls.iter().try_for_each(|shortfall| write!(text, "\nnot met: {shortfall}"))?;
        out.either(
            &json!({"score": score, "comparison": comparison, "shortfalls": shortfalls}),
            text,
        )?;
        Ok(status(shortfalls.is_empty()))
    }

    #[cfg(feature = "client")]
    fn record(
        &self,
        contract: &dyn Erased,
        mut set: RegressionSet,
        provider: crate::Provider,
        model: &str,
    ) -> Result<Score> {
        let builder = crate::Client::builder(provider, model);
        let client =
            &self.live.base_url.iter().fold(builder, crate::ClientBuilder::base_url).build()?;
        if let Some(path) = &self.live.system {
            set = set.system(crate::text::unmarked(&fs_err::read_to_string(path)?));
        }
        let bar = super::output::progress_bar(
            Some(set.cases.len() as u64),
            "{wide_bar} {pos}/{len} cases",
        );
        let progress = &|recorded| bar.set_position(recorded as u64);
        let (recording, at_once) = (&self.recording, self.live.at_once);
        Ok(contract
            .record(&set, crate::regression::Live { client, recording, at_once, progress })?)
    }

    #[cfg(not(feature = "client"))]
    fn record(
        &self,
        _: &dyn Erased,
        _: RegressionSet,
        _: crate::Provider,
        _: &str,
    ) -> Result<Score> {
        Err("a live run needs this program to be built with llm-contract's feature `client`".into())
    }
}

impl Limits {
    fn know_fields(&self, score: &Score) -> Result<()> {
        let unknown = self.min_field.iter().find(|(field, _)| !score.fields.contains_key(field));
        let Some((field, _)) = unknown else { return Ok(()) };
        let fields = Vec::from_iter(score.fields.keys().map(String::as_str)).join(", ");
        Err(format!("no case expects anything of `{field}`; the fields are: {fields}").into())
    }

    fn thresholds(&self) -> Thresholds {
        let all = self.min_passed.into_iter().fold(Thresholds::new(), Thresholds::min_passed);
        let all = self.min_accepted.into_iter().fold(all, Thresholds::min_accepted);
        let all = self.max_wrong.into_iter().fold(all, Thresholds::max_wrong);
        let all =
            self.min_field.iter().fold(all, |all, (field, share)| all.min_field(field, *share));
        if self.by_interval { all.by_interval() } else { all }
    }
}
