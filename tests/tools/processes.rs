//! The ledger under racing and dying processes. Each child is this program, running one job.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{fs, io::Write, ops::Range, time::Duration};

use llm_contract::{CallStatus, ToolOutput, ToolRunner, ToolSet, prelude::*};
use serde::{Deserialize, Serialize};

use crate::store::{Store, on_both, open};

pub const JOB: &str = "LLM_CONTRACT_TEST_JOB";

on_both!(eight_racing_processes_run_each_effect_once, a_kill_at_each_step, kills_at_any_moment);

#[derive(LlmContract)]
enum Tool {
    Effect { number: u32 },
}

#[derive(Serialize, Deserialize)]
struct Job {
    address: String,
    folder: PathBuf,
    numbers: Range<u32>,
    /// Where it waits to be killed.
    stalls_at: Option<Step>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Step {
    BeforeStart,
    BeforeEffect,
    AfterEffect,
    AfterResult,
}

pub async fn work(job: &str) {
    let job: Job = serde_json::from_str(job).unwrap();
    job.run().await;
}

impl Job {
    fn new(store: &Store, numbers: Range<u32>) -> Self {
        let (address, folder) = (store.address.clone(), store.folder.path().into());
        Job { address, folder, numbers, stalls_at: None }
    }

    fn spawn(&self, store: &Store) -> Child {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([store.test, "--exact", "--include-ignored", "--nocapture"]);
        command
            .env(JOB, serde_json::to_string(self).unwrap())
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    }

    /// Notes each effect in the file `effects`, and each result that it was given in `results`.
    async fn run(&self) -> Vec<ToolOutput> {
        let runner = ToolRunner::new(async |call: Valid<Tool>, _| {
            let Tool::Effect { number } = *call;
            self.reach(Step::BeforeEffect, number).await;
            append(&self.folder.join("effects"), number);
            self.reach(Step::AfterEffect, number).await;
            ToolOutput::json(number)
        });
        let (runner, tools) = (runner.ledger(open(&self.address).await.unwrap()), ToolSet::new());
        let mut outputs = Vec::new();
        for number in self.numbers.clone() {
            self.reach(Step::BeforeStart, number).await;
            let call = tools.call("Effect", &format!(r#"{{"number":{number}}}"#), &Grounds::new());
            let output = runner.run("scope", call.unwrap()).await.unwrap();
            if output.status() != CallStatus::Unknown {
                assert_eq!(*output.data(), number);
                append(&self.folder.join("results"), number);
            }
            self.reach(Step::AfterResult, number).await;
            outputs.push(output);
        }
        outputs
    }

    async fn reach(&self, step: Step, number: u32) {
        if self.stalls_at == Some(step) {
            append(&self.folder.join("stalled"), number);
            std::future::pending().await
        }
    }
}

fn append(path: &Path, number: u32) {
    let mut file = fs::OpenOptions::new().create(true).append(true).open(path).unwrap();
    file.write_all(format!("{number}\n").as_bytes()).unwrap();
}

/// The numbers in a file, sorted.
fn noted(store: &Store, file: &str) -> Vec<u32> {
    let text = fs::read_to_string(store.folder.path().join(file)).unwrap_or_default();
    let mut numbers = Vec::from_iter(text.lines().filter_map(|line| line.parse().ok()));
    numbers.sort_unstable();
    numbers
}

async fn kill_once(mut child: Child, is_time: impl Fn() -> bool) {
    while !is_time() {
        assert!(child.try_wait().unwrap().is_none(), "the child ended by itself");
        tokio::time::sleep(Duration::from_millis(1)).await;
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

async fn eight_racing_processes_run_each_effect_once(store: &Store) {
    let job = Job::new(store, 0..1000);
    let children = [(); 8].map(|()| job.spawn(store));
    assert_eq!(children.map(|mut child| child.wait().unwrap().success()), [true; 8]);
    assert_eq!(noted(store, "effects"), Vec::from_iter(0..1000));
    assert!(job.run().await.iter().all(ToolOutput::is_replay));
}

async fn a_kill_at_each_step(store: &Store) {
    let steps = [
        (Step::BeforeStart, CallStatus::Ok, false, 1),
        (Step::BeforeEffect, CallStatus::Unknown, false, 0),
        (Step::AfterEffect, CallStatus::Unknown, false, 1),
        (Step::AfterResult, CallStatus::Ok, true, 1),
    ];
    for (number, (step, status, is_replay, effects)) in (0..).zip(steps) {
        let job = || Job::new(store, number..number + 1);
        let child = Job { stalls_at: Some(step), ..job() }.spawn(store);
        kill_once(child, || noted(store, "stalled").contains(&number)).await;
        let output = job().run().await.remove(0);
        let count = noted(store, "effects").iter().filter(|&&it| it == number).count();
        assert_eq!(
            (output.status(), output.is_replay(), count),
            (status, is_replay, effects),
            "{step:?}"
        );
    }
}

/// These also fall inside the database's own writes.
async fn kills_at_any_moment(store: &Store) {
    const KILLS: usize = 20;
    for _ in 0..KILLS {
        let before = noted(store, "effects");
        let child = Job::new(store, before.last().map_or(0, |&it| it)..u32::MAX).spawn(store);
        kill_once(child, || noted(store, "effects").len() > before.len() + 3).await;
    }
    let given = BTreeSet::from_iter(noted(store, "results"));
    let outputs = Job::new(store, 0..noted(store, "effects").last().unwrap() + 1).run().await;
    assert!(given.iter().all(|&number| outputs[number as usize].is_replay()), "a result was lost");
    assert!(
        noted(store, "effects").windows(2).all(|pair| pair[0] != pair[1]),
        "an effect was repeated"
    );
    assert!(outputs.iter().filter(|it| it.status() == CallStatus::Unknown).count() <= KILLS);
}
