use std::time::Duration;

use llm_contract::CallStatus::{self, *};
use llm_contract::{Action, Client, Ending, RunError, ScriptedModel, ScriptedReply};
use llm_contract::{LlmContract, Message, Provider, Task, ToolChoice, ToolLoop};
use llm_contract::{ToolOutput, ToolRunner, ToolSet};
use serde_json::json;

use crate::block_on;
use crate::desk::{DONE, Desk, Reply, Rig, calls, find, new_loop, pay, refund, statuses, told};

#[test]
fn parallel_calls_each_get_their_answer() {
    let turn =
        calls([find("a"), ("nope", json!({})), pay("ORD-1", 5), pay("ORD-1", 0), pay("ORD-1", 5)]);
    let rig = Rig::new([turn, r#"{"order":"ORD-2"}"#.into()]);
    let outcome = rig.run(new_loop());
    assert_eq!(statuses(&outcome), [Ok, UnknownTool, Ok, Rejected, Ok]);
    assert!(matches!(outcome.ending, Ending::Answered(it) if it.order.as_deref() == Some("ORD-2")));
    assert_eq!(rig.effects().len(), 1);

    let requests = rig.model.requests();
    let told = told(&requests[1]);
    assert_eq!(Vec::from_iter(told.iter().map(|it| it.1)), [false, true, false, true, false]);
    assert!(told[3].0["text"].as_str().unwrap().contains("cents"));
    assert!(told[2].0["replayed"].is_null() && told[4].0["replayed"].is_string());
    assert!(requests[1].messages.starts_with(&requests[0].messages));
    assert_eq!(requests[0].tools, requests[1].tools);
}

#[test]
fn nothing_short_of_success_is_told_as_one_or_bears_out_an_argument() {
    let cases: [(_, CallStatus); 6] = [
        ("error", Error),
        ("slow", TimedOut),
        ("none", Empty),
        ("partial", Partial),
        ("stale", Stale),
        ("cached", Fallback),
    ];
    for (what, status) in cases {
        let rig = Rig::new([calls([find(what)]), calls([pay("ORD-2", 5)]), DONE.into()]);
        let outcome = rig.run(new_loop().fallback("find", "time").unwrap());
        assert_eq!(statuses(&outcome), [status, Rejected]);
        let (said, is_error) = told(&rig.model.requests()[1]).remove(0);
        assert!(is_error && said["status"] == status.as_str() && said["try_instead"] == "time");
    }
}

#[test]
fn feedback_and_the_models_own_words_bear_out_nothing() {
    let invented = || calls([pay("ORD-9", 5)]);
    let rig = Rig::new([invented(), r#"{"order":"ORD-9"}"#.into(), invented(), DONE.into()]);
    let outcome = rig.run(new_loop());
    assert_eq!(statuses(&outcome), [Rejected, Rejected]);
    assert!(rig.effects().is_empty());
}

#[test]
fn a_long_result_is_cut_and_told_as_partial() {
    for most in [200, 1000, 32 << 10] {
        let rig = Rig::new([calls([find("huge")]), DONE.into()]);
        _ = rig.run(new_loop().max_result_bytes(most));
        let (said, _) = told(&rig.model.requests()[1]).remove(0);
        assert_eq!(said["status"], "partial");
        assert!((most / 2..=most).contains(&said.to_string().len()), "{said}");
    }
}

#[test]
fn a_tool_with_an_unknown_outcome_is_not_tried_again() {
    let rig = Rig::new([
        calls([pay("ORD-1", 404), pay("ORD-1", 5)]),
        calls([pay("ORD-1", 403)]),
        DONE.into(),
    ]);
    assert_eq!(statuses(&rig.run(new_loop())), [Unknown, Rejected, Rejected]);
    assert_eq!(rig.effects().len(), 1);
}

#[test]
fn the_steps_run_out_before_an_effect_that_nobody_would_hear_of() {
    let rig = Rig::new([calls([find("a")]), calls([find("b")]), calls([pay("ORD-1", 5)])]);
    assert!(matches!(rig.run(new_loop().max_steps(3)).ending, Ending::OutOfSteps));
    assert_eq!((rig.model.requests().len(), rig.effects().len()), (3, 0));
}

#[test]
fn tool_turns_use_up_no_attempt_at_the_answer() {
    let turns = (0..5).map(|_| calls([find("a")]));
    let rig = Rig::new(turns.chain(["no".into(), "still no".into(), DONE.into()]));
    let outcome = rig.run(new_loop());
    assert!(matches!(outcome.ending, Ending::Answered(_)));
    assert_eq!(outcome.history.attempts().len(), 8);
}

#[test]
fn an_abstention_or_a_refusal_ends_the_loop() {
    let rig = Rig::new([calls([pay("ORD-1", 5), ("unsure", json!({}))]), ScriptedReply::Refused]);
    assert!(
        matches!(rig.run(new_loop()).ending, Ending::CallRejected(it) if it.action() == Action::Clarify)
    );
    assert!(
        matches!(rig.run(new_loop()).ending, Ending::Unanswered(it) if it.action() == Action::Fail)
    );
    assert!(rig.effects().is_empty());
}

#[test]
fn calls_in_a_response_that_was_cut_off_do_not_run() {
    let function = json!({"name": "time", "arguments": "{}"});
    let message = json!({"tool_calls": [{"id": "1", "function": function}]});
    let body = json!({"choices": [{"finish_reason": "length", "message": message}]});
    let mut tool_loop = new_loop();
    tool_loop
        .receive(ScriptedModel::PROVIDER.api().read_response(&body.to_string()), Duration::ZERO);
    assert!(tool_loop.take_calls().is_empty());
}

#[test]
fn reads_run_together_and_effects_one_by_one() {
    let model = ScriptedModel::new([calls([
        find("a"),
        find("b"),
        pay("ORD-1", 5),
        pay("ORD-1", 6),
        find("c"),
    ])]);
    let mut tool_loop = new_loop();
    tool_loop.receive(model.respond(tool_loop.request().unwrap()), Duration::ZERO);
    let mut batches = Vec::new();
    while tool_loop.request().is_none() {
        let batch = tool_loop.take_calls();
        assert!(tool_loop.take_calls().is_empty());
        batches.push(Vec::from_iter(batch.iter().map(|(place, _)| place.index)));
        batch.into_iter().for_each(|(place, _)| tool_loop.report(place, ToolOutput::empty()));
    }
    assert_eq!(batches, [vec![0, 1], vec![2], vec![3], vec![4]]);
}

#[test]
fn two_steps_offer_the_choice_and_then_one_tool() {
    let choose = |tool| calls([("choose_tool", json!({"tool": tool}))]);
    let script =
        [calls([pay("ORD-1", 5)]), choose("nope"), choose("refund"), calls([pay("ORD-1", 0)])];
    let rig = Rig::new(script.into_iter().chain([calls([pay("ORD-1", 5)]), DONE.into()]));
    assert_eq!(statuses(&rig.run(new_loop().two_step())), [Rejected, UnknownTool, Rejected, Ok]);
    let requests = rig.model.requests();
    let offers =
        requests.iter().map(|it| Vec::from_iter(it.tools.iter().map(|it| &*it.name)).join(" "));
    let choice = "choose_tool";
    assert_eq!(
        Vec::from_iter(offers),
        [choice, choice, choice, "refund", "refund choose_tool", choice]
    );
    assert_eq!(requests[3].tool_choice, ToolChoice::Named("refund".into()));
}

#[test]
fn results_are_assessed_before_they_are_acted_on() {
    for (usable, status) in [(true, Ok), (false, Rejected)] {
        let assess = calls([("assess_results", json!({"reason": "checked", "usable": usable}))]);
        let act = || calls([pay("ORD-2", 5)]);
        let rig = Rig::new([calls([find("a")]), act(), assess, act()]);
        assert_eq!(statuses(&rig.run(new_loop().assess_results())), [Ok, Rejected, status]);
        assert_eq!(rig.model.requests()[1].tool_choice, ToolChoice::Named("assess_results".into()));
    }
}

#[test]
fn a_server_that_refuses_strict_tools_gets_loose_ones() {
    let refusal = ScriptedReply::Error(400, "Invalid schema for function 'refund'".into());
    let rig = Rig::new([refusal, DONE.into()]);
    let outcome = rig.run(new_loop());
    assert!(matches!(outcome.ending, Ending::Answered(_)));
    assert_eq!(outcome.history.step_downs().len(), 1);
    assert_eq!(
        Vec::from_iter(rig.model.requests().iter().map(|it| it.tools[0].strict)),
        [true, false]
    );
}

#[test]
fn side_effects_without_a_ledger_are_an_error() {
    let (model, runner) =
        (ScriptedModel::new([DONE]), ToolRunner::<Desk>::new(async |_, _| panic!("ran")));
    let outcome = block_on(Client::scripted(model.clone()).run_tools(new_loop(), &runner));
    assert!(
        matches!(outcome.ending, Ending::Failed(error) if error.to_string().contains("ledger"))
    );
    assert!(model.requests().is_empty());
    assert!(matches!(block_on(runner.run("scope", refund(5))), Err(RunError::NoLedger("refund"))));
}

#[test]
fn the_model_is_not_invited_to_a_second_effect() {
    let rig = Rig::new([calls([204, 500, 503].map(|cents| pay("ORD-1", cents))), DONE.into()]);
    _ = rig.run(new_loop().fallback("refund", "mail").unwrap());
    let told = told(&rig.model.requests()[1]);
    let errors_and_fallbacks = told.iter().map(|it| (it.1, it.0["try_instead"] == "mail"));
    assert_eq!(Vec::from_iter(errors_and_fallbacks), [(false, false), (true, false), (true, true)]);
}

#[test]
fn a_result_that_was_cut_bears_out_nothing() {
    let rig = Rig::new([calls([find("huge")]), calls([pay("ORD-2", 5)]), DONE.into()]);
    assert_eq!(statuses(&rig.run(new_loop())), [Ok, Rejected]);
}

#[test]
fn earlier_messages_are_sources_unless_they_are_the_models() {
    let task =
        Task::new("Yes.").after([Message::user("ORD-5"), Message::Assistant("ORD-6".into())]);
    let rig = Rig::new([calls([pay("ORD-5", 5), pay("ORD-6", 5)]), DONE.into()]);
    let tool_loop = ToolLoop::new("ticket", task, ToolSet::new(), ScriptedModel::PROVIDER);
    assert_eq!(statuses(&rig.run(tool_loop)), [Ok, Rejected]);
}

#[test]
fn a_blank_scope_or_another_provider_is_refused() {
    let rig = Rig::new([DONE.into()]);
    for (scope, provider) in [(" ", ScriptedModel::PROVIDER), ("ticket", Provider::Anthropic)] {
        let tool_loop = ToolLoop::new(scope, "x", ToolSet::new(), provider).two_step();
        assert!(matches!(rig.run(tool_loop).ending, Ending::Failed(_)));
    }
    assert!(rig.model.requests().is_empty());
    let runner = ToolRunner::<Desk>::new(async |_, _| panic!("ran"));
    assert!(matches!(block_on(runner.run("", refund(5))), Err(RunError::BlankScope)));
}

#[test]
fn the_loops_own_tools_give_way_to_a_name_that_is_taken() {
    #[derive(Debug, LlmContract)]
    #[serde(rename_all = "snake_case")]
    enum Clash {
        #[contract(read_only)]
        ChooseTool,
    }
    let model = ScriptedModel::new([
        calls([("choose_tool_", json!({"tool": "choose_tool"}))]),
        calls([("choose_tool", json!({}))]),
    ]);
    let mut tool_loop =
        ToolLoop::<Clash, Reply>::new("ticket", "x", ToolSet::new(), ScriptedModel::PROVIDER)
            .two_step();
    while let Some(request) = tool_loop.request() {
        tool_loop.receive(model.respond(request), Duration::ZERO);
    }
    assert_eq!(model.requests()[0].tools[0].name, "choose_tool_");
    assert_eq!(tool_loop.take_calls().len(), 1);
}
