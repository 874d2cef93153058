//! A Chat Completions server that answers one request.

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::{net::TcpListener, task::JoinHandle};

/// Gives the base URL, and the body of the request once it has come.
pub async fn says(text: &str) -> (String, JoinHandle<Value>) {
    serve(json!({"role": "assistant", "content": text}), "stop").await
}

pub async fn calls(tool: &str, arguments: &str) -> (String, JoinHandle<Value>) {
    let function = json!({"name": tool, "arguments": arguments});
    let call = json!({"id": "call_1", "type": "function", "function": function});
    serve(json!({"role": "assistant", "tool_calls": [call]}), "tool_calls").await
}

async fn serve(message: Value, finish_reason: &str) -> (String, JoinHandle<Value>) {
    let body = json!({
        "id": "mock-1",
        "object": "chat.completion",
        "created": 0,
        "model": "mock",
        "choices": [{"index": 0, "finish_reason": finish_reason, "message": message}],
        "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
    })
    .to_string();
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}/v1", listener.local_addr().unwrap());
    let exchange = async move {
        let mut socket = BufReader::new(listener.accept().await.unwrap().0);
        let (mut line, mut length) = (String::new(), 0);
        while socket.read_line(&mut line).await.unwrap() > 2 {
            if let Some(digits) = line.to_lowercase().strip_prefix("content-length:") {
                length = digits.trim().parse().unwrap();
            }
            line.clear();
        }
        let mut request = vec![0; length];
        socket.read_exact(&mut request).await.unwrap();
        let head = "HTTP/1.1 200 OK\r\ncontent-type: application/json\r\nconnection: close";
        let response = format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
        socket.write_all(response.as_bytes()).await.unwrap();
        serde_json::from_slice(&request).unwrap()
    };
    (url, tokio::spawn(exchange))
}
