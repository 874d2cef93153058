//! Gemini's `generateContent`.

use serde_json::Value;

use super::edit::{append, at, list, non_empty, object, take, take_list, update};
use super::request::Blocks;
use super::response::total;
use super::*;

pub(super) const WIRE: Wire = Wire { render, read, turn, absorb: Some(absorb) };

fn render(request: &Request, target: Target) -> Result<HttpRequest, Unsendable> {
    let schema = match &request.output {
        OutputFormat::Schema { schema, .. } => Some(schema.clone()),
        _ => None,
    };
    let generation = object! {
        "maxOutputTokens": request.max_tokens,
        "responseMimeType": (request.output != OutputFormat::Text).then_some("application/json"),
        "responseJsonSchema": schema,
    };
    let tools = request.tools.iter().map(|tool| tool.declare("parametersJsonSchema", None));
    let calling = match request.stated_choice() {
        Some(ToolChoice::Named(name)) => {
            Some(object! { "mode": "ANY", "allowedFunctionNames": vec![&**name] })
        }
        Some(ToolChoice::Required) => Some(object! { "mode": "ANY" }),
        Some(_) => Some(object! { "mode": "NONE" }),
        // The nearest thing to a strict flag: text, or a call that fits its schema.
        None => {
            request.tools.iter().any(|tool| tool.strict).then(|| object! { "mode": "VALIDATED" })
        }
    };
    let system = non_empty(request.system_texts().map(|text| object! { "text": text }));
    let body = object! {
        "systemInstruction": system.map(|parts| object! { "parts": parts }),
        "contents": request.alternating(&Blocks { key: "parts", model_role: "model", part, result: &result }),
        "tools": non_empty(tools).map(|tools| vec![object! { "functionDeclarations": tools }]),
        "toolConfig": calling.map(|calling| object! { "functionCallingConfig": calling }),
        "generationConfig": generation,
    };
    let method = if request.stream { "streamGenerateContent?alt=sse" } else { "generateContent" };
    Ok(HttpRequest {
        path: format!("/models/{}:{method}", target.model_in_path()),
        headers: &[],
        body,
    })
}

fn part(part: &Part, _: usize) -> Value {
    match part {
        Part::Text(text) => object! { "text": &**text },
        Part::Image(media) | Part::Pdf(media) => {
            object! { "inlineData": object! { "mimeType": &*media.media_type, "data": &*media.base64 } }
        }
    }
}

fn result(result: &ToolResult) -> Value {
    let content = &*result.content;
    let response = if result.is_error {
        object! { "error": content }
    } else {
        object! { "output": content }
    };
    let answer = object! { "id": result.id.clone(), "name": &*result.name, "response": response };
    object! { "functionResponse": answer }
}

fn read(root: &Node, response: &mut Response) -> Option<()> {
    ["candidates", "promptFeedback", "usageMetadata"]
        .iter()
        .find(|&&key| !matches!(root[key], Node::Nothing))?;
    let candidate = root["candidates"].first();
    for part in candidate["content"]["parts"].items() {
        let said =
            if part["thought"].is_true() { &mut response.reasoning } else { &mut response.text };
        said.push_str(part["text"].str());
        if let Some(call) = part["functionCall"].object() {
            response.tool_calls.push(ToolCall::new(&call["id"], &call["name"], &call["args"]));
        }
    }
    match &root["promptFeedback"]["blockReason"] {
        blocked if blocked.text().is_some() => response.stopped(blocked, |_| Stop::Filtered),
        _ => response.stopped(&candidate["finishReason"], stop),
    }
    let usage = &root["usageMetadata"];
    response.usage = Usage {
        input_tokens: total(usage, &["promptTokenCount", "toolUsePromptTokenCount"]),
        output_tokens: total(usage, &["candidatesTokenCount", "thoughtsTokenCount"]),
        cached_tokens: usage["cachedContentTokenCount"].count(),
        reasoning_tokens: usage["thoughtsTokenCount"].count(),
    };
    (response.id, response.model) = (root["responseId"].string(), root["modelVersion"].string());
    Some(())
}

fn stop(reason: &str) -> Stop {
    match reason.trim_start_matches("IMAGE_") {
        "STOP" => Stop::Complete,
        "MAX_TOKENS" | "CONTINUATION" => Stop::Truncated,
        "SAFETY" | "RECITATION" | "LANGUAGE" | "BLOCKLIST" | "PROHIBITED_CONTENT" | "SPII"
        | "MODEL_ARMOR" | "ESCALATION" => Stop::Filtered,
        _ => Stop::Failed,
    }
}

fn turn(mut body: Value) -> Vec<Value> {
    let candidate = take_list(&mut body, "candidates").into_iter().next();
    take_list(&mut candidate.unwrap_or_default(), "content.parts")
}

/// Each event is a response of its own, with the next parts.
fn absorb(partial: &mut Partial, mut event: Value, data: &str) {
    let mut next = take_list(&mut event, "candidates").into_iter().next().unwrap_or_default();
    if next["index"].as_u64().is_some_and(|index| index > 0) {
        return;
    }
    partial.read_piece(Api::Gemini, data);
    partial.closed |=
        next["finishReason"].is_string() || event["promptFeedback"]["blockReason"].is_string();
    update(&mut partial.body, event);

    let candidates = list(at(&mut partial.body, "candidates"));
    candidates.resize(1, object! { "content": object! { "role": "model" } });
    let parts = list(at(&mut candidates[0], "content.parts"));
    for mut part in take_list(&mut take(&mut next, "content"), "parts") {
        match parts.last_mut() {
            _ if is_plain_text(&part) && part["text"] == "" => {}
            Some(last)
                if is_plain_text(last)
                    && is_plain_text(&part)
                    && last["thought"] == part["thought"] =>
            {
                append(at(last, "text"), take(&mut part, "text"));
            }
            _ => parts.push(part),
        }
    }
    update(&mut candidates[0], next);
}

/// A signed part must go back as it came, so only these may be joined.
fn is_plain_text(part: &Value) -> bool {
    part["text"].is_string() && part["thoughtSignature"].is_null()
}
