//! OpenAI's Responses API.

use serde_json::Value;

use super::edit::{append, at, list, non_empty, object, take, take_list, update};
use super::*;

pub(super) const WIRE: Wire = Wire { render, read, turn, absorb: Some(absorb) };

fn render(request: &Request, target: Target) -> Result<HttpRequest, Unsendable> {
    let format = match &request.output {
        OutputFormat::Text => None,
        OutputFormat::Json => Some(object! { "type": "json_object" }),
        OutputFormat::Schema { name, schema } => Some(
            object! { "type": "json_schema", "name": &**name, "strict": true, "schema": schema.clone() },
        ),
    };
    let tools = request.tools.iter().map(|tool| {
        let mut function = object! { "type": "function" };
        update(&mut function, tool.declare("parameters", Some(tool.strict)));
        function
    });
    let choice = request.stated_choice().map(|choice| match choice {
        ToolChoice::Named(name) => object! { "type": "function", "name": &**name },
        ToolChoice::Required => "required".into(),
        _ => "none".into(),
    });
    let body = object! {
        "model": target.model,
        "input": request.listed(user, result)?,
        "tools": non_empty(tools),
        "tool_choice": choice,
        "text": format.map(|format| object! { "format": format }),
        "max_output_tokens": request.max_tokens,
        "stream": request.stream.then_some(true),
    };
    Ok(HttpRequest { path: "/responses".into(), headers: &[], body })
}

fn user(parts: &[Part]) -> Result<Value, Unsendable> {
    let content = parts.iter().map(|part| match part {
        Part::Text(text) => object! { "type": "input_text", "text": &**text },
        Part::Image(media) => object! { "type": "input_image", "image_url": media.data_url(), "detail": "auto" },
        Part::Pdf(media) => {
            object! { "type": "input_file", "filename": "document.pdf", "file_data": media.data_url() }
        }
    });
    Ok(object! { "role": "user", "content": Value::from_iter(content) })
}

fn result(result: &ToolResult) -> Value {
    object! { "type": "function_call_output", "call_id": result.id.clone(), "output": result.flagged_content() }
}

fn is_answer(phase: Option<&str>) -> bool {
    matches!(phase, None | Some("final_answer"))
}

fn read(root: &Node, response: &mut Response) -> Option<()> {
    root["output"].list().or((root["object"].str() == "response").then_some(&[]))?;
    let mut unfinished_item = false;
    for item in root["output"].items() {
        let content = item["content"].items();
        match item["type"].str() {
            "message" => {
                let answer = content.iter().filter(|part| part["type"].str() == "output_text");
                if is_answer(item["phase"].text()) {
                    response.text.extend(answer.map(|part| part["text"].str()));
                }
                if let Some(refusal) = content.iter().find(|part| part["type"].str() == "refusal") {
                    response.refusal = Some(refusal["refusal"].str().into());
                }
            }
            "function_call" => {
                response.tool_calls.push(ToolCall::new(
                    &item["call_id"],
                    &item["name"],
                    &item["arguments"],
                ));
            }
            "reasoning" => {
                let parts = item["summary"].items().iter().chain(content);
                response.reasoning.extend(parts.map(|part| part["text"].str()));
                continue;
            }
            _ => continue,
        }
        unfinished_item |= item["status"].str() == "incomplete";
    }
    match &root["incomplete_details"]["reason"] {
        reason if reason.text().is_some() => response.stopped(reason, |reason| match reason {
            "max_output_tokens" | "max_tokens" | "length" => Stop::Truncated,
            "content_filter" => Stop::Filtered,
            _ => Stop::Failed,
        }),
        _ => response.stopped(&root["status"], |status| match status {
            "completed" => Stop::Complete,
            "incomplete" => Stop::Truncated,
            _ => Stop::Failed,
        }),
    }
    if unfinished_item && response.stop == Stop::Complete {
        response.stop = Stop::Truncated;
    }
    let usage = &root["usage"];
    response.usage = Usage {
        input_tokens: usage["input_tokens"].count(),
        output_tokens: usage["output_tokens"].count(),
        cached_tokens: usage["input_tokens_details"]["cached_tokens"].count(),
        reasoning_tokens: usage["output_tokens_details"]["reasoning_tokens"].count(),
    };
    (response.id, response.model) = (root["id"].string(), root["model"].string());
    Some(())
}

fn turn(mut body: Value) -> Vec<Value> {
    take_list(&mut body, "output")
}

/// The closing event holds the whole response. Items are kept until then for a stream that is cut
/// off, and for servers that close with an empty `output`.
fn absorb(partial: &mut Partial, mut event: Value, _: &str) {
    let (kind, index) = (take(&mut event, "type"), take(&mut event, "output_index"));
    let mut items = take_list(&mut partial.body, "output");
    let slot = partial.slot(&index).filter(|slot| slot.position < items.len());
    match (kind.as_str().unwrap_or_default().trim_start_matches("response."), slot) {
        ("output_item.done", Some(slot)) => items[slot.position] = take(&mut event, "item"),
        ("output_item.added" | "output_item.done", _) => {
            partial.open(&index, items.len(), event["item"]["type"] == "function_call");
            items.push(take(&mut event, "item"));
        }
        ("output_text.delta", None) => partial.text(event["delta"].as_str()),
        ("output_text.delta", Some(slot)) => {
            let item = &mut items[slot.position];
            partial.text(event["delta"].as_str().filter(|_| is_answer(item["phase"].as_str())));
            let content = list(at(item, "content"));
            content.resize(1, object! { "type": "output_text" });
            append(at(&mut content[0], "text"), take(&mut event, "delta"));
        }
        ("function_call_arguments.delta", Some(slot)) => {
            partial.arguments(slot.call, event["delta"].as_str());
            append(at(&mut items[slot.position], "arguments"), take(&mut event, "delta"));
        }
        ("created", _) => partial.body = take(&mut event, "response"),
        ("completed" | "incomplete" | "failed", _) => {
            partial.body = take(&mut event, "response");
            partial.closed = true;
            items = non_empty(take_list(&mut partial.body, "output")).unwrap_or(items);
        }
        _ => {}
    }
    *at(&mut partial.body, "output") = items.into();
}
