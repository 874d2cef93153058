//! Ollama's own chat API. Its stream is JSON Lines.

use serde_json::Value;

use super::edit::{append, at, field, filled, non_empty, object, take, update};
use super::*;

pub(super) const WIRE: Wire = Wire { render, read, turn, absorb: Some(absorb) };

fn render(request: &Request, target: Target) -> Result<HttpRequest, Unsendable> {
    let offered = match request.stated_choice() {
        None => &*request.tools,
        Some(ToolChoice::None) => &[],
        Some(_) => return Err(Unsendable("Ollama cannot force a tool call")),
    };
    let tools = offered.iter().map(|tool| {
        object! { "type": "function", "function": tool.declare("parameters", None) }
    });
    let format = match &request.output {
        OutputFormat::Text => Value::Null,
        OutputFormat::Json => "json".into(),
        OutputFormat::Schema { schema, .. } => schema.clone().into(),
    };
    let body = object! {
        "model": target.model,
        "messages": request.listed(user, result)?,
        "tools": non_empty(tools),
        "format": format,
        "options": request.max_tokens.map(|most| object! { "num_predict": most }),
        "stream": request.stream,
    };
    Ok(HttpRequest { path: "/chat".into(), headers: &[], body })
}

fn user(parts: &[Part]) -> Result<Value, Unsendable> {
    let (mut texts, mut images) = (Vec::new(), Vec::new());
    for part in parts {
        match part {
            Part::Text(text) => texts.push(&**text),
            Part::Image(media) => images.push(media.base64.clone().into()),
            Part::Pdf(_) => return Err(Unsendable("Ollama takes no PDF documents")),
        }
    }
    Ok(object! { "role": "user", "content": texts.join("\n\n"), "images": non_empty(images) })
}

fn result(result: &ToolResult) -> Value {
    object! {
        "role": "tool",
        "tool_name": &*result.name,
        "tool_call_id": result.id.clone(),
        "content": result.flagged_content(),
    }
}

fn read(root: &Node, response: &mut Response) -> Option<()> {
    let message = root["message"].object()?;
    response.text = message["content"].str().into();
    response.reasoning = message["thinking"].str().into();
    response.tool_calls = openai_chat::tool_calls(message);
    response.stopped(&root["done_reason"], |reason| match reason {
        "stop" => Stop::Complete,
        "length" => Stop::Truncated,
        _ => Stop::Failed,
    });
    response.usage.input_tokens = root["prompt_eval_count"].count();
    response.usage.output_tokens = root["eval_count"].count();
    response.model = root["model"].string();
    Some(())
}

fn turn(mut body: Value) -> Vec<Value> {
    vec![take(&mut body, "message")]
}

/// Each line is a response of its own, with the next piece of the message.
fn absorb(partial: &mut Partial, mut event: Value, data: &str) {
    partial.read_piece(Api::Ollama, data);
    partial.closed = event["done"] == true;
    let message = at(&mut partial.body, "message");
    if message.is_null() {
        *message = object! { "role": "assistant", "content": "" };
    }
    for (key, more) in filled(take(&mut event, "message")).filter(|(key, _)| key != "role") {
        append(field(message, &key), more);
    }
    update(&mut partial.body, event);
}
