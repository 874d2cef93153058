//! Requests in each API's form.

use llm_contract::*;
use serde_json::{Value, json};

use crate::{APIS, body, responses::sample};

fn schema() -> Value {
    json!({"type": "object", "properties": {"b": {"type": "string"}, "a": {"type": "string"}}})
}

fn tool(name: &str) -> ToolDefinition {
    ToolDefinition::new(name, "Does it.", schema().try_into().unwrap())
}

fn plain() -> Request {
    Request::new([Message::system("be brief"), Message::user("hi")])
}

#[test]
fn a_native_schema_goes_where_each_api_wants_it() {
    let mut request = plain();
    request.output =
        OutputFormat::Schema { name: "N".into(), schema: schema().try_into().unwrap() };
    request.max_tokens = Some(50);
    let system = json!({"role": "system", "content": "be brief"});
    let listed = json!([system, {"role": "user", "content": "hi"}]);
    let expected = [
        (
            "/responses",
            json!({"model": "a/b:0", "max_output_tokens": 50,
            "input": [system, {"role": "user", "content": [{"type": "input_text", "text": "hi"}]}],
            "text": {"format": {"type": "json_schema", "name": "N", "strict": true, "schema": schema()}}}),
        ),
        (
            "/chat/completions",
            json!({"model": "a/b:0", "messages": listed, "max_completion_tokens": 50,
            "response_format": {"type": "json_schema", "json_schema": {"name": "N", "strict": true, "schema": schema()}}}),
        ),
        (
            "/messages",
            json!({"model": "a/b:0", "max_tokens": 50, "system": [{"type": "text", "text": "be brief"}],
            "messages": [{"role": "user", "content": [{"type": "text", "text": "hi"}]}],
            "output_config": {"format": {"type": "json_schema", "schema": schema()}}}),
        ),
        (
            "/models/a%2Fb%3A0:generateContent",
            json!({"systemInstruction": {"parts": [{"text": "be brief"}]},
            "contents": [{"role": "user", "parts": [{"text": "hi"}]}], "generationConfig": {
            "maxOutputTokens": 50, "responseMimeType": "application/json", "responseJsonSchema": schema()}}),
        ),
        (
            "/model/a%2Fb%3A0/converse",
            json!({"system": [{"text": "be brief"}], "inferenceConfig": {"maxTokens": 50},
            "messages": [{"role": "user", "content": [{"text": "hi"}]}], "outputConfig": {"textFormat": {
            "type": "json_schema", "structure": {"jsonSchema": {"name": "N", "schema": schema().to_string()}}}}}),
        ),
        (
            "/chat",
            json!({"model": "a/b:0", "messages": listed, "format": schema(), "stream": false,
            "options": {"num_predict": 50}}),
        ),
    ];
    for (api, (path, body)) in APIS.into_iter().zip(expected) {
        let http = request.render(api, "a/b:0").unwrap();
        assert_eq!((&*http.path, &http.body), (path, &body));
        let text = http.body.to_string().replace('\\', "");
        assert!(text.find(r#""b":"#) < text.find(r#""a":"#), "properties keep their order");
    }
    assert_eq!(request.render(Provider::LlamaCpp, "m").unwrap().body["max_tokens"], 50);
}

#[test]
fn a_strict_tool_can_be_forced() {
    let mut request = plain();
    (request.tools, request.tool_choice) =
        (vec![tool("f"), tool("g")], ToolChoice::Named("f".into()));
    let declared =
        |key: &str| json!({"name": "f", "description": "Does it.", "strict": true, key: schema()});
    for (api, pointer, expected) in [
        (Api::OpenAiResponses, "/tools/0/strict", json!(true)),
        (Api::OpenAiResponses, "/tool_choice", json!({"type": "function", "name": "f"})),
        (
            Api::OpenAiChat,
            "/tools/0",
            json!({"type": "function", "function": declared("parameters")}),
        ),
        (Api::OpenAiChat, "/tool_choice", json!({"type": "function", "function": {"name": "f"}})),
        (Api::Anthropic, "/tools/0", declared("input_schema")),
        (Api::Anthropic, "/tool_choice", json!({"type": "tool", "name": "f"})),
        (Api::Gemini, "/tools/0/functionDeclarations/1/parametersJsonSchema", schema()),
        (
            Api::Gemini,
            "/toolConfig/functionCallingConfig",
            json!({"mode": "ANY", "allowedFunctionNames": ["f"]}),
        ),
        (Api::Bedrock, "/toolConfig/tools/0/toolSpec/inputSchema/json", schema()),
        (Api::Bedrock, "/toolConfig/toolChoice", json!({"tool": {"name": "f"}})),
    ] {
        assert_eq!(body(api, &request).pointer(pointer), Some(&expected), "{api:?} {pointer}");
    }
}

#[test]
fn a_turn_goes_back_untouched_and_its_calls_are_answered() {
    let answers = [
        json!({"type": "function_call_output", "call_id": "c1", "output": "Error: no"}),
        json!({"role": "tool", "tool_call_id": "c1", "content": "Error: no"}),
        json!({"type": "tool_result", "tool_use_id": "c1", "content": "no", "is_error": true}),
        json!({"functionResponse": {"id": "c1", "name": "f", "response": {"error": "no"}}}),
        json!({"toolResult": {"toolUseId": "c1", "content": [{"text": "Error: no"}]}}),
        json!({"role": "tool", "tool_name": "f", "tool_call_id": "c1", "content": "Error: no"}),
    ];
    let turns = [
        "/output",
        "/choices/0/message",
        "/content",
        "/candidates/0/content/parts",
        "/output/message/content",
        "/message",
    ];
    for ((api, answer), turn) in APIS.into_iter().zip(answers).zip(turns) {
        let sent = sample(api, &"stop".into(), r#"{"z":1,"a":2}"#);
        let response = api.read_response(&sent).unwrap();
        let mut request = plain();
        request.messages.push(response.turn().unwrap());
        request.messages.push(Message::ToolResults(vec![response.tool_calls()[0].error("no")]));

        let stored: Request =
            serde_json::from_str(&serde_json::to_string(&request).unwrap()).unwrap();
        let rendered = body(api, &stored).to_string();
        let turn = serde_json::from_str::<Value>(&sent).unwrap().pointer(turn).unwrap().to_string();
        assert!(
            turn.contains("SIGNED") && rendered.contains(turn.trim_matches(['[', ']'])),
            "{rendered}"
        );
        assert!(rendered.contains(&answer.to_string()), "{rendered}");
        let other = if api == Api::Gemini { Api::Anthropic } else { Api::Gemini };
        assert!(request.render(other, "m").is_err());
    }
}

#[test]
fn an_empty_turn_is_left_out_and_roles_still_alternate() {
    let empty =
        Api::Anthropic.read_response(r#"{"content": [], "stop_reason": "end_turn"}"#).unwrap();
    let request = Request::new([Message::user("a"), empty.turn().unwrap(), Message::user("b")]);
    let content = json!([{"type": "text", "text": "a"}, {"type": "text", "text": "b"}]);
    assert_eq!(
        body(Api::Anthropic, &request)["messages"],
        json!([{"role": "user", "content": content}])
    );
}

#[test]
fn images_and_documents_travel_as_base64() {
    let request =
        Request::new([Message::User(vec![Part::image("image/png", b"png"), Part::pdf(b"pdf")])]);
    for (api, pointer, expected) in [
        (Api::OpenAiResponses, "/input/0/content/0/image_url", "data:image/png;base64,cG5n"),
        (Api::OpenAiResponses, "/input/0/content/1/file_data", "data:application/pdf;base64,cGRm"),
        (Api::OpenAiChat, "/messages/0/content/0/image_url/url", "data:image/png;base64,cG5n"),
        (
            Api::OpenAiChat,
            "/messages/0/content/1/file/file_data",
            "data:application/pdf;base64,cGRm",
        ),
        (Api::Anthropic, "/messages/0/content/0/source/data", "cG5n"),
        (Api::Anthropic, "/messages/0/content/1/type", "document"),
        (Api::Gemini, "/contents/0/parts/1/inlineData/mimeType", "application/pdf"),
        (Api::Bedrock, "/messages/0/content/0/image/format", "png"),
        (Api::Bedrock, "/messages/0/content/1/document/source/bytes", "cGRm"),
    ] {
        assert_eq!(body(api, &request).pointer(pointer).unwrap(), expected);
    }
    assert!(request.render(Api::Ollama, "m").unwrap_err().to_string().contains("PDF"));
}

#[test]
fn parameters_merge_replace_and_remove() {
    let mut request = plain()
        .param("options", json!({"seed": 1}))
        .param("think", true)
        .param("stream", Value::Null);
    request.max_tokens = Some(5);
    let body = body(Api::Ollama, &request);
    assert_eq!(
        (&body["options"], &body["think"]),
        (&json!({"num_predict": 5, "seed": 1}), &json!(true))
    );
    assert_eq!(body.get("stream"), None);
}

#[test]
fn a_stored_request_opens_and_a_later_version_does_not() {
    let stored = include_str!("request-v1.json");
    let request: Request = serde_json::from_str(stored).unwrap();
    assert_eq!(
        serde_json::to_value(&request).unwrap(),
        serde_json::from_str::<Value>(stored).unwrap()
    );
    assert_eq!(body(Api::Anthropic, &request)["messages"][1]["content"][0]["id"], "c1");
    assert!(serde_json::from_str::<Request>(&stored.replace(r#""1""#, r#""2""#)).is_err());
}
