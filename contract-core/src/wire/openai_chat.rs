//! OpenAI's Chat Completions API, and the servers that copy it.

use serde_json::Value;

use super::edit::{append, at, field, filled, list, non_empty, object, take, take_list, update};
use super::*;

pub(super) const WIRE: Wire = Wire { render, read, turn, absorb: Some(absorb) };

fn render(
    request: &Request,
    Target { provider, model }: Target,
) -> Result<HttpRequest, Unsendable> {
    let format = match &request.output {
        OutputFormat::Text => None,
        OutputFormat::Json => Some(object! { "type": "json_object" }),
        OutputFormat::Schema { name, schema } => {
            let schema = object! { "name": &**name, "strict": true, "schema": schema.clone() };
            Some(object! { "type": "json_schema", "json_schema": schema })
        }
    };
    let tools = request.tools.iter().map(|tool| {
        object! { "type": "function", "function": tool.declare("parameters", tool.strict.then_some(true)) }
    });
    let choice = request.stated_choice().map(|choice| match choice {
        ToolChoice::None => "none".into(),
        // llama-server ignores a name, and with one tool `required` says the same.
        ToolChoice::Named(name) if request.tools.len() > 1 => {
            object! { "type": "function", "function": object! { "name": &**name } }
        }
        _ => "required".into(),
    });
    // OpenAI's reasoning models refuse the old name; many other servers refuse or ignore the new.
    let new_name = matches!(provider, Provider::OpenAiChat | Provider::Azure);
    // Mistral sends usage unasked, and refuses fields that it does not know.
    let ask_usage = request.stream && provider != Provider::Mistral;
    // OpenRouter would otherwise pick an upstream that ignores the schema.
    let pin_upstream = provider == Provider::OpenRouter && (format.is_some() || choice.is_some());
    let body = object! {
        "model": model,
        "messages": request.listed(user, result)?,
        "tools": non_empty(tools),
        "tool_choice": choice,
        "response_format": format,
        "max_tokens": request.max_tokens.filter(|_| !new_name),
        "max_completion_tokens": request.max_tokens.filter(|_| new_name),
        "stream": request.stream.then_some(true),
        "stream_options": ask_usage.then(|| object! { "include_usage": true }),
        "provider": pin_upstream.then(|| object! { "require_parameters": true }),
    };
    Ok(HttpRequest { path: "/chat/completions".into(), headers: &[], body })
}

fn user(parts: &[Part]) -> Result<Value, Unsendable> {
    let block = |part: &Part| match part {
        Part::Text(text) => text_chunk(text.clone()),
        Part::Image(media) => {
            object! { "type": "image_url", "image_url": object! { "url": media.data_url() } }
        }
        Part::Pdf(media) => {
            object! { "type": "file", "file": object! { "filename": "document.pdf", "file_data": media.data_url() } }
        }
    };
    // Servers for text-only models may not take a list.
    let content: Value = match parts.iter().map(Part::as_text).collect::<Option<Vec<_>>>() {
        Some(texts) => texts.join("\n\n").into(),
        None => parts.iter().map(block).collect(),
    };
    Ok(object! { "role": "user", "content": content })
}

fn text_chunk(text: String) -> Value {
    object! { "type": "text", "text": text }
}

fn result(result: &ToolResult) -> Value {
    object! { "role": "tool", "tool_call_id": result.id.clone(), "content": result.flagged_content() }
}

fn read(root: &Node, response: &mut Response) -> Option<()> {
    let choice = root["choices"].first().object()?;
    let message = &choice["message"];
    response.text = message["content"].str().into();
    response.reasoning =
        message["reasoning_content"].text().unwrap_or(message["reasoning"].str()).into();
    response.refusal = message["refusal"].string();
    for chunk in message["content"].items() {
        match chunk["type"].str() {
            "text" => response.text.push_str(chunk["text"].str()),
            "thinking" => response
                .reasoning
                .extend(chunk["thinking"].items().iter().map(|it| it["text"].str())),
            "refusal" => response.refusal = chunk["refusal"].string(),
            _ => {}
        }
    }
    response.tool_calls = tool_calls(message);
    for (place, call) in response.tool_calls.iter_mut().enumerate() {
        call.id.get_or_insert_with(|| stand_in_id(place));
    }
    response.stopped(&choice["finish_reason"], |reason| match reason {
        // `eos` and `eos_token` are `stop` at Together and at Hugging Face's own server.
        "stop" | "tool_calls" | "function_call" | "eos" | "eos_token" => Stop::Complete,
        "length" | "model_length" | "model_context_window_exceeded" => Stop::Truncated,
        "content_filter" | "sensitive" => Stop::Filtered,
        _ => Stop::Failed,
    });
    if choice["native_finish_reason"].str() == "refusal" {
        response.stop = Stop::Refused;
    }
    response.error = ApiError::inside(choice, "");

    let usage = root["usage"].object().unwrap_or(&root["x_groq"]["usage"]);
    let input_tokens = usage["prompt_tokens"].count();
    // xAI and Gemini count reasoning in the total only.
    let generated = usage["total_tokens"].count().saturating_sub(input_tokens);
    response.usage = Usage {
        input_tokens,
        output_tokens: usage["completion_tokens"].count().max(generated),
        cached_tokens: usage["prompt_tokens_details"]["cached_tokens"].count(),
        reasoning_tokens: usage["completion_tokens_details"]["reasoning_tokens"].count(),
    };
    (response.id, response.model) = (root["id"].string(), root["model"].string());
    Some(())
}

pub(super) fn tool_calls(message: &Node) -> Vec<ToolCall> {
    let calls =
        message["tool_calls"].items().iter().filter(|call| call["function"].object().is_some());
    calls
        .map(|call| {
            ToolCall::new(&call["id"], &call["function"]["name"], &call["function"]["arguments"])
        })
        .collect()
}

/// Some servers give a call no id, and still want its answer to name one.
fn stand_in_id(place: usize) -> String {
    format!("call_{place}")
}

fn turn(mut body: Value) -> Vec<Value> {
    let mut message = take(
        &mut take_list(&mut body, "choices").into_iter().next().unwrap_or_default(),
        "message",
    );
    if let Some(calls) =
        message.get_mut("tool_calls").and_then(Value::as_array_mut).filter(|it| !it.is_empty())
    {
        for (place, call) in
            calls.iter_mut().filter(|call| call["function"].is_object()).enumerate()
        {
            if call["id"].as_str().is_none_or(str::is_empty) {
                *at(call, "id") = stand_in_id(place).into();
            }
        }
    } else if let Some(fields) = message.as_object_mut() {
        // Servers write an empty list of calls and a null content, and refuse both.
        fields.shift_remove("tool_calls");
        if fields.get("content").is_none_or(Value::is_null) {
            fields.insert("content".into(), "".into());
        }
    }
    Vec::from_iter(Some(message).filter(Value::is_object))
}

fn absorb(partial: &mut Partial, mut event: Value, _: &str) {
    let is_first = |choice: &Value| choice["index"].as_u64().unwrap_or(0) == 0;
    let next = take_list(&mut event, "choices").into_iter().find(is_first);
    update(&mut partial.body, event);
    let Some(mut next) = next else { return };

    let mut choice = list(at(&mut partial.body, "choices")).pop().unwrap_or_default();
    let message = at(&mut choice, "message");
    *at(message, "role") = "assistant".into();
    for (key, mut more) in filled(take(&mut next, "delta")) {
        let so_far = field(message, &key);
        match &*key {
            "content" => extend_content(partial, so_far, more),
            "tool_calls" => {
                list(&mut more).drain(..).for_each(|call| extend_calls(partial, list(so_far), call))
            }
            "reasoning_details" => {
                list(&mut more).drain(..).for_each(|piece| extend_details(list(so_far), piece))
            }
            "refusal" | "reasoning" | "reasoning_content" | "annotations" => append(so_far, more),
            _ => *so_far = more,
        }
    }
    update(&mut choice, next);
    list(at(&mut partial.body, "choices")).push(choice);
}

/// Mistral mixes plain strings with lists of chunks.
fn extend_content(partial: &mut Partial, content: &mut Value, more: Value) {
    if !content.is_array() && !more.is_array() {
        partial.text(more.as_str());
        return append(content, more);
    }
    let chunks = |content| match content {
        Value::String(text) => vec![text_chunk(text)],
        mut other => std::mem::take(list(&mut other)),
    };
    let mut all = chunks(content.take());
    for mut chunk in chunks(more) {
        let kind = chunk["type"].as_str().unwrap_or_default().to_owned();
        partial.text(chunk["text"].as_str().filter(|_| kind == "text"));
        match all
            .last_mut()
            .filter(|last| last["type"] == kind && matches!(&*kind, "text" | "thinking"))
        {
            Some(last) => {
                append(at(last, &kind), take(&mut chunk, &kind));
                update(last, chunk);
            }
            None => all.push(chunk),
        }
    }
    *content = all.into();
}

fn extend_calls(partial: &mut Partial, calls: &mut Vec<Value>, mut piece: Value) {
    let index =
        piece.as_object_mut().and_then(|piece| piece.shift_remove("index")).unwrap_or_default();
    let mut function = take(&mut piece, "function");
    // Some servers give every call one index or none, and a new call shows by its name and id.
    let is_named = function["name"].as_str().is_some_and(|name| !name.is_empty());
    let id = piece["id"].as_str().filter(|id| !id.is_empty());
    let continued = partial.slot(&index).filter(|slot| {
        let is_same = |call: &Value| id.map_or(!index.is_null(), |id| call["id"] == id);
        calls.get(slot.position).is_some_and(|call| !is_named || is_same(call))
    });
    let slot = continued.unwrap_or_else(|| {
        calls.push(object! { "type": "function" });
        partial.open(&index, calls.len() - 1, true)
    });
    let arguments = match take(&mut function, "arguments") {
        whole @ Value::Object(_) => whole.to_string().into(),
        piece => piece,
    };
    partial.arguments(slot.call, arguments.as_str());
    let call = &mut calls[slot.position];
    update(call, piece);
    update(at(call, "function"), function);
    append(at(call, "function.arguments"), arguments);
}

/// OpenRouter's reasoning blocks come in pieces, and their signature holds for the whole.
fn extend_details(details: &mut Vec<Value>, mut piece: Value) {
    let key = if piece["type"] == "reasoning.summary" { "summary" } else { "text" };
    let continued = details.last_mut().filter(|last| {
        last["type"] == piece["type"] && last["index"] == piece["index"] && piece["data"].is_null()
    });
    let Some(last) = continued else { return details.push(piece) };
    append(at(last, key), take(&mut piece, key));
    update(last, piece);
}
