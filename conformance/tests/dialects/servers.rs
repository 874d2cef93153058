//! The `LlamaCpp` dialect against real servers, which can drop a grammar and still answer 200.

use crate::guide::Guide;
use conformance::sendable;
use llm_contract::Dialect;
use serde_json::{Value, json};
use std::process::Command;

#[test]
#[ignore = "needs llama-server: run under `.ci/models`"]
fn llama_server_enforces_each_schema() {
    enforces_each_schema("LLAMA_SERVER_URL");
}

#[test]
#[ignore = "needs Ollama: run under `.ci/models`"]
fn ollama_enforces_each_schema() {
    enforces_each_schema("OLLAMA_URL");
}

/// The model is not shown the schema, so only a grammar can give it the right keys.
fn enforces_each_schema(server: &str) {
    let url = std::env::var(server).expect("the server's address") + "/v1/chat/completions";
    let mut finished = 0;
    for (exhibit, schema) in sendable(Dialect::LlamaCpp) {
        let request = json!({
            "model": "smollm2",
            "messages": [{"role": "user", "content": "Give a tiny example as JSON on one line."}],
            "response_format": {"type": "json_schema", "json_schema": {"name": "x", "schema": schema}},
            "max_tokens": 60,
            "temperature": 0,
        });
        let output = Command::new("curl")
            .args(["-sS", "--noproxy", "*", "--json", &request.to_string(), &url])
            .output()
            .expect("curl is installed");
        let response: Value = serde_json::from_slice(&output.stdout).expect(exhibit.name);
        let choice = &response["choices"][0];
        let Some(text) = choice["message"]["content"].as_str() else {
            panic!("{}: {response}", exhibit.name);
        };
        let first_key = schema["properties"].as_object().unwrap().keys().next().unwrap();
        assert_eq!(text.split('"').nth(1), Some(first_key.as_str()), "{}: {text}", exhibit.name);
        if choice["finish_reason"] == "stop" {
            let reply = serde_json::from_str(text).expect(text);
            assert!(Guide::new(&schema).passes(&schema, &reply), "{}: {text}", exhibit.name);
            finished += 1;
        }
    }
    assert!(finished >= 10, "only {finished} replies were short enough to judge whole");
}
