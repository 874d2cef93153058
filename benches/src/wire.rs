//! `read_response`, beside serde_json reading the same body into a `Value`.

use crate::race::{heading, race, time};
use crate::read::order_replies;
use llm_contract::Api;
use serde_json::{Value, json};
use std::hint::black_box;

fn body(api: Api, text: &str) -> String {
    let body = match api {
        Api::OpenAiChat => json!({
            "id": "chatcmpl-1", "object": "chat.completion", "created": 1_800_000_000, "model": "m",
            "choices": [{"index": 0, "message": {"role": "assistant", "content": text, "refusal": null}, "finish_reason": "stop"}],
            "usage": {"prompt_tokens": 900, "completion_tokens": 80, "total_tokens": 980,
                "prompt_tokens_details": {"cached_tokens": 0}, "completion_tokens_details": {"reasoning_tokens": 0}},
        }),
        Api::Anthropic => json!({
            "id": "msg_1", "type": "message", "role": "assistant", "model": "m",
            "content": [{"type": "text", "text": text}], "stop_reason": "end_turn", "stop_sequence": null,
            "usage": {"input_tokens": 900, "output_tokens": 80, "cache_creation_input_tokens": 0, "cache_read_input_tokens": 0},
        }),
        _ => json!({
            "candidates": [{"content": {"parts": [{"text": text}], "role": "model"}, "finishReason": "STOP", "index": 0}],
            "usageMetadata": {"promptTokenCount": 900, "candidatesTokenCount": 80, "totalTokenCount": 980},
            "modelVersion": "m", "responseId": "r1",
        }),
    };
    body.to_string()
}

pub fn responses(_: &str) {
    heading(&["Bodies", "Bytes", "`read_response`", "serde_json", "Times as fast"]);
    let row = |name: &str, bodies: Vec<(Api, String)>| {
        assert!(bodies.iter().all(|(api, body)| api.read_response(body).is_ok()));
        let [ours, serde] = race([
            &mut || bodies.iter().for_each(|(api, body)| _ = black_box(api.read_response(body))),
            &mut || bodies.iter().for_each(|(_, body)| _ = black_box(body.parse::<Value>())),
        ])
        .map(|total| total / bodies.len() as f64);
        let bytes = bodies.iter().map(|(_, body)| body.len()).sum::<usize>() / bodies.len();
        println!("| {name} | {bytes} | {} | {} | {:.2} |", time(ours), time(serde), serde / ours);
    };
    for (name, lines) in
        [("A short answer", 1..2), ("An order", 16..26), ("A large order", 200..260)]
    {
        let apis = [Api::OpenAiChat, Api::Anthropic, Api::Gemini].into_iter().cycle();
        let replies = order_replies(200, lines);
        row(name, apis.zip(replies).map(|(api, reply)| (api, body(api, &reply))).collect());
    }
}
