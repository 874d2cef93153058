//! What reaches metrics and traces, and what never does.
#![allow(dead_code, reason = "no test looks at a value, or needs all of the server")]

mod capture;
#[path = "../client/mock.rs"]
mod mock;

use capture::capture;
use llm_contract::prelude::*;
use llm_contract::{Client, Origin, Provider, ScriptedModel, ScriptedReply, Task, Violation};
use llm_contract::{ToolLoop, ToolOutput, ToolRunner, ToolSet};
use mock::{Answer, Server};
use serde_json::json;
use std::collections::BTreeMap;

#[derive(Debug, LlmContract)]
#[contract(version = 3)]
#[invariant(Err::<(), _>(&self.name).or_else(|name| if name.len() < 9 { Ok(()) } else { Err(name) }), "the name is short", id = "short")]
struct Note {
    #[evidence]
    name: String,
    #[serde(default)]
    scores: BTreeMap<String, Vec<u8>>,
    more: Option<Box<Note>>,
}

#[derive(Debug, LlmContract)]
enum Tool {
    #[contract(read_only)]
    Find { id: u8 },
}

const GOOD: &str = r#"{"name": "Ann"}"#;

fn grounds() -> Grounds {
    Grounds::new().named_source("SECRET-id", "Ann wrote a SECRET letter.")
}

/// On this thread, where the capture is.
fn block_on<F: IntoFuture>(work: F) -> F::Output {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    runtime.unwrap().block_on(work.into_future())
}

#[test]
fn replies_are_counted_with_their_contract_and_origin() {
    let seen = capture(|| {
        Origin::new().model("small").prompt_version("7").scope(|| {
            let wrong = r#"{"name": "Ann", "scores": {"a": [1, 300], "b": [400]}}"#;
            for reply in [GOOD, &format!("```json\n{GOOD}\n```"), wrong, r#"{"name": "A"#] {
                _ = Note::from_reply_with(reply, &grounds());
            }
        });
        _ = Note::from_reply_with(GOOD, &grounds());
    });
    let contract = format!(
        "llm_contract.name=Note llm_contract.version=3 llm_contract.fingerprint={}",
        Note::fingerprint()
    );
    let sum = |words: &str| {
        seen.sum(&format!("{words} {contract} gen_ai.request.model=small gen_ai.prompt.version=7"))
    };
    assert_eq!(sum("llm_contract.replies llm_contract.outcome=accept"), 2.0);
    assert_eq!(sum("llm_contract.replies llm_contract.outcome=retry"), 2.0);
    assert_eq!(sum("llm_contract.repairs llm_contract.repair=fence"), 1.0);
    assert_eq!(
        sum("llm_contract.violations llm_contract.code=range llm_contract.path=scores.*[]"),
        2.0
    );
    assert_eq!(sum("llm_contract.violations llm_contract.code=truncated"), 1.0);
    assert_eq!(seen.sum("llm_contract.replies"), 5.0);
    assert_eq!(seen.lines(&format!("event rejected {contract}")).len(), 2);
}

#[test]
fn a_retry_is_traced_from_the_task_down_to_each_request() {
    let answers = [Answer::says("{}").header("x-request-id", "req-1"), Answer::says(GOOD)];
    let client = Server::start(answers).client(Provider::Mistral).build().unwrap();
    let task = Task::new("Ann").prompt_version("7");
    let seen = capture(|| drop(block_on(client.extract::<Note>(task)).unwrap()));
    let sum = |words: &str| seen.sum(&format!("{words} gen_ai.request.model=m"));
    assert_eq!(
        sum(
            "llm_contract.tasks llm_contract.outcome=accept llm_contract.retried=true gen_ai.prompt.version=7"
        ),
        1.0
    );
    assert_eq!(sum("llm_contract.task.attempts"), 2.0);
    assert_eq!(
        sum("llm_contract.violations llm_contract.code=missing gen_ai.prompt.version=7"),
        1.0
    );
    assert_eq!(sum("llm_contract.tokens gen_ai.token.type=output llm_contract.name=Note"), 10.0);
    assert_eq!(
        sum("gen_ai.client.inference.usage.input_tokens gen_ai.provider.name=mistral_ai"),
        20.0
    );
    assert!(sum("gen_ai.client.inference.duration gen_ai.operation.name=chat") > 0.0);
    assert_eq!(seen.lines("inference in=extract gen_ai.usage.input_tokens=10").len(), 2);
    assert_eq!(seen.lines("event in=extract llm_contract.attempts=2").len(), 1);
    assert_eq!(seen.lines("inference llm_contract.request_id=req-1").len(), 1);
    assert_eq!(seen.text().matches("req-1").count(), 1, "a request id is on its span alone");
}

#[test]
fn refusals_and_errors_are_named() {
    let script = [ScriptedReply::Refused, ScriptedReply::Error(401, "no".into())];
    let client = Client::scripted(ScriptedModel::new(script));
    let seen = capture(|| (0..2).for_each(|_| drop(block_on(client.extract::<Note>("Ann")))));
    assert_eq!(seen.sum("llm_contract.violations llm_contract.code=refused"), 1.0);
    assert_eq!(
        seen.sum("llm_contract.tasks llm_contract.outcome=fail llm_contract.cause=api"),
        1.0
    );
    assert_eq!(seen.lines("gen_ai.client.inference.duration error.type=auth").len(), 1);
    assert_eq!(seen.lines("inference otel.status_code=error").len(), 1);
}

fn run_tools(calls: &[(&str, &str)]) {
    let calls = calls.iter().map(|&(name, arguments)| (name.into(), arguments.into())).collect();
    let client =
        Client::scripted(ScriptedModel::new([ScriptedReply::ToolCalls(calls), GOOD.into()]));
    let tool_loop =
        ToolLoop::<Tool, Note>::new("work", "Ann SECRET", ToolSet::new(), client.provider());
    let runner = ToolRunner::new(|_, _| async { ToolOutput::text("SECRET") });
    _ = block_on(client.run_tools(tool_loop, &runner));
}

#[test]
fn tool_calls_are_counted_and_timed() {
    let seen = capture(|| run_tools(&[("Find", r#"{"id": 1}"#)]));
    let labels = "gen_ai.tool.name=Find llm_contract.name=Tool gen_ai.request.model=scripted";
    assert_eq!(seen.sum(&format!("llm_contract.tool.calls llm_contract.outcome=ok {labels}")), 1.0);
    assert_eq!(seen.lines("gen_ai.execute_tool.duration gen_ai.tool.name=Find").len(), 1);
    assert_eq!(seen.sum("llm_contract.replies"), 1.0, "only the answer is a reply");
    assert_eq!(seen.sum("llm_contract.tasks"), 0.0, "a step is not a retry");
}

#[test]
fn nothing_planted_in_a_reply_or_a_source_gets_out() {
    let replies = [
        r#"SECRET first. {"name": "SECRET"}"#,
        r#"{"name": "SECRET and not in the source", "SECRET": 1}"#,
        r#"{"name": "Ann", "scores": {"SECRET": ["SECRET"], "SECRET": []}}"#,
        r#"{"name": "Ann", "scores": [{"key": "SECRET", "value": [999], "SECRET": 1}]}"#,
        r#"{"name": "Ann", "more": {"name": 1, "more": {"SECRET": {}}}}"#,
        r#"{"name": SECRET}"#,
        r#"{"SECRET"#,
    ];
    let refusal =
        json!({"choices": [{"finish_reason": "SECRET", "message": {"refusal": "SECRET"}}]});
    let error = json!({"error": {"message": "SECRET", "code": "SECRET", "type": "SECRET"}});
    let answers = replies
        .map(Answer::says)
        .into_iter()
        .chain([Answer::json(200, refusal), Answer::json(400, error)]);
    let seen = capture(|| {
        for answer in answers {
            let client = Server::start([answer]).client(Provider::Compatible).build().unwrap();
            let task = Task::new("SECRET").system("SECRET").grounds(grounds());
            let objection =
                |_: &_| async { Err(Violation::custom("known", "SECRET").at("scores.SECRET")) };
            assert!(block_on(client.extract::<Note>(task).check(objection)).is_err());
        }
        run_tools(&[("SECRET", "{}"), ("Find", r#"{"SECRET": "SECRET"}"#)]);
        run_tools(&[("Find", r#"{"id": 1}"#)]);
    });
    for code in ["unknown_field", "evidence", "type", "syntax", "invariant llm_contract.rule=short"]
    {
        assert!(
            seen.sum(&format!("llm_contract.violations llm_contract.code={code}")) > 0.0,
            "{code}"
        );
    }
    assert!(
        seen.sum("llm_contract.violations llm_contract.rule=known llm_contract.path=scores.*")
            > 0.0
    );
    assert_eq!(seen.sum("llm_contract.tool.calls gen_ai.tool.name=_OTHER"), 1.0);
    let text = seen.text();
    assert_eq!(text.lines().find(|it| it.contains("SECRET") || it.contains(mock::KEY)), None);
}

#[test]
fn labels_are_bounded() {
    let seen = capture(|| {
        let mut reply = String::from(r#"{"name": 1}"#);
        for _ in 0..50 {
            reply = format!(r#"{{"name": "Ann", "more": {reply}}}"#);
            _ = Origin::new()
                .model(&"m".repeat(300))
                .scope(|| Note::from_reply_with(&reply, &grounds()));
        }
    });
    let labels = "llm_contract.code=type llm_contract.path=name gen_ai.request.model=_OTHER";
    assert_eq!(seen.sum(&format!("llm_contract.violations {labels}")), 50.0);
}
