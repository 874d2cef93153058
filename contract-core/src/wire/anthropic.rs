//! Anthropic's Messages API.

use serde_json::Value;

use super::edit::{append, at, field, filled, list, non_empty, object, take, take_list, update};
use super::request::Blocks;
use super::response::total;
use super::*;

pub(super) const WIRE: Wire = Wire { render, read, turn, absorb: Some(absorb) };

const DEFAULT_MAX_TOKENS: u32 = 8192;

fn render(request: &Request, target: Target) -> Result<HttpRequest, Unsendable> {
    let format = match &request.output {
        OutputFormat::Text => None,
        OutputFormat::Json => return Err(Unsendable("Anthropic has no JSON mode")),
        OutputFormat::Schema { schema, .. } => {
            Some(object! { "type": "json_schema", "schema": schema.clone() })
        }
    };
    let tools =
        request.tools.iter().map(|tool| tool.declare("input_schema", tool.strict.then_some(true)));
    let choice = request.stated_choice().map(|choice| match choice {
        ToolChoice::Named(name) => object! { "type": "tool", "name": &**name },
        ToolChoice::Required => object! { "type": "any" },
        _ => object! { "type": "none" },
    });
    let blocks = Blocks { key: "content", model_role: "assistant", part, result: &result };
    let body = object! {
        "model": target.model,
        "max_tokens": request.max_tokens.unwrap_or(DEFAULT_MAX_TOKENS),
        "system": non_empty(request.system_texts().map(|text| object! { "type": "text", "text": text })),
        "messages": request.alternating(&blocks),
        "tools": non_empty(tools),
        "tool_choice": choice,
        "output_config": format.map(|format| object! { "format": format }),
        "stream": request.stream.then_some(true),
    };
    Ok(HttpRequest {
        path: "/messages".into(),
        headers: &[("anthropic-version", "2023-06-01")],
        body,
    })
}

fn part(part: &Part, _: usize) -> Value {
    let (kind, media) = match part {
        Part::Text(text) => return object! { "type": "text", "text": &**text },
        Part::Image(media) => ("image", media),
        Part::Pdf(media) => ("document", media),
    };
    let source =
        object! { "type": "base64", "media_type": &*media.media_type, "data": &*media.base64 };
    object! { "type": kind, "source": source }
}

fn result(result: &ToolResult) -> Value {
    object! {
        "type": "tool_result",
        "tool_use_id": result.id.clone(),
        "content": &*result.content,
        "is_error": result.is_error.then_some(true),
    }
}

fn read(root: &Node, response: &mut Response) -> Option<()> {
    let mut follows_text = false;
    for block in root["content"].list()? {
        let kind = block["type"].str();
        match kind {
            "text" => response.say(block["text"].str(), follows_text),
            "thinking" => response.reasoning.push_str(block["thinking"].str()),
            "tool_use" => response.tool_calls.push(ToolCall::new(
                &block["id"],
                &block["name"],
                &block["input"],
            )),
            _ => {}
        }
        follows_text = kind == "text";
    }
    response.stopped(&root["stop_reason"], |reason| match reason {
        "end_turn" | "tool_use" => Stop::Complete,
        "max_tokens" | "model_context_window_exceeded" | "stop_sequence" => Stop::Truncated,
        "refusal" => Stop::Refused,
        _ => Stop::Failed,
    });
    if response.stop == Stop::Refused {
        response.refusal = root["stop_details"]["explanation"].string();
    }
    let usage = &root["usage"];
    response.usage = Usage {
        input_tokens: total(
            usage,
            &["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"],
        ),
        output_tokens: usage["output_tokens"].count(),
        cached_tokens: usage["cache_read_input_tokens"].count(),
        reasoning_tokens: usage["output_tokens_details"]["thinking_tokens"].count(),
    };
    (response.id, response.model) = (root["id"].string(), root["model"].string());
    Some(())
}

fn turn(mut body: Value) -> Vec<Value> {
    let mut blocks = take_list(&mut body, "content");
    // The API writes empty text blocks, and refuses them.
    blocks.retain(|block| block["text"] != "");
    // A streamed input was kept as text, so that the contract sees it as it was written.
    for input in blocks.iter_mut().filter_map(|block| block.get_mut("input")) {
        if let Some(json) = input.as_str() {
            *input = serde_json::from_str(json).unwrap_or_else(|_| object! {});
        }
    }
    blocks
}

fn absorb(partial: &mut Partial, mut event: Value, _: &str) {
    match take(&mut event, "type").as_str().unwrap_or_default() {
        "message_start" => {
            partial.body = take(&mut event, "message");
            list(at(&mut partial.body, "content"));
        }
        "content_block_start" => {
            start_block(partial, take(&mut event, "content_block"), &event["index"])
        }
        "content_block_delta" => extend_block(partial, take(&mut event, "delta"), &event["index"]),
        "message_delta" => {
            update(&mut partial.body, take(&mut event, "delta"));
            update(at(&mut partial.body, "usage"), take(&mut event, "usage"));
        }
        "message_stop" => partial.closed = true,
        _ => {}
    }
}

fn start_block(partial: &mut Partial, block: Value, index: &Value) {
    let blocks = list(at(&mut partial.body, "content"));
    let (position, follows_text) =
        (blocks.len(), blocks.last().is_some_and(|last| last["type"] == "text"));
    if block["type"] == "text" && !follows_text {
        partial.restart();
    }
    partial.text(block["text"].as_str());
    partial.open(index, position, block["type"] == "tool_use");
    list(at(&mut partial.body, "content")).push(block);
}

fn extend_block(partial: &mut Partial, delta: Value, index: &Value) {
    let Some(slot) = partial.slot(index) else { return };
    partial.text(delta["text"].as_str());
    partial.arguments(slot.call, delta["partial_json"].as_str());
    let Some(block) = at(&mut partial.body, "content").get_mut(slot.position) else { return };
    for (key, more) in filled(delta) {
        match &*key {
            "type" => {}
            "partial_json" => append(at(block, "input"), more),
            "citation" => list(at(block, "citations")).push(more),
            _ => append(field(block, &key), more),
        }
    }
}
