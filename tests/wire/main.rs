//! Requests, responses, errors and streams of each API.

mod errors;
mod recordings;
mod requests;
mod responses;
mod streams;

use llm_contract::{Api, ApiError, Delta, Request, Response};
use serde_json::Value;

const APIS: [Api; 6] =
    [Api::OpenAiResponses, Api::OpenAiChat, Api::Anthropic, Api::Gemini, Api::Bedrock, Api::Ollama];

fn read(api: Api, body: &Value) -> Response {
    api.read_response(&body.to_string()).unwrap()
}

fn body(api: Api, request: &Request) -> Value {
    request.render(api, "m").unwrap().body
}

/// Decodes a stream, and checks that its deltas add up to its response.
fn decode(api: Api, events: impl IntoIterator<Item = impl ToString>) -> Result<Response, ApiError> {
    let mut decoder = api.stream_decoder().unwrap();
    let (mut text, mut arguments) = (String::new(), Vec::<String>::new());
    for event in events {
        for delta in decoder.push(&event.to_string()) {
            match delta {
                Delta::Text(more) => text += &more,
                Delta::Restart => text.clear(),
                Delta::Arguments { call, json } => {
                    arguments.resize(arguments.len().max(call + 1), String::new());
                    arguments[call] += &json;
                }
                other => panic!("{other:?}"),
            }
        }
    }
    let response = decoder.finish()?;
    assert_eq!(response.text(), text);
    for (place, json) in arguments.iter().enumerate().filter(|(_, json)| !json.is_empty()) {
        assert_eq!(response.tool_calls()[place].arguments(), json);
    }
    Ok(response)
}
