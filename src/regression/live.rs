//! Asking a model, and recording as it answers.

use super::recording::{Recording, Reply, Setup, Take, digest, intact};
use super::{Case, RegressionError, RegressionSet, Score};
use crate::{ApiErrorKind, Cause, Client, Code, Failure, LlmContract, Outcome, Response, Stop};
use fs_err::{File, OpenOptions};
use std::cell::Cell;
use std::io::{Read, Write};
use std::path::Path;

impl RegressionSet {
    /// Asks the model, `at_once` cases at a time, and scores its answers. It blocks the thread.
    ///
    /// Each case is appended to the recording as soon as it is answered. One that is there already,
    /// for the same input, model, contract and system prompt, is not asked again: so an interrupted
    /// run resumes where it stopped.
    ///
    /// # Errors
    /// As [`replay`](Self::replay), and if the model cannot be asked.
    pub fn record<T: LlmContract>(
        &self,
        client: &Client,
        recording: impl AsRef<Path>,
        at_once: usize,
    ) -> Result<Score, RegressionError> {
        Live { client, recording: recording.as_ref(), at_once, progress: &|_| {} }.record::<T>(self)
    }
}

pub(crate) struct Live<'a> {
    pub client: &'a Client,
    pub recording: &'a Path,
    pub at_once: usize,
    /// Hears how many cases are recorded.
    pub progress: &'a dyn Fn(usize),
}

impl Live<'_> {
    pub fn record<T: LlmContract>(self, set: &RegressionSet) -> Result<Score, RegressionError> {
        let Live { client, recording: path, at_once, progress } = self;
        set.fits::<T>()?;
        let setup = Setup {
            model: Some(format!("{}/{}", client.provider().name(), client.model())),
            fingerprint: Some(T::fingerprint()),
            system: set.system.as_deref().map(digest),
        };
        let (mut file, recording) = resume(path)?;
        let is_open =
            |case: &&Case| recording.take_for(case).is_none_or(|take| take.setup != setup);
        let open: Vec<_> = set.cases.iter().filter(is_open).collect();
        let mut recorded = set.cases.len() - open.len();
        progress(recorded);

        // After a failure nothing new is asked, but what is on its way has been paid for.
        let (mut interruption, is_stopping) = (None, Cell::new(false));
        let mut unwritten = Vec::new();
        let tasks = open.iter().take_while(|_| !is_stopping.get()).map(|case| set.task(case));
        for (index, outcome) in client.extract_many_blocking::<T>(tasks, at_once) {
            let (case, failure) = (open[index], outcome.result.as_ref().err());
            let error = failure.and_then(error_of_the_case);
            if let Some(failure) = failure.filter(|it| error.is_none() && is_unanswered(it)) {
                let (case, cause) = (case.id.clone(), failure.to_string());
                interruption.get_or_insert(RegressionError::Interrupted { case, cause });
                is_stopping.set(true);
                continue;
            }
            // Until some case has been answered, the error may be that of every request.
            let take = take(case, &setup, &outcome, error);
            let is_doubtful = recorded == 0 && take.replies.is_empty();
            unwritten.push(take);
            if !is_doubtful {
                for take in unwritten.drain(..) {
                    let line = serde_json::to_string(&take).map_err(std::io::Error::from)?;
                    file.write_all((line + "\n").as_bytes())?;
                    recorded += 1;
                }
                progress(recorded);
            }
        }
        if let Some(Take { case, error: Some(cause), .. }) = unwritten.into_iter().next() {
            interruption.get_or_insert(RegressionError::Interrupted { case, cause });
        }
        interruption.map_or_else(|| set.replay::<T>(path), Err)
    }
}

/// Opens a recording, new or not, with its end ready for the next line.
fn resume(path: &Path) -> Result<(File, Recording), RegressionError> {
    let mut file =
        OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    let recording = Recording::parse(path, &bytes)?;
    let kept = intact(&bytes);
    file.set_len(kept.len() as u64)?;
    let mut file = OpenOptions::new().append(true).open(path)?;
    if kept.last().is_some_and(|&byte| byte != b'\n') {
        file.write_all(b"\n")?;
    }
    Ok((file, recording))
}

/// An error that this case's input brought about, and would again.
fn error_of_the_case<T>(failure: &Failure<T>) -> Option<String> {
    use ApiErrorKind::{BadGeneration, InvalidRequest, TooLong};
    let Cause::Api(error) = failure.cause() else { return None };
    matches!(error.kind(), TooLong | InvalidRequest | BadGeneration).then(|| error.to_string())
}

/// Whether the failure says nothing of the model, and so must not be scored.
fn is_unanswered<T>(failure: &Failure<T>) -> bool {
    match failure.cause() {
        Cause::Api(error) => error.kind() != ApiErrorKind::Filtered,
        Cause::Transport(_) => true,
        _ => failure
            .violations()
            .iter()
            .any(|violation| matches!(violation.code(), Code::Provider | Code::NoGrounds)),
    }
}

fn take<T>(case: &Case, setup: &Setup, outcome: &Outcome<T>, error: Option<String>) -> Take {
    let replies = outcome.history.attempts().iter().filter_map(|attempt| {
        let is_filtered =
            attempt.error.as_ref().is_some_and(|it| it.kind() == ApiErrorKind::Filtered);
        let filtered = || Reply { text: String::new(), stop: Stop::Filtered };
        attempt.response.as_ref().map(reply).or_else(|| is_filtered.then(filtered))
    });
    Take {
        format: Default::default(),
        case: case.id.clone(),
        input: Some(digest(&case.input)),
        setup: setup.clone(),
        replies: replies.collect(),
        error,
    }
}

/// The only tool on offer is the one that takes the answer.
fn reply(response: &Response) -> Reply {
    let text = match response.tool_calls() {
        [] => response.text().into(),
        calls => Vec::from_iter(calls.iter().map(|call| call.arguments())).join("\n"),
    };
    Reply { text, stop: response.stop() }
}
