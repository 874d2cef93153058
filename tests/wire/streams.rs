//! Streamed responses.

use llm_contract::{Api, ApiErrorKind, Message, Request, Response, Stop};
use serde_json::{Value, json};

use crate::{APIS, body, decode};

fn replayed(response: &Response, pointer: &str) -> Value {
    let request = Request::new([Message::user("hi"), response.turn().unwrap()]);
    body(response.api(), &request).pointer(pointer).unwrap().clone()
}

fn anthropic() -> Vec<Value> {
    let start = |index, block| json!({"type": "content_block_start", "index": index, "content_block": block});
    let delta =
        |index, delta| json!({"type": "content_block_delta", "index": index, "delta": delta});
    vec![
        json!({"type": "message_start", "message": {"content": [], "usage": {"input_tokens": 9}}}),
        start(0, json!({"type": "text", "text": ""})),
        delta(0, json!({"type": "text_delta", "text": "wait"})),
        start(1, json!({"type": "thinking", "thinking": "", "signature": ""})),
        delta(1, json!({"type": "thinking_delta", "thinking": "hm"})),
        delta(1, json!({"type": "signature_delta", "signature": "SIGNED"})),
        json!({"type": "something_new"}),
        start(2, json!({"type": "text", "text": ""})),
        delta(2, json!({"type": "text_delta", "text": "hi"})),
        start(3, json!({"type": "tool_use", "id": "c1", "name": "f", "input": {}})),
        delta(3, json!({"type": "input_json_delta", "partial_json": "{\"a\""})),
        delta(3, json!({"type": "input_json_delta", "partial_json": ": 1}"})),
        json!({"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 4}}),
        json!({"type": "message_stop"}),
    ]
}

fn chat(deltas: impl IntoIterator<Item = Value>) -> Vec<String> {
    let chunks = deltas.into_iter().map(|delta| json!({"choices": [{"delta": delta}]}));
    let chunks = chunks.chain([json!({"choices": [{"delta": {}, "finish_reason": "stop"}]})]);
    chunks.map(|chunk| chunk.to_string()).chain(["[DONE]".into()]).collect()
}

#[test]
fn anthropics_blocks_are_put_together_for_replay() {
    let response = decode(Api::Anthropic, anthropic()).unwrap();
    assert_eq!((response.text(), response.stop()), ("hi", Stop::Complete));
    assert_eq!((response.usage().input_tokens, response.usage().output_tokens), (9, 4));
    let blocks = replayed(&response, "/messages/1/content");
    assert_eq!(blocks[1], json!({"type": "thinking", "thinking": "hm", "signature": "SIGNED"}));
    assert_eq!(blocks[3], json!({"type": "tool_use", "id": "c1", "name": "f", "input": {"a": 1}}));
}

#[test]
fn geminis_signed_parts_are_never_joined() {
    let parts = [
        json!({"text": "h"}),
        json!({"text": "i"}),
        json!({"text": "", "thoughtSignature": "SIGNED"}),
    ];
    let events = parts.iter().map(|part| json!({"candidates": [{"content": {"parts": [part]}}]}));
    let end = json!({"candidates": [{"finishReason": "STOP"}]});
    let response = decode(Api::Gemini, events.chain([end])).unwrap();
    assert_eq!(response.stop(), Stop::Complete);
    assert_eq!(replayed(&response, "/contents/1/parts"), json!([{"text": "hi"}, parts[2]]));
}

#[test]
fn ollamas_calls_keep_their_spelling() {
    let lines = [
        r#"{"message":{"role":"assistant","content":"h"},"done":false}"#,
        r#"{"message":{"content":"i","tool_calls":[{"function":{"name":"f","arguments":{"a":1,"a":2}}}]}}"#,
        r#"{"message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","eval_count":3}"#,
    ];
    let response = decode(Api::Ollama, lines).unwrap();
    assert_eq!((response.text(), response.stop()), ("hi", Stop::Complete));
    assert_eq!(response.tool_calls()[0].arguments(), r#"{"a":1,"a":2}"#);
    assert_eq!(decode(Api::Ollama, &lines[..2]).unwrap().stop(), Stop::Truncated);
}

#[test]
fn chat_calls_are_told_apart_by_index_or_by_id() {
    let call = |index: Value, id: &str, name: &str, arguments: &str| json!({"tool_calls": [{"index": index, "id": id, "function": {"name": name, "arguments": arguments}}]});
    let interleaved = [
        call(0.into(), "a", "f", "{"),
        call(1.into(), "b", "g", "[]"),
        call(0.into(), "", "", "}"),
    ];
    let one_index = [
        call(0.into(), "a", "f", "{"),
        call(0.into(), "a", "f", "}"),
        call(0.into(), "b", "g", "[]"),
    ];
    let bare = [
        call(Value::Null, "", "f", "{"),
        call(Value::Null, "", "", "}"),
        call(Value::Null, "", "g", "[]"),
    ];
    for deltas in [interleaved, one_index, bare] {
        let response = decode(Api::OpenAiChat, chat(deltas)).unwrap();
        let calls = Vec::from_iter(
            response.tool_calls().iter().map(|call| (call.name(), call.arguments())),
        );
        assert_eq!(calls, [("f", "{}"), ("g", "[]")]);
    }
}

#[test]
fn chat_reasoning_is_put_together_for_replay() {
    let detail = |key: &str, value| json!({"reasoning_details": [{"type": "reasoning.text", "index": 0, key: value}]});
    let thought = |text| json!({"content": [{"type": "thinking", "thinking": [{"type": "text", "text": text}]}]});
    let details = [detail("text", "h"), detail("text", "m"), detail("signature", "SIGNED")];
    let content = [thought("h"), thought("m"), json!({"content": "h"}), json!({"content": "i"})];
    let response = decode(Api::OpenAiChat, chat(details.into_iter().chain(content))).unwrap();
    assert_eq!((response.text(), response.reasoning()), ("hi", "hm"));
    let whole =
        json!([{"type": "reasoning.text", "index": 0, "text": "hm", "signature": "SIGNED"}]);
    assert_eq!(replayed(&response, "/messages/1/reasoning_details"), whole);
}

#[test]
fn an_error_after_the_start_ends_the_stream() {
    let mut events = anthropic();
    events
        .insert(3, json!({"type": "error", "error": {"type": "overloaded_error", "message": "x"}}));
    assert_eq!(decode(Api::Anthropic, events).unwrap_err().kind(), ApiErrorKind::Server);
    let flat = json!({"type": "error", "code": "rate_limit_exceeded", "message": "x"});
    assert_eq!(decode(Api::OpenAiResponses, [flat]).unwrap_err().kind(), ApiErrorKind::RateLimited);
}

#[test]
fn a_stream_with_a_hole_in_it_is_not_complete() {
    let mut events =
        chat([json!({"content": "1"}), json!({"content": "0"}), json!({"content": "0"})]);
    events[1].truncate(20);
    assert_eq!(decode(Api::OpenAiChat, events).unwrap().stop(), Stop::Failed);
}

#[test]
fn an_event_without_its_start_is_a_hole_and_a_bare_word_is_not() {
    let mut events = chat([json!({"content": "1"}), json!({"content": "2"})]);
    events.insert(1, "ping".into());
    assert_eq!(decode(Api::OpenAiChat, &events).unwrap().stop(), Stop::Complete);
    events[2].drain(..2);
    assert_eq!(decode(Api::OpenAiChat, events).unwrap().stop(), Stop::Failed);
}

#[test]
fn events_of_the_wrong_type_never_panic() {
    fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
        let fields =
            value.as_object().into_iter().flatten().map(|(key, value)| (key.clone(), value));
        let items = value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .map(|(n, item)| (n.to_string(), item));
        fields
            .chain(items)
            .for_each(|(step, value)| pointers(value, format!("{here}/{step}"), all));
        all.push(here);
    }
    let call = json!({"index": 0, "id": "a", "function": {"name": "f", "arguments": "{"}});
    let mut events = anthropic();
    events.pop();
    events.extend([
        json!({"choices": [{"delta": {"content": [{"type": "text", "text": "a"}], "tool_calls": [call, call]}}]}),
        json!({"candidates": [{"content": {"parts": [{"text": "a"}, {"text": "b"}]}}], "message": {"content": "a"}}),
        json!({"type": "response.output_item.added", "output_index": 0, "item": {"type": "message", "content": []}}),
        json!({"type": "response.output_text.delta", "output_index": 0, "delta": "a"}),
    ]);
    let (events, mut places) = (Value::from(events), Vec::new());
    pointers(&events, String::new(), &mut places);
    places.pop();
    for (place, odd) in
        places.iter().flat_map(|place| [json!(1), json!("x"), json!([[]])].map(|odd| (place, odd)))
    {
        let mut events = events.clone();
        *events.pointer_mut(place).unwrap() = odd;
        for mut decoder in APIS.into_iter().filter_map(Api::stream_decoder) {
            events
                .as_array()
                .unwrap()
                .iter()
                .for_each(|event| drop(decoder.push(&event.to_string())));
            let response = decoder.finish().unwrap();
            assert_eq!(response.stop(), Stop::Truncated);
            response.turn().unwrap();
        }
    }
}
