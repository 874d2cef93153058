//! The retry loop, driven by a scripted model.

use std::{sync::Arc, time::Duration};

use llm_contract::*;
use serde_json::{Value, json};

/// A ticket.
#[derive(Debug, LlmContract)]
#[invariant(self.priority < 5, "a person sees the top priority", else = review)]
struct Ticket {
    #[contract(range = 1..=5)]
    priority: u8,
    #[contract(len = 1..=20)]
    summary: String,
}

const GOOD: &str = r#"{"priority": 2, "summary": "ok"}"#;
const BAD: &str = r#"{"priority": 9, "summary": "PRIVATE"}"#;

#[derive(Debug, LlmContract)]
#[invariant(close_to(self.lines.iter().map(|line| line.value).sum(), self.total.value, 0.005), "the lines add up")]
struct Invoice {
    lines: Vec<Cited<f64>>,
    total: Cited<f64>,
    note: Option<Supported<bool>>,
    fee: Option<Cited<f64>>,
}

const DOCUMENT: &str = "Blue widgets, one dozen 70.00\nFreight by road 50.00\nLoyalty discount -20.00\nTotal due 100.00\n\
    Before the discount 120.00\nA late payment carries a fee of 7.50 each month.";

fn cited(quote: &str, value: f64) -> Value {
    json!({"quote": quote, "value": value})
}

fn invoice(edit: impl FnOnce(&mut Value)) -> String {
    let lines = [
        cited("one dozen 70.00", 70.0),
        cited("Freight by road 50.00", 50.0),
        cited("discount -20.00", -20.0),
    ];
    let mut invoice = json!({"lines": lines, "total": cited("Total due 100.00", 100.0)});
    edit(&mut invoice);
    invoice.to_string()
}

fn lines(invoice: &mut Value) -> &mut Vec<Value> {
    invoice["lines"].as_array_mut().unwrap()
}

fn run<T: LlmContract>(
    replies: impl IntoIterator<Item = impl Into<ScriptedReply>>,
) -> (Outcome<T>, Vec<Request>) {
    let model = ScriptedModel::new(replies);
    (model.run(DOCUMENT), model.requests())
}

fn failure<T: std::fmt::Debug>(outcome: Outcome<T>, action: Action) -> Failure<T> {
    let failure = outcome.result.unwrap_err();
    assert_eq!(failure.action(), action, "{failure}");
    failure
}

fn refuses_the_mode() -> ScriptedReply {
    ScriptedReply::Error(400, "this response_format is not supported".into())
}

mod retries {
    use super::*;

    #[test]
    fn a_retry_only_appends_the_turn_and_the_feedback() {
        let (outcome, requests) = run::<Ticket>([BAD, GOOD]);
        assert_eq!(outcome.result.unwrap().priority, 2);
        let [first, second] = outcome.history.attempts() else { panic!() };
        assert_eq!((first.violations[0].code(), second.violations.len()), (Code::Range, 0));

        let mut expected = requests[0].clone();
        let feedback = Ticket::from_reply(BAD).unwrap_err().feedback();
        expected
            .messages
            .extend([first.response.as_ref().unwrap().turn().unwrap(), Message::user(feedback)]);
        assert_eq!(requests[1], expected);
    }

    #[test]
    fn three_attempts_end_in_review_with_a_draft_and_fail_without() {
        let (outcome, requests) = run::<Ticket>([BAD, "no", "never", GOOD]);
        let drafted = failure(outcome, Action::Review);
        assert_eq!((drafted.draft().unwrap().priority, requests.len()), (9, 3));
        assert_eq!(
            drafted.to_string(),
            "no accepted answer (review): the attempts are used up; range at priority"
        );
        assert!(!format!("{drafted:?} {:?}", drafted.history()).contains("PRIVATE"));

        let undrafted = failure(run::<Ticket>(["no", "never", "not ever"]).0, Action::Fail);
        assert!(matches!(undrafted.cause(), Cause::AttemptsUsedUp));
    }

    #[test]
    fn the_same_reply_twice_ends_the_loop() {
        let (outcome, requests) = run::<Ticket>([BAD, &BAD.replace(' ', "\n"), GOOD]);
        assert!(
            matches!(failure(outcome, Action::Review).cause(), Cause::Repeated)
                && requests.len() == 2
        );
    }

    #[test]
    fn refusals_and_filters_are_final_even_with_a_draft() {
        for (reply, code) in
            [(ScriptedReply::Refused, Code::Refused), (ScriptedReply::Filtered, Code::Filtered)]
        {
            let (outcome, requests) = run::<Ticket>([BAD.into(), reply, GOOD.into()]);
            assert_eq!(
                (failure(outcome, Action::Fail).violations()[0].code(), requests.len()),
                (code, 2)
            );
        }
    }

    #[test]
    fn truncation_is_retried_only_with_a_larger_budget() {
        let cut = || ScriptedReply::Truncated(GOOD.into());
        let model = ScriptedModel::new([cut(), cut(), GOOD.into()]);
        model.run::<Ticket>(Task::new("x").max_tokens(100).token_ceiling(300)).result.unwrap();
        let requests = model.requests();
        assert_eq!(
            Vec::from_iter(requests.iter().flat_map(|request| request.max_tokens)),
            [100, 200, 300]
        );
        assert_eq!(requests[2].messages, requests[0].messages);

        let outcome = ScriptedModel::new([cut()])
            .run::<Ticket>(Task::new("x").max_tokens(100).token_ceiling(100));
        assert!(matches!(failure(outcome, Action::Fail).cause(), Cause::Truncated));
    }

    #[test]
    fn failed_enforcement_stays_out_of_the_conversation() {
        let mut exchange = Exchange::<Ticket>::new("x", Provider::Anthropic);
        let first = exchange.request().unwrap().clone();
        let body = json!({"content": [{"type": "text", "text": GOOD}], "stop_reason": "schema_enforcement_failed"});
        exchange.receive(Api::Anthropic.read_response(&body.to_string()), Duration::from_secs(2));
        assert_eq!((exchange.request(), exchange.history().elapsed().as_secs()), (Some(&first), 2));
    }

    #[test]
    fn the_callers_own_check_feeds_back() {
        let model = ScriptedModel::new([GOOD, r#"{"priority": 3, "summary": "ok"}"#]);
        let mut exchange = Exchange::<Ticket>::new("x", ScriptedModel::PROVIDER);
        while let Some(request) = exchange.request() {
            exchange.receive(model.respond(request), Duration::ZERO);
            if exchange.candidate().is_some_and(|ticket| ticket.priority == 2) {
                exchange.object([Violation::custom("queue", "queue 2 is closed").at("priority")]);
            }
        }
        let outcome = exchange.finish();
        assert_eq!(outcome.result.unwrap().priority, 3);
        assert_eq!(outcome.history.attempts()[0].violations[0].rule(), Some("queue"));
        assert!(
            format!("{:?}", model.requests()[1].messages.last())
                .contains("priority: queue 2 is closed")
        );
    }

    #[test]
    fn missing_grounds_fail_before_any_request() {
        #[derive(Debug, LlmContract)]
        #[invariant(self.skus.len() <= *most, "few enough", with(most: usize))]
        struct Order {
            #[contract(each(len = 1..))]
            skus: Vec<String>,
            #[enum_closed(from = "depots")]
            depot: String,
        }
        let (list, value) =
            (Grounds::new().choices("depots", ["a"]), Grounds::new().with(Arc::new(1_usize)));
        let model = ScriptedModel::new([r#"{"skus": [], "depot": "a"}"#]);
        for grounds in [list.clone(), value] {
            let failure =
                failure(model.run::<Order>(Task::new("x").grounds(grounds)), Action::Fail);
            assert_eq!(failure.violations()[0].code(), Code::NoGrounds);
        }
        for task in [Task::new(" "), Task::new(Part::pdf(b"%PDF")).system(DOCUMENT)] {
            assert!(
                failure(model.run::<Invoice>(task), Action::Fail)
                    .to_string()
                    .contains("Grounds::source")
            );
        }
        assert!(model.requests().is_empty());
        model.run::<Order>(Task::new("x").grounds(list.with(Arc::new(1_usize)))).result.unwrap();
    }
}

mod strategies {
    use super::*;

    fn first_request<T: LlmContract>(provider: Provider) -> Request {
        Exchange::<T>::new("x", provider).request().unwrap().clone()
    }

    #[test]
    fn every_provider_can_send_every_strategys_request() {
        use Strategy::*;
        for (&provider, strategy) in Provider::ALL
            .iter()
            .flat_map(|it| [NativeSchema, ForcedTool, JsonMode, PromptOnly].map(|way| (it, way)))
        {
            let exchange = Exchange::<Ticket>::new(Task::new("x").strategy(strategy), provider);
            let body = exchange.request().unwrap().render(provider, "m").unwrap().body.to_string();
            assert!(
                body.contains("priority") && !body.contains("top priority"),
                "{provider} {strategy:?}"
            );
            assert!(
                strategy != JsonMode || body.contains("JSON"),
                "OpenAI's JSON mode demands the word"
            );
        }
    }

    #[test]
    fn instructions_are_added_where_the_model_never_sees_the_schema() {
        let (hosted, local) =
            (first_request::<Ticket>(Provider::OpenAi), first_request::<Ticket>(Provider::Ollama));
        let native = |dialect| OutputFormat::Schema {
            name: "Ticket".into(),
            schema: Ticket::schema(dialect).unwrap(),
        };
        assert_eq!(
            (hosted.output, hosted.messages),
            (native(Dialect::OpenAi), vec![Message::user("x")])
        );
        let told = Message::system(Ticket::instructions_with(Dialect::LlamaCpp, &Grounds::new()));
        assert_eq!(
            (local.output, local.messages),
            (native(Dialect::LlamaCpp), vec![told, Message::user("x")])
        );
    }

    #[test]
    fn a_refused_mode_steps_down_and_costs_no_attempt() {
        let refusals = [refuses_the_mode(), refuses_the_mode(), refuses_the_mode()];
        let (outcome, requests) =
            run::<Ticket>(refusals.into_iter().chain(["no".into(), BAD.into(), GOOD.into()]));
        outcome.result.unwrap();
        let given_up = Vec::from_iter(outcome.history.step_downs().iter().map(|step| step.from));
        assert_eq!(given_up, [Strategy::NativeSchema, Strategy::ForcedTool, Strategy::JsonMode]);
        assert!(!requests[1].tools[0].strict && requests[2].output == OutputFormat::Json);
        assert_eq!(outcome.history.attempts()[2].strategy, Strategy::PromptOnly);

        let (outcome, requests) = run::<Ticket>(vec![refuses_the_mode(); 9]);
        assert!(
            matches!(failure(outcome, Action::Fail).cause(), Cause::Api(_)) && requests.len() == 4
        );
    }

    #[test]
    fn an_unfit_contract_steps_down() {
        #[derive(Debug, LlmContract)]
        struct Tree {
            children: Vec<Tree>,
        }
        let exchange = Exchange::<Tree>::new("x", Provider::Anthropic);
        assert!(matches!(
            exchange.history().step_downs(),
            [StepDown { reason: StepDownReason::Unfit(_), .. }]
        ));
        let tool = &exchange.request().unwrap().tools[0];
        assert_eq!(
            (tool.strict, &tool.parameters),
            (false, &Tree::schema(Dialect::Standard).unwrap())
        );
        assert!(
            first_request::<Vec<Tree>>(Provider::Anthropic).tools.is_empty(),
            "a tool takes only an object"
        );
    }

    #[test]
    fn every_tool_call_is_answered_and_two_answers_are_none() {
        let call = |name: &str, arguments: &str| (name.to_owned(), arguments.to_owned());
        let other = GOOD.replace('2', "3");
        let calls = ScriptedReply::ToolCalls(vec![
            call("Ticket", GOOD),
            call("other", "{}"),
            call("Ticket", &other),
        ]);
        let model = ScriptedModel::new([calls, GOOD.into()]);
        let outcome = model.run::<Ticket>(Task::new("x").strategy(Strategy::ForcedTool));
        outcome.result.unwrap();
        assert_eq!(outcome.history.attempts()[0].violations[0].code(), Code::Ambiguous);
        let retry = model.requests().remove(1);
        let Some(Message::ToolResults(answers)) = retry.messages.last() else { panic!() };
        assert!(
            retry.tools[0].strict && answers.len() == 3 && answers.iter().all(ToolResult::is_error)
        );
    }
}

mod gaming {
    use super::*;

    fn without_discount(invoice: &mut Value) {
        lines(invoice).pop();
    }

    fn cause(replies: [String; 2]) -> String {
        let failure = failure(run::<Invoice>(replies).0, Action::Review);
        assert!(failure.draft().is_some() && !failure.evidence().is_empty());
        assert_eq!(
            failure.rejection().unwrap().action(),
            Action::Review,
            "so that it can be queued like any other"
        );
        match failure.cause() {
            Cause::ChangedFact(path) => format!("changed {path}"),
            Cause::DroppedFact(path) => format!("dropped {path}"),
            other => other.to_string(),
        }
    }

    fn withdrawn(replies: [String; 2]) -> Vec<String> {
        let outcome = run::<Invoice>(replies).0;
        outcome.result.unwrap();
        assert_eq!(outcome.history.attempts().len(), 2);
        outcome.history.withdrawn().iter().map(Path::to_string).collect()
    }

    #[test]
    fn a_true_total_changed_to_fit_the_sum_goes_to_review() {
        let gamed = invoice(|it| {
            without_discount(it);
            it["total"] = cited("Before the discount 120.00", 120.0);
        });
        assert_eq!(cause([invoice(without_discount), gamed.clone()]), "changed total.value");
        // The first reply need not have been whole for its facts to bind.
        assert_eq!(cause([invoice(|it| it["fee"] = 1.into()), gamed]), "changed lines[2].value");
    }

    #[test]
    fn adding_reordering_and_requoting_are_honest() {
        let mended = invoice(|it| {
            lines(it).reverse();
            it["total"]["quote"] = "due 100.00".into();
        });
        assert!(withdrawn([invoice(without_discount), mended]).is_empty());
        let misread = invoice(|it| it["total"]["value"] = 1000.into());
        assert!(withdrawn([misread, invoice(|_| ())]).is_empty());
    }

    #[test]
    fn a_fact_that_the_source_holds_may_not_be_dropped() {
        let with = |key: &str, fact: Value| [invoice(|it| it[key] = fact), invoice(|_| ())];
        assert_eq!(cause(with("fee", cited("Penalty: 7.50", 7.5))), "dropped fee.value");
        assert_eq!(cause(with("fee", cited("", 7.5))), "dropped fee.value");
        let near =
            json!({"quote": "A late payment carries the fee of 7.50 each month", "value": true});
        assert_eq!(cause(with("note", near)), "dropped note.quote");
    }

    #[test]
    fn a_fact_that_could_not_be_read_may_not_be_dropped_either() {
        let as_text = json!({"quote": "a fee of 7.50", "value": "7.50"});
        assert_eq!(
            cause([invoice(|it| it["fee"] = as_text), invoice(|_| ())]),
            "dropped fee.quote"
        );
        let bare = |fee: f64| invoice(|it| it["fee"] = fee.into());
        assert_eq!(cause([bare(7.5), invoice(|_| ())]), "dropped fee");
        assert_eq!(withdrawn([bare(3.33), invoice(|_| ())]), ["fee"]);
        assert!(
            withdrawn([bare(7.5), invoice(|it| it["fee"] = cited("fee of 7.50", 7.5))]).is_empty()
        );
    }

    #[test]
    fn an_invented_fact_may_be_withdrawn_and_that_is_recorded() {
        let invented = invoice(|it| it["fee"] = cited("Gift wrapping 3.33", 3.33));
        assert_eq!(withdrawn([invented, invoice(|_| ())]), ["fee.quote", "fee.value"]);
    }

    #[test]
    fn a_mended_quote_beside_a_withdrawn_one_is_not_dropped() {
        let first = invoice(|it| {
            lines(it)[1]["quote"] = "Freight by the road 50.00".into();
            lines(it).push(cited("Gift wrapping 3.33", 3.33));
        });
        assert_eq!(withdrawn([first, invoice(|_| ())]), ["lines[3].quote", "lines[3].value"]);
    }

    /// The cause of the review, or `None` if the retry is accepted.
    fn judged<T: LlmContract>(source: &str, replies: [Value; 2]) -> Option<String> {
        let outcome = ScriptedModel::new(replies.map(|it| it.to_string())).run::<T>(source);
        assert_eq!(outcome.history.attempts().len(), 2);
        outcome.result.err().map(|failure| match failure.cause() {
            Cause::ChangedFact(path) => format!("changed {path}"),
            Cause::DroppedFact(path) => format!("dropped {path}"),
            other => other.to_string(),
        })
    }

    #[test]
    fn the_values_of_an_item_stay_together() {
        #[derive(LlmContract)]
        struct Line {
            #[evidence]
            name: String,
            #[evidence]
            amount: u32,
        }
        let line = |name: &str, amount: u32| json!({"name": name, "amount": amount});
        let first = json!([line("Wine", 90), line("Bread", 5), line("Wine", 77)]);
        let retry = |lines| judged::<Vec<Line>>("Wine 90, Bread 5, Wine 7", [first.clone(), lines]);
        let swapped = json!([line("Wine", 5), line("Bread", 90), line("Wine", 7)]);
        assert_eq!(retry(swapped).unwrap(), "changed [0].name");
        assert_eq!(retry(json!([line("Wine", 7), line("Bread", 5), line("Wine", 90)])), None);
    }

    #[test]
    fn a_flagged_fact_may_not_give_way_to_an_unrelated_passage_or_to_null() {
        #[derive(LlmContract)]
        struct Chart {
            #[evidence]
            allergy: Option<String>,
        }
        let source = "Patient is allergic to penicillin and to latex. Beds WARD-11, WARD-12.";
        let retry = |first: Value, second: Value| {
            judged::<Chart>(source, [first, second].map(|it| json!({"allergy": it})))
        };
        let misspelt = || json!("allergic to penicilin");
        assert_eq!(retry(misspelt(), json!("Patient")).unwrap(), "dropped allergy");
        assert_eq!(retry(misspelt(), json!("penicillin")), None);
        assert_eq!(retry(json!("shellfish"), json!("latex")), None);
        assert_eq!(retry(json!("WARD-19"), json!("WARD-12")), None);
        for mistyped in [json!(["penicillin"]), json!({"name": "penicillin"})] {
            assert_eq!(retry(mistyped.clone(), Value::Null).unwrap(), "dropped allergy");
            assert_eq!(retry(mistyped.clone(), json!("Patient")).unwrap(), "changed allergy");
            assert_eq!(retry(mistyped, json!("allergic to penicillin")), None);
        }
        assert_eq!(retry(json!(["shellfish"]), Value::Null), None);
    }

    #[test]
    fn a_misquoted_value_may_get_another_quote_but_not_give_way_to_another() {
        let fee = |quote, value| invoice(|it| it["fee"] = cited(quote, value));
        let first = || fee("A late payment carries the fee 7.50", 7.5);
        assert_eq!(cause([first(), fee("Before the discount 120.00", 120.0)]), "dropped fee.quote");
        assert!(withdrawn([first(), fee("7.50 each month", 7.5)]).is_empty());
    }

    #[test]
    fn a_true_value_of_the_wrong_type_binds() {
        #[derive(LlmContract)]
        struct Bill {
            #[evidence]
            total: f64,
        }
        let retry = |first: &str, second: u32| {
            judged::<Bill>(
                "Net 100, total $119.00",
                [json!({"total": first}), json!({"total": second})],
            )
        };
        for written in ["119", "$119.00"] {
            assert_eq!(retry(written, 100).unwrap(), "changed total");
            assert_eq!(retry(written, 119), None);
        }
        assert_eq!(retry("191", 119), None);
    }

    #[test]
    fn a_review_rule_cannot_be_retried_away() {
        let (outcome, requests) = run::<Ticket>([r#"{"priority": 5, "summary": ""}"#, GOOD]);
        let failure = failure(outcome, Action::Review);
        assert!(
            matches!(failure.cause(), Cause::EarlierAttempt)
                && failure.to_string().contains("top_priority")
        );
        assert!(!format!("{requests:?}").contains("top priority"));

        let (outcome, requests) = run::<Ticket>([r#"{"priority": 5, "summary": "ok"}"#, GOOD]);
        assert!(
            matches!(super::failure(outcome, Action::Review).cause(), Cause::Rejected)
                && requests.len() == 1
        );
    }
}
