use crate::ticket::Ticket;
use crate::{file, ticket};
use llm_contract::{Client, Decision, RegressionError, RegressionSet, Score};
use llm_contract::{ScriptedModel, ScriptedReply};
use serde_json::json;
use std::fs;
use std::path::Path;

fn set() -> RegressionSet {
    let case =
        |id| json!({"id": id, "input": id, "expect": {"equals": {"category": "bug"}}}).to_string();
    RegressionSet::open(file(".jsonl", ["a", "b", "c"].map(case).join("\n"))).unwrap()
}

fn says(category: &str) -> ScriptedReply {
    ticket(category).to_string().replace("NO", "Café").into()
}

/// The result, and how many requests it took.
fn record(
    set: &RegressionSet,
    path: &Path,
    script: Vec<ScriptedReply>,
) -> (Result<Score, RegressionError>, usize) {
    let model = ScriptedModel::new(script);
    (set.record::<Ticket>(&Client::scripted(model.clone()), path, 1), model.requests().len())
}

#[test]
fn a_failure_stops_the_run_and_the_next_one_resumes() {
    let (set, recording) = (set(), file("", ""));
    let script = vec![says("bugs"), says("bug"), ScriptedReply::Error(401, "no key".into())];
    let (stopped, asked) = record(&set, recording.path(), script);
    assert!(matches!(stopped, Err(RegressionError::Interrupted { case, .. }) if case == "b"));
    assert_eq!(asked, 3);

    let (score, asked) =
        record(&set, recording.path(), vec![ScriptedReply::Refused, says("abuse")]);
    let score = score.unwrap();
    let ends = Vec::from_iter(score.cases.iter().map(|case| (case.decision, case.attempts)));
    assert_eq!(ends, [(Decision::Accept, 2), (Decision::Fail, 1), (Decision::Accept, 1)]);
    assert_eq!((asked, score.wrongly_accepted.count), (2, 1));

    assert_eq!(record(&set, recording.path(), Vec::new()).1, 0);
    assert_eq!(record(&set.system("Be brief."), recording.path(), vec![says("bug"); 3]).1, 3);
}

#[test]
fn a_recording_cut_at_any_byte_is_resumed() {
    let (set, recording) = (set(), file("", ""));
    record(&set, recording.path(), vec![says("bug"); 3]).0.unwrap();
    let whole = fs::read(&recording).unwrap();
    for cut in whole.len() * 2 / 3 - 2..=whole.len() {
        let torn = file("", &whole[..cut]);
        record(&set, torn.path(), vec![says("bug"); 2]).0.unwrap();
        assert!(fs::read(&torn).unwrap() == whole, "cut at {cut}");
    }
}

#[test]
fn a_file_that_is_no_recording_is_left_alone() {
    let notes = file("", "{\"notes\": [");
    assert!(matches!(
        record(&set(), notes.path(), Vec::new()).0,
        Err(RegressionError::Malformed { .. })
    ));
    assert_eq!(fs::read_to_string(&notes).unwrap(), "{\"notes\": [");
}

#[test]
fn a_fallbacks_answer_counts_as_it_would_in_production() {
    let stuck = Client::scripted(ScriptedModel::new(vec![says("bugs"); 6]));
    let client = stuck.with_fallback(Client::scripted(ScriptedModel::new(vec![says("bug"); 3])));
    let score = set().record::<Ticket>(&client, file("", ""), 1).unwrap();
    assert_eq!((score.passed.count, score.cases[0].attempts), (3, 3));
}

#[test]
fn an_error_of_one_case_fails_it_and_one_of_every_case_stops_the_run() {
    for message in ["prompt is too long", "no"] {
        let (recording, error) = (file("", ""), ScriptedReply::Error(400, message.into()));
        let stopped = record(&set(), recording.path(), vec![error.clone(); 3]).0;
        assert!(matches!(stopped, Err(RegressionError::Interrupted { .. })));
        assert_eq!(fs::read_to_string(&recording).unwrap(), "");

        let script = vec![error.clone(), says("bug"), says("bugs"), error];
        let cases = record(&set(), recording.path(), script).0.unwrap().cases;
        let ends = Vec::from_iter(cases.iter().map(|case| case.decision));
        assert_eq!(ends, [Decision::Fail, Decision::Accept, Decision::Fail]);
        assert!(cases[0].cause.as_ref().unwrap().contains("HTTP 400"));
        assert_eq!(record(&set(), recording.path(), Vec::new()).1, 0);
    }
}
