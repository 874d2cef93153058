//! An HTTP server that can misbehave on the socket, which mocking crates cannot.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::{thread, time::Duration};

use llm_contract::{Client, ClientBuilder, Provider};
use serde_json::{Value, json};

pub const KEY: &str = "sk-very-secret-key";

#[derive(Clone)]
pub struct Answer {
    head: String,
    body: Vec<u8>,
    chunk_size: usize,
    pub end: End,
}

#[derive(Clone, Copy)]
pub enum End {
    Clean,
    Dropped,
    Stalled,
    /// Clean, and the connection stays open without ever answering again.
    KeptAlive,
}

impl Answer {
    pub fn new(status: u16, content_type: &str, body: impl ToString) -> Self {
        let head = format!("HTTP/1.1 {status} Mock\r\ncontent-type: {content_type}\r\n");
        Self { head, body: body.to_string().into(), chunk_size: 4096, end: End::Clean }
    }

    pub fn json(status: u16, body: Value) -> Self {
        Self::new(status, "application/json", body)
    }

    /// A finished Chat Completions response.
    pub fn says(text: &str) -> Self {
        let choice =
            json!({"finish_reason": "stop", "message": {"role": "assistant", "content": text}});
        Self::json(
            200,
            json!({"choices": [choice], "usage": {"prompt_tokens": 10, "completion_tokens": 5}}),
        )
    }

    pub fn events(events: impl IntoIterator<Item = impl ToString>) -> Self {
        let body = String::from_iter(
            events.into_iter().map(|data| format!("data: {}\r\n\r\n", data.to_string())),
        );
        Self::new(200, "text/event-stream; charset=utf-8", format!(": ping\n\n{body}"))
    }

    /// A Chat Completions stream, which is closed only if it ends cleanly.
    pub fn streams(pieces: &[&str], end: End) -> Self {
        let pieces = pieces
            .iter()
            .map(|piece| json!({"choices": [{"delta": {"content": piece}}]}).to_string());
        let closing =
            [json!({"choices": [{"finish_reason": "stop"}]}).to_string(), "[DONE]".into()];
        Self::events(pieces.chain(closing.into_iter().filter(|_| matches!(end, End::Clean))))
            .end(end)
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.head += &format!("{name}: {value}\r\n");
        self
    }

    pub fn end(self, end: End) -> Self {
        Self { end, ..self }
    }

    pub fn byte_by_byte(self) -> Self {
        Self { chunk_size: 1, ..self }
    }

    fn write(&self, socket: &mut TcpStream) -> std::io::Result<()> {
        let connection = if matches!(self.end, End::KeptAlive) { "keep-alive" } else { "close" };
        write!(
            socket,
            "{}transfer-encoding: chunked\r\nconnection: {connection}\r\n\r\n",
            self.head
        )?;
        for chunk in self.body.chunks(self.chunk_size) {
            socket.write_all(
                &[format!("{:x}\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat(),
            )?;
        }
        match self.end {
            End::Clean => socket.write_all(b"0\r\n\r\n"),
            End::KeptAlive => {
                socket.write_all(b"0\r\n\r\n")?;
                socket.read_to_end(&mut Vec::new()).map(drop)
            }
            End::Dropped => Ok(()),
            End::Stalled => socket.read(&mut [0]).map(drop),
        }
    }
}

#[derive(Clone)]
pub struct Seen {
    pub head: String,
    pub body: Value,
}

pub struct Server {
    pub url: String,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Server {
    /// Gives the answers in order, and the last one from then on.
    pub fn start(answers: impl Into<Vec<Answer>>) -> Self {
        let answers = answers.into();
        Self::with(move |count, _| answers[count.min(answers.len() - 1)].clone())
    }

    /// Answers by the number of requests before this one, and its body.
    pub fn with(answer: impl Fn(usize, &Value) -> Answer + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            seen: Arc::default(),
        };
        let (seen, answer) = (server.seen.clone(), Arc::new(answer));
        thread::spawn(move || {
            for (count, mut socket) in listener.incoming().flatten().enumerate() {
                let (seen, answer) = (seen.clone(), answer.clone());
                thread::spawn(move || {
                    let request = read_request(&socket);
                    seen.lock().unwrap().push(request.clone());
                    // The client is free to hang up.
                    _ = answer(count, &request.body).write(&mut socket);
                });
            }
        });
        server
    }

    pub fn client(&self, provider: Provider) -> ClientBuilder {
        let builder = Client::builder(provider, "m").base_url(&self.url).key(KEY);
        builder.backoff(Duration::from_millis(1), Duration::from_secs(5))
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }
}

fn read_request(socket: &TcpStream) -> Seen {
    let (mut reader, mut head) = (BufReader::new(socket), String::new());
    while reader.read_line(&mut head).unwrap() > 2 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    Seen {
        body: serde_json::from_reader(reader.take(length.unwrap_or(0))).unwrap_or_default(),
        head,
    }
}
