//! The retry loop over HTTP.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use llm_contract::*;
use serde_json::{Value, json};

use crate::block_on;
use crate::mock::{Answer, End, Server};

#[derive(Debug, LlmContract)]
struct Guests {
    #[evidence]
    names: Vec<String>,
}

const TEXT: &str = "Ann and Bo are coming.";
const GOOD: &str = r#"{"names": ["Ann", "Bo"]}"#;
const BAD: &str = r#"{"names": ["Ann", "Zygmunt"]}"#;

fn client(server: &Server) -> Client {
    server.client(Provider::Compatible).build().unwrap()
}

/// The snapshot after each event, the provisional names, and the outcome.
fn watch(client: &Client, task: impl Into<Task>) -> (Vec<Value>, Vec<String>, Outcome<Guests>) {
    let mut stream = client.extract::<Guests>(task).stream();
    let (mut snapshots, mut names) = (Vec::new(), Vec::new());
    block_on(async {
        loop {
            if let Event::Done(outcome) = stream.next().await.unwrap() {
                assert!(stream.next().await.is_none());
                return (snapshots, names, outcome);
            }
            snapshots.push(stream.snapshot().clone());
            names.extend(stream.new_items::<String>("names").into_iter().map(|name| name.item));
        }
    })
}

#[test]
fn resends_step_downs_and_attempts_are_counted_apart() {
    let refusal = Answer::json(400, json!({"error": {"message": "no such response_format"}}));
    let server = Server::start([
        refusal,
        Answer::json(503, json!({})),
        Answer::says(BAD),
        Answer::says(GOOD),
    ]);
    let outcome = client(&server).extract::<Guests>(Task::new(TEXT).attempts(2)).outcome_blocking();
    assert_eq!(outcome.result.unwrap().evidence()[1].span(), 8..10);
    let history = outcome.history;
    assert_eq!(
        Vec::from_iter(history.attempts().iter().map(|attempt| attempt.delivery.resends)),
        [1, 0]
    );
    assert_eq!((history.step_downs().len(), history.usage().output_tokens), (1, 10));
    assert!(history.elapsed() > Duration::ZERO);
    let messages = &server.seen()[3].body["messages"];
    assert!(
        messages[2]["content"] == BAD
            && messages[3]["content"].as_str().unwrap().contains("names[1]")
    );
}

#[test]
fn an_extraction_can_be_spawned_and_checks_feed_back() {
    let model = ScriptedModel::new([r#"{"names": ["Ann"]}"#, GOOD]);
    let extract = Client::scripted(model.clone()).extract::<Guests>(TEXT).check(|guests| {
        let count = guests.names.len();
        async move {
            tokio::task::yield_now().await;
            if count == 2 {
                Ok(())
            } else {
                Err(Violation::custom("seats", "two seats were booked"))
            }
        }
    });
    let guests = block_on(async { tokio::spawn(extract.into_future()).await }).unwrap().unwrap();
    assert_eq!(guests.names, ["Ann", "Bo"]);
    assert!(format!("{:?}", model.requests()[1]).contains("two seats were booked"));
}

#[test]
fn a_fallback_starts_afresh_but_not_after_a_refusal() {
    let spare = ScriptedModel::new([GOOD, GOOD, r#"{"names": ["Bo"]}"#]);
    let run = |first: Client| {
        first.with_fallback(Client::scripted(spare.clone())).extract::<Guests>(TEXT).blocking()
    };
    let scripted = |replies: Vec<ScriptedReply>| Client::scripted(ScriptedModel::new(replies));

    run(scripted(vec![BAD.into(); 2])).unwrap();
    run(client(&Server::start([Answer::json(503, json!({}))]))).unwrap();
    assert_eq!(spare.requests()[0], spare.requests()[1]);
    assert_eq!(run(scripted(vec![ScriptedReply::Refused])).unwrap_err().action(), Action::Fail);
    assert_eq!(spare.requests().len(), 2);
    assert!(matches!(
        run(scripted(vec![BAD.into(); 2])).unwrap_err().cause(),
        Cause::ChangedFact(_)
    ));
}

#[test]
fn a_transport_error_is_the_cause() {
    let server = Server::start([Answer::says(GOOD)]);
    let client = server.client(Provider::Compatible).max_response_size(10).build().unwrap();
    let failure = client.extract::<Guests>(TEXT).blocking().unwrap_err();
    let Cause::Transport(error) = failure.cause() else { panic!("{failure}") };
    assert!(
        matches!(error.downcast_ref(), Some(ClientError::TooLarge))
            && failure.action() == Action::Fail
    );
}

#[test]
fn many_inputs_run_within_the_bound_and_one_failure_loses_no_other() {
    let (open, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let most_seen = most.clone();
    let server = Server::with(move |_, body| {
        most_seen.fetch_max(open.fetch_add(1, SeqCst) + 1, SeqCst);
        std::thread::sleep(Duration::from_millis(100));
        open.fetch_sub(1, SeqCst);
        match body["messages"][1]["content"].as_str().unwrap() {
            "Guest4" => Answer::json(400, json!({})),
            name => Answer::says(&json!({"names": [name]}).to_string()),
        }
    });
    let tasks = (0..12).map(|number| format!("Guest{number}"));
    let outcomes = Vec::from_iter(client(&server).extract_many_blocking::<Guests>(tasks, 3));
    assert!(outcomes.len() == 12 && (2..=3).contains(&most.load(SeqCst)));
    for (place, outcome) in outcomes {
        let name = outcome.result.ok().map(|guests| guests.names[0].clone());
        assert_eq!(name, (place != 4).then(|| format!("Guest{place}")));
    }
}

#[test]
fn a_stream_shows_each_attempt_and_ends_with_the_outcome() {
    let pieces = [r#"{"names": ["A"#, r#"nn", "B"#, r#"o"]}"#];
    let server =
        Server::start([Answer::streams(&[BAD], End::Clean), Answer::streams(&pieces, End::Clean)]);
    let (snapshots, names, outcome) = watch(&client(&server), TEXT);
    let shown = Value::from_iter(snapshots.iter().map(|snapshot| snapshot["names"].clone()));
    assert_eq!(shown, json!([["Ann", "Zygmunt"], null, ["A"], ["Ann", "B"], ["Ann", "Bo"]]));
    assert_eq!(names, ["Ann", "Zygmunt", "Ann", "Bo"]);
    assert_eq!(outcome.result.unwrap().names, ["Ann", "Bo"]);
}

#[test]
fn a_forced_tools_arguments_are_streamed() {
    let client = Client::scripted(ScriptedModel::new([GOOD]));
    let (snapshots, _, outcome) = watch(&client, Task::new(TEXT).strategy(Strategy::ForcedTool));
    assert!(snapshots == [json!({"names": ["Ann", "Bo"]})] && outcome.result.is_ok());
}

#[test]
fn a_dropped_or_flooded_stream_is_asked_for_again() {
    let flood = Answer::streams(&[&["{"][..], &[" \n  "; 300]].concat(), End::Stalled);
    let server = Server::start([
        Answer::streams(&[GOOD], End::Dropped),
        flood,
        Answer::streams(&[GOOD], End::Clean),
    ]);
    let (_, _, outcome) = watch(&client(&server), TEXT);
    outcome.result.unwrap();
    let codes = outcome
        .history
        .attempts()
        .iter()
        .flat_map(|attempt| &attempt.violations)
        .map(Violation::code);
    assert_eq!(Vec::from_iter(codes), [Code::Truncated; 2]);
    assert_eq!(server.seen()[0].body, server.seen()[2].body);
}

#[test]
fn many_inputs_can_be_spawned() {
    use futures_util::StreamExt;
    let client = Client::scripted(ScriptedModel::new([GOOD; 2]));
    let run = async move {
        client.extract_many::<Guests>(vec![TEXT.to_owned(); 2], 2).collect::<Vec<_>>().await
    };
    let outcomes = block_on(async { tokio::spawn(run).await }).unwrap();
    assert_eq!(outcomes.iter().filter(|(_, outcome)| outcome.result.is_ok()).count(), 2);
}
