//! Whole responses.

use llm_contract::{Api, ApiErrorKind, Stop};
use serde_json::{Value, json};

use crate::{APIS, read};

/// A response that says "hi" and calls `f`, with the arguments spliced in as text.
pub fn sample(api: Api, reason: &Value, arguments: &str) -> String {
    let body = match api {
        Api::OpenAiResponses => json!({"status": reason, "output": [
            {"type": "reasoning", "summary": [{"text": "hm"}], "encrypted_content": "SIGNED"},
            {"type": "message", "phase": "commentary", "content": [{"type": "output_text", "text": "wait"}]},
            {"type": "message", "content": [{"type": "output_text", "text": "hi"}]},
            {"type": "function_call", "call_id": "c1", "name": "f", "arguments": arguments}],
            "usage": {"input_tokens": 10, "output_tokens": 5}}),
        Api::OpenAiChat => json!({"choices": [{"finish_reason": reason, "message": {
            "role": "assistant", "content": "hi", "reasoning": "hm", "reasoning_details": [{"signature": "SIGNED"}],
            "tool_calls": [{"id": "c1", "function": {"name": "f", "arguments": arguments}}]}}],
            "usage": {"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 15}}),
        Api::Anthropic => json!({"stop_reason": reason, "content": [
            {"type": "thinking", "thinking": "hm", "signature": "SIGNED"},
            {"type": "text", "text": "wait"}, {"type": "server_tool_use", "name": "search", "input": {}},
            {"type": "text", "text": "h"}, {"type": "text", "text": "i", "citations": []},
            {"type": "tool_use", "id": "c1", "name": "f", "input": "@"}],
            "usage": {"input_tokens": 4, "cache_read_input_tokens": 6, "output_tokens": 5}}),
        Api::Gemini => json!({"candidates": [{"finishReason": reason, "content": {"parts": [
            {"text": "hm", "thought": true}, {"text": "h"}, {"text": "i"},
            {"functionCall": {"id": "c1", "name": "f", "args": "@"}, "thoughtSignature": "SIGNED"}]}}],
            "usageMetadata": {"promptTokenCount": 10, "candidatesTokenCount": 2, "thoughtsTokenCount": 3}}),
        Api::Bedrock => json!({"stopReason": reason, "output": {"message": {"content": [
            {"reasoningContent": {"reasoningText": {"text": "hm", "signature": "SIGNED"}}},
            {"toolUse": {"type": "server_tool_use", "name": "search", "input": {}}},
            {"text": "h"}, {"citationsContent": {"content": [{"text": "i"}]}},
            {"toolUse": {"toolUseId": "c1", "name": "f", "input": "@"}}]}},
            "usage": {"inputTokens": 10, "outputTokens": 5}}),
        _ => json!({"done_reason": reason, "prompt_eval_count": 10, "eval_count": 5, "message": {
            "role": "assistant", "content": "hi", "thinking": "hm", "new_field": "SIGNED",
            "tool_calls": [{"id": "c1", "function": {"name": "f", "arguments": "@"}}]}}),
    };
    body.to_string().replace(r#""@""#, arguments)
}

#[test]
fn every_api_reads_alike_and_leaves_arguments_as_written() {
    let arguments = r#"{"a": 1.10, "a": 123456789012345678901234567890}"#;
    for (api, reason) in
        APIS.into_iter().zip(["completed", "stop", "tool_use", "STOP", "tool_use", "stop"])
    {
        let response = api.read_response(&sample(api, &reason.into(), arguments)).unwrap();
        assert_eq!(
            (response.text(), response.reasoning(), response.stop()),
            ("hi", "hm", Stop::Complete),
            "{api:?}"
        );
        let [call] = response.tool_calls() else { panic!("{api:?}") };
        assert_eq!((call.id(), call.name(), call.arguments()), (Some("c1"), "f", arguments));
        assert_eq!(
            (response.usage().input_tokens, response.usage().output_tokens),
            (10, 5),
            "{api:?}"
        );
        assert!(!format!("{response:?} {call:?}").contains("hi"));
    }
}

#[test]
fn an_unknown_stop_reason_is_never_complete() {
    for api in APIS {
        for reason in [json!("something_new"), json!(""), json!(null), json!(1.5), json!(["stop"])]
        {
            assert_eq!(
                api.read_response(&sample(api, &reason, "{}")).unwrap().stop(),
                Stop::Failed,
                "{api:?}"
            );
        }
    }
}

#[test]
fn refusals_filters_and_truncation_are_told_apart() {
    let incomplete =
        |why| json!({"status": "incomplete", "incomplete_details": {"reason": why}, "output": []});
    let refusal = json!([{"type": "message", "content": [{"type": "refusal", "refusal": "no"}]}]);
    for (api, body, stop) in [
        (Api::OpenAiResponses, incomplete("max_output_tokens"), Stop::Truncated),
        (Api::OpenAiResponses, incomplete("content_filter"), Stop::Filtered),
        (Api::OpenAiResponses, incomplete("steered"), Stop::Failed),
        (Api::OpenAiResponses, json!({"status": "completed", "output": refusal}), Stop::Refused),
        (
            Api::OpenAiChat,
            json!({"choices": [{"finish_reason": "stop", "message": {"refusal": "no"}}]}),
            Stop::Refused,
        ),
        (
            Api::OpenAiChat,
            json!({"choices": [{"finish_reason": "content_filter"}]}),
            Stop::Filtered,
        ),
        (
            Api::OpenAiChat,
            json!({"choices": [{"finish_reason": "stop", "error": {"code": 502}}]}),
            Stop::Failed,
        ),
        (Api::Anthropic, json!({"content": [], "stop_reason": "refusal"}), Stop::Refused),
        (
            Api::Anthropic,
            json!({"content": [], "stop_reason": "schema_enforcement_failed"}),
            Stop::Failed,
        ),
        (Api::Gemini, json!({"promptFeedback": {"blockReason": "OTHER"}}), Stop::Filtered),
        (Api::Gemini, json!({"candidates": [{"finishReason": "IMAGE_SAFETY"}]}), Stop::Filtered),
        (Api::Bedrock, json!({"output": {}, "stopReason": "guardrail_intervened"}), Stop::Filtered),
        (Api::Ollama, json!({"message": {}, "done_reason": "length"}), Stop::Truncated),
    ] {
        assert_eq!(read(api, &body).stop(), stop, "{body}");
    }
}

#[test]
fn odd_types_do_not_spoil_a_response() {
    let content =
        json!([{"type": "thinking", "thinking": [{"text": "hm"}]}, {"type": "text", "text": "hi"}]);
    let calls = json!([{"id": "", "function": {"name": "f", "arguments": {"a": 0.5}}}, {"function": {"name": "g"}}]);
    let body = json!({"id": 7, "model": null, "created": -1.5, "usage": {"prompt_tokens": "3", "total_tokens": 2.5},
        "error": null, "choices": [{"finish_reason": "stop", "message": {"content": content, "tool_calls": calls}}]});
    let response = read(Api::OpenAiChat, &body);
    assert_eq!(
        (response.text(), response.reasoning(), response.usage().input_tokens),
        ("hi", "hm", 3)
    );
    let calls = Vec::from_iter(
        response.tool_calls().iter().map(|call| (call.id().unwrap(), call.arguments())),
    );
    assert_eq!(calls, [("call_0", r#"{"a":0.5}"#), ("call_1", "{}")]);
}

#[test]
fn what_is_no_response_is_unreadable() {
    let deep = "[".repeat(100_000);
    for api in APIS {
        for body in
            ["", "null", "{}", "[]", "<html>", r#"{"choices": null}"#, r#"{"content": ["#, &deep]
        {
            assert_eq!(api.read_response(body).unwrap_err().kind(), ApiErrorKind::Unreadable);
        }
    }
}
