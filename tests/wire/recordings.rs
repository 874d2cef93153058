//! What real servers sent.

use llm_contract::{Api, ApiErrorKind, Message, Request, Response, Stop};
use serde_json::Value;

use crate::decode;

fn cases(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn events(body: &str) -> Vec<&str> {
    body.lines().filter_map(|line| line.strip_prefix("data:")).collect()
}

fn assert_replays(response: &Response) {
    let answers = response.tool_calls().iter().map(|call| call.result("done")).collect();
    let request = Request::new([
        Message::user("hi"),
        response.turn().unwrap(),
        Message::ToolResults(answers),
    ]);
    let body = request.render(response.api(), "m").unwrap().body.to_string();
    for id in response.tool_calls().iter().filter_map(|call| call.id()) {
        assert!(body.matches(id).count() >= 2, "{id} is called and answered in {body}");
    }
}

/// No stream is complete without its end, wherever it is cut.
fn assert_cuts_are_truncated(api: Api, events: &[&str]) {
    let closing = events
        .iter()
        .rposition(|event| api == Api::OpenAiChat || !event.contains("[DONE]"))
        .unwrap();
    for end in 0..=closing {
        assert_eq!(decode(api, &events[..end]).unwrap().stop(), Stop::Truncated);
    }
}

#[test]
fn local_servers() {
    let mut seen = 0;
    for case in cases(include_str!("../cases/local-responses.jsonl")) {
        let (name, body) = (case["name"].as_str().unwrap(), case["body"].as_str().unwrap());
        let api = match case["request"]["path"].as_str().unwrap() {
            "/v1/responses" => Api::OpenAiResponses,
            "/v1/messages" => Api::Anthropic,
            _ => Api::OpenAiChat,
        };
        let status = case["request"]["status"].as_u64().unwrap() as u16;
        seen += 1;
        if status != 200 {
            let error = api.read_http(status, |_| None, body).unwrap_err();
            let dropped = name == "chat_grammar_dropped";
            let kind =
                if dropped { ApiErrorKind::BadGeneration } else { ApiErrorKind::Unsupported };
            assert_eq!((error.kind(), error.is_transient()), (kind, false), "{name}");
            assert!(api.read_response(body).is_err(), "{name}");
            continue;
        }
        let response = if case["stream"] == true {
            assert_cuts_are_truncated(api, &events(body));
            decode(api, events(body)).unwrap()
        } else {
            api.read_response(body).unwrap()
        };
        let cut =
            body.contains(r#"_reason":"length""#) || body.contains(r#"_reason":"max_tokens""#);
        assert_eq!(response.stop(), if cut { Stop::Truncated } else { Stop::Complete }, "{name}");
        let has_calls = body.contains(r#""tool_calls":["#) || body.contains(r#""type":"tool_use""#);
        assert_eq!(!response.tool_calls().is_empty(), has_calls, "{name}");
        assert!(has_calls || !response.text().is_empty(), "{name}");
        assert!(response.model().unwrap().starts_with("smollm2"), "{name}");
        assert!(case["stream"] == true || response.usage().output_tokens > 0, "{name}");
        assert_replays(&response);
    }
    assert_eq!(seen, 43);
}

#[test]
fn another_apis_body_is_an_error() {
    for case in cases(include_str!("../cases/local-responses.jsonl")) {
        let body = case["body"].as_str().unwrap();
        for api in [Api::Gemini, Api::Bedrock, Api::Ollama] {
            assert!(api.read_response(body).is_err());
        }
    }
}

#[test]
#[ignore = "reads other people's recordings from the folder in LLM_CONTRACT_CASES"]
fn outside_cases_from_hosted_providers() {
    let folder = std::env::var("LLM_CONTRACT_CASES").expect("LLM_CONTRACT_CASES is set");
    let lines = std::fs::read_to_string(format!("{folder}/provider-responses.jsonl")).unwrap();
    assert!(!lines.is_empty());
    for case in cases(&lines) {
        let (name, body, expect) = (&case["name"], case["body"].as_str().unwrap(), &case["expect"]);
        let api: Api = serde_json::from_value(case["api"].clone()).unwrap();
        let status = case["status"].as_u64().unwrap() as u16;
        if status != 200 {
            let error = api.read_http(status, |_| None, body).unwrap_err();
            assert_eq!(error.is_transient(), status == 429 || status >= 500, "{name}");
            assert_ne!(error.kind(), ApiErrorKind::Unsupported, "{name}");
            assert!(
                !error.message().starts_with('{') && api.read_response(body).is_err(),
                "{name}"
            );
        } else if case["stream"] == true {
            let has_error = events(body).iter().any(|event| event.contains(r#""error":{"#));
            let Ok(response) =
                decode(api, events(body)).inspect_err(|_| assert!(has_error, "{name}"))
            else {
                continue;
            };
            assert!(!has_error, "{name}");
            // Snowflake gives no stop reason at all.
            let has_reason = response.stop_reason().is_some();
            assert_eq!(
                response.stop(),
                if has_reason { Stop::Complete } else { Stop::Failed },
                "{name}"
            );
            assert!(response.usage().output_tokens > 0, "{name}");
            assert_cuts_are_truncated(api, &events(body));
            assert_replays(&response);
        } else if expect["tools"].is_null() {
            assert!(
                api.read_response(body).ok().is_none_or(|it| it.stop() != Stop::Complete),
                "{name}"
            );
        } else {
            let response =
                api.read_response(body).unwrap_or_else(|error| panic!("{name}: {error}"));
            let tools = Value::from_iter(response.tool_calls().iter().map(|call| call.name()));
            let stop = serde_json::to_value(response.stop()).unwrap();
            for (key, read) in [("tools", tools), ("stop", stop), ("text", response.text().into())]
            {
                assert!(expect[key].is_null() || expect[key] == read, "{name}: {key} is {read}");
            }
            for call in response.tool_calls() {
                assert!(
                    serde_json::from_str::<Value>(call.arguments()).unwrap().is_object(),
                    "{name}"
                );
            }
            assert_replays(&response);
        }
    }
}
