//! Raw replies, as models write them, against the line between a repair and a guess.

use llm_contract::Api;
use llm_contract::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Debug, PartialEq, Serialize, Deserialize, LlmContract)]
struct Ticket {
    category: Category,
    #[contract(range = 1..=5)]
    priority: u8,
    needs_human: bool,
    #[contract(len = 1..=200)]
    summary: String,
    tags: Vec<String>,
    assignee: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, LlmContract)]
#[serde(rename_all = "snake_case")]
enum Category {
    Billing,
    Bug,
    HowTo,
    Abuse,
}

fn lines(text: &str) -> impl Iterator<Item = Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn each_case_gives_its_result() {
    let mut wrong = Vec::new();
    for case in lines(include_str!("../cases/replies.jsonl")) {
        let got = match Ticket::from_reply(case["reply"].as_str().unwrap()) {
            Ok(ticket) => Ok(ticket.into_inner()),
            Err(rejection) => Err(rejection.violations()[0].code().as_str()),
        };
        let expected = match case["expect"]["reject"].as_str() {
            None => Ok(Ticket::deserialize(&case["expect"]["accept"]).unwrap()),
            Some(code) => Err(code),
        };
        if got != expected {
            wrong.push(format!("{}: {got:?}", case["name"]));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
#[ignore = "needs LLM_CONTRACT_CASES, a folder with the `y_` files of JSONTestSuite as json-valid.jsonl"]
fn outside_cases_of_valid_json_are_read_as_serde_json_reads_them() {
    let folder = std::env::var("LLM_CONTRACT_CASES").unwrap();
    let mut refused = Vec::new();
    for case in lines(&std::fs::read_to_string(format!("{folder}/json-valid.jsonl")).unwrap()) {
        let text = case["text"].as_str().unwrap();
        match Value::from_reply(text) {
            Ok(value) => {
                assert_eq!(*value, serde_json::from_str::<Value>(text).unwrap(), "{}", case["name"])
            }
            Err(rejection) => refused.push(rejection.violations()[0].code().as_str()),
        }
    }
    assert_eq!(refused, ["duplicate", "duplicate"]);
}

#[derive(Debug, LlmContract)]
struct Person {
    name: String,
    age: u8,
}

#[test]
fn real_output_of_a_small_model_gets_a_sensible_verdict() {
    let verdicts = lines(include_str!("../cases/local-responses.jsonl")).filter_map(|case| {
        let api = match case["request"]["path"].as_str().unwrap() {
            "/v1/messages" => Api::Anthropic,
            "/v1/responses" => Api::OpenAiResponses,
            _ => Api::OpenAiChat,
        };
        let response = api.read_response(case["body"].as_str().unwrap()).ok()?;
        let verdict = match Person::from_response(&response, &Grounds::new()) {
            Ok(person) => format!("accepted: {:?}", *person),
            Err(rejection) => rejection.to_string(),
        };
        Some(format!("{}: {verdict}", case["name"].as_str().unwrap()))
    });
    insta::assert_snapshot!(Vec::from_iter(verdicts).join("\n"));
}
