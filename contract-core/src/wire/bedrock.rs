//! AWS Bedrock's Converse API. Its stream is a binary format, so responses are read whole.

use serde_json::Value;

use super::edit::{non_empty, object, take_list};
use super::request::Blocks;
use super::response::total;
use super::*;

pub(super) const WIRE: Wire = Wire { render, read, turn, absorb: None };

fn render(request: &Request, target: Target) -> Result<HttpRequest, Unsendable> {
    if request.stream {
        return Err(Unsendable("Bedrock is read whole, not streamed"));
    }
    let format = match &request.output {
        OutputFormat::Text => None,
        OutputFormat::Json => return Err(Unsendable("Bedrock has no JSON mode")),
        OutputFormat::Schema { name, schema } => {
            let schema = object! { "name": &**name, "schema": schema.as_value().to_string() };
            Some(object! { "type": "json_schema", "structure": object! { "jsonSchema": schema } })
        }
    };
    let choice = match request.stated_choice() {
        None => None,
        Some(ToolChoice::Named(name)) => Some(object! { "tool": object! { "name": &**name } }),
        Some(ToolChoice::Required) => Some(object! { "any": object! {} }),
        Some(_) => return Err(Unsendable("Bedrock cannot offer tools and forbid them")),
    };
    let tools = request.tools.iter().map(|tool| {
        object! { "toolSpec": tool.declare("inputSchema.json", tool.strict.then_some(true)) }
    });
    let takes_status = target.model.contains("anthropic") || target.model.contains("nova");
    let result = &|answer: &ToolResult| result(answer, takes_status);
    let body = object! {
        "system": non_empty(request.system_texts().map(|text| object! { "text": text })),
        "messages": request.alternating(&Blocks { key: "content", model_role: "assistant", part, result }),
        "inferenceConfig": request.max_tokens.map(|most| object! { "maxTokens": most }),
        "toolConfig": non_empty(tools).map(|tools| object! { "tools": tools, "toolChoice": choice }),
        "outputConfig": format.map(|format| object! { "textFormat": format }),
    };
    Ok(HttpRequest {
        path: format!("/model/{}/converse", target.model_in_path()),
        headers: &[],
        body,
    })
}

fn part(part: &Part, number: usize) -> Value {
    let file = |media: &Media, name: Option<String>| {
        let format = media.media_type.rsplit('/').next();
        object! { "format": format, "name": name, "source": object! { "bytes": &*media.base64 } }
    };
    match part {
        Part::Text(text) => object! { "text": &**text },
        Part::Image(media) => object! { "image": file(media, None) },
        // No two documents in a conversation may share a name.
        Part::Pdf(media) => object! { "document": file(media, Some(format!("document {number}"))) },
    }
}

fn result(result: &ToolResult, takes_status: bool) -> Value {
    let text = if takes_status { result.content.clone() } else { result.flagged_content() };
    let result = object! {
        "toolUseId": result.id.clone(),
        "status": (takes_status && result.is_error).then_some("error"),
        "content": vec![object! { "text": text }],
    };
    object! { "toolResult": result }
}

fn read(root: &Node, response: &mut Response) -> Option<()> {
    root["output"].object().or(root["stopReason"].text().map(|_| root))?;
    let mut follows_text = false;
    for block in root["output"]["message"]["content"].items() {
        let cited = block["citationsContent"]["content"].items();
        let mut is_text = false;
        for text in [block].into_iter().chain(cited).filter_map(|piece| piece["text"].text()) {
            response.say(text, follows_text || is_text);
            is_text = true;
        }
        follows_text = is_text;
        response.reasoning.push_str(block["reasoningContent"]["reasoningText"]["text"].str());
        if let Some(call) =
            block["toolUse"].object().filter(|call| call["type"].str() != "server_tool_use")
        {
            response.tool_calls.push(ToolCall::new(
                &call["toolUseId"],
                &call["name"],
                &call["input"],
            ));
        }
    }
    response.stopped(&root["stopReason"], |reason| match reason {
        "end_turn" | "tool_use" => Stop::Complete,
        "max_tokens" | "model_context_window_exceeded" | "stop_sequence" => Stop::Truncated,
        "guardrail_intervened" | "content_filtered" => Stop::Filtered,
        "refusal" => Stop::Refused,
        _ => Stop::Failed,
    });
    let usage = &root["usage"];
    response.usage = Usage {
        input_tokens: total(
            usage,
            &["inputTokens", "cacheReadInputTokens", "cacheWriteInputTokens"],
        ),
        output_tokens: usage["outputTokens"].count(),
        cached_tokens: usage["cacheReadInputTokens"].count(),
        reasoning_tokens: 0,
    };
    Some(())
}

fn turn(mut body: Value) -> Vec<Value> {
    let mut blocks = take_list(&mut body, "output.message.content");
    // The API writes empty text blocks, and refuses them.
    blocks.retain(|block| block["text"] != "");
    blocks
}
