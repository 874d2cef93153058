//! One request, whatever the server does.

use std::time::{Duration, Instant, SystemTime};

use llm_contract::*;
use serde_json::json;

use crate::block_on;
use crate::mock::{Answer, End, KEY, Server};

fn hello() -> Request {
    Request::new([Message::user("hello")])
}

fn send(client: ClientBuilder) -> Result<Response, ClientError> {
    client.build().unwrap().send_blocking(&hello())
}

/// The result, and the text that a display would be left showing.
fn stream(client: ClientBuilder) -> (Result<Response, ClientError>, String) {
    let mut shown = String::new();
    let result = block_on(client.build().unwrap().send_streaming(&hello(), |delta| match delta {
        Delta::Text(more) => shown += &more,
        _ => shown.clear(),
    }));
    (result, shown)
}

fn kind(result: Result<Response, ClientError>) -> ApiErrorKind {
    result.unwrap_err().api().unwrap().kind()
}

#[test]
fn each_provider_gets_its_path_and_its_key_header() {
    for (provider, path, key_header) in [
        (Provider::OpenAi, "/v1/responses", "authorization: Bearer"),
        (Provider::Azure, "/openai/v1/chat/completions", "api-key:"),
        (Provider::Groq, "/openai/v1/chat/completions", "authorization: Bearer"),
        (Provider::Anthropic, "/v1/messages", "x-api-key:"),
        (Provider::Gemini, "/v1beta/models/m:generateContent", "x-goog-api-key:"),
        (Provider::Bedrock, "/model/m/converse", "authorization: Bearer"),
        (Provider::Ollama, "/api/chat", "authorization: Bearer"),
    ] {
        let server = Server::start([Answer::json(404, json!({}))]);
        assert_eq!(kind(send(server.client(provider))), ApiErrorKind::NotFound);
        let head = &server.seen()[0].head;
        assert!(head.starts_with(&format!("POST {path} HTTP")), "{head}");
        assert!(
            head.contains(&format!("\n{key_header} {KEY}\r")) && head.matches(KEY).count() == 1,
            "{head}"
        );
        assert_eq!(head.contains("anthropic-version: "), provider == Provider::Anthropic);
    }
}

#[test]
fn a_base_urls_path_and_query_are_kept() {
    let server = Server::start([Answer::json(404, json!({}))]);
    stream(server.client(Provider::Gemini).base_url(format!("{}/proxy/?team=a", server.url)))
        .0
        .unwrap_err();
    assert!(
        server.seen()[0]
            .head
            .starts_with("POST /proxy/models/m:streamGenerateContent?team=a&alt=sse ")
    );
}

#[test]
fn a_rate_limit_is_waited_out() {
    let limited = Answer::json(429, json!({})).header("retry-after-ms", "300");
    let server = Server::start([limited, Answer::says("hi").header("x-request-id", "req_1")]);
    let start = Instant::now();
    let response = send(server.client(Provider::Compatible)).unwrap();
    assert!(start.elapsed() >= Duration::from_millis(300));
    assert_eq!(
        (response.text(), response.request_id(), server.seen().len()),
        ("hi", Some("req_1"), 2)
    );
}

#[test]
fn a_wait_that_is_too_long_is_handed_to_the_caller() {
    for wait in
        ["3600".into(), httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(3600))]
    {
        let server = Server::start([Answer::json(429, json!({})).header("retry-after", &wait)]);
        let error = send(server.client(Provider::Compatible)).unwrap_err();
        assert!(error.api().unwrap().retry_after().unwrap() > Duration::from_secs(3000));
        assert_eq!(server.seen().len(), 1);
    }
}

#[test]
fn transient_failures_are_survived_and_not_for_ever() {
    for failure in [
        Answer::json(500, json!({"error": {"message": "oops"}})),
        Answer::json(529, json!({"type": "error", "error": {"type": "overloaded_error"}})),
        Answer::new(502, "text/html", "<html>Bad gateway</html>"),
        Answer::json(200, json!({"error": {"code": 503, "message": "busy"}})),
        Answer::json(200, json!({"choices": [{"finish_reason": "error", "error": {"code": 502}}]})),
        Answer::says("hi").end(End::Dropped),
    ] {
        let server = Server::start([failure.clone(), failure.clone(), Answer::says("hi")]);
        assert_eq!(send(server.client(Provider::Compatible)).unwrap().text(), "hi");
        assert_eq!(server.seen().len(), 3);

        let server = Server::start([failure]);
        assert!(send(server.client(Provider::Compatible)).unwrap_err().is_transient());
        assert_eq!(server.seen().len(), 4);
    }
}

#[test]
fn permanent_failures_are_sent_once() {
    for (failure, expected) in [
        (Answer::json(429, json!({"error": {"code": "insufficient_quota"}})), ApiErrorKind::Quota),
        (Answer::new(403, "text/html", "<html>Forbidden</html>"), ApiErrorKind::Auth),
        (
            Answer::new(200, "text/html", "<html>Log in to the network</html>"),
            ApiErrorKind::Unreadable,
        ),
        (
            Answer::json(200, json!({"error": {"code": 400, "message": "no"}})),
            ApiErrorKind::InvalidRequest,
        ),
    ] {
        let server = Server::start([failure]);
        assert_eq!(kind(send(server.client(Provider::Compatible))), expected);
        assert_eq!(kind(stream(server.client(Provider::Compatible)).0), expected);
        assert_eq!(server.seen().len(), 2);
    }
}

#[test]
fn a_stalled_body_times_out() {
    let short = Duration::from_millis(100);
    let server = Server::start([Answer::streams(&["h"], End::Stalled)]);
    let client = || server.client(Provider::Compatible).resends(0);
    assert!(matches!(stream(client().idle_timeout(short)).0, Err(ClientError::Timeout)));
    assert!(matches!(stream(client().timeout(short)).0, Err(ClientError::Timeout)));

    let server = Server::start([Answer::says("stale").end(End::Stalled), Answer::says("hi")]);
    assert_eq!(send(server.client(Provider::Compatible).idle_timeout(short)).unwrap().text(), "hi");
}

#[test]
fn a_stream_may_split_anywhere() {
    let server = Server::start([Answer::streams(&["é\"", "🦀\n"], End::Clean).byte_by_byte()]);
    let (response, shown) = stream(server.client(Provider::Compatible));
    assert_eq!((response.unwrap().stop(), &*shown), (Stop::Complete, "é\"🦀\n"));
    assert_eq!(server.seen()[0].body["stream"], true);

    let lines = "{\"message\":{\"content\":\"🦀\"}}\n{\"message\":{},\"done\":true,\"done_reason\":\"stop\"}";
    let server = Server::start([Answer::new(200, "application/x-ndjson", lines).byte_by_byte()]);
    let (response, shown) = stream(server.client(Provider::Ollama));
    assert_eq!((response.unwrap().stop(), &*shown), (Stop::Complete, "🦀"));
}

#[test]
fn a_dropped_stream_is_truncated() {
    let unclosed = Answer::streams(&["{}"], End::Dropped);
    for answer in [unclosed.clone(), unclosed.end(End::Clean)] {
        let response = stream(Server::start([answer]).client(Provider::Compatible)).0.unwrap();
        assert_eq!((response.stop(), response.text()), (Stop::Truncated, "{}"));
    }
}

#[test]
fn an_error_inside_a_stream_restarts_it() {
    let broken = Answer::events([
        json!({"choices": [{"delta": {"content": "old"}}]}),
        json!({"error": {"code": 502}}),
    ]);
    let server = Server::start([broken, Answer::streams(&["h", "i"], End::Clean)]);
    let (response, shown) = stream(server.client(Provider::Compatible));
    assert_eq!((response.unwrap().text(), &*shown), ("hi", "hi"));
}

#[test]
fn bedrock_is_read_whole_even_for_a_stream() {
    let body =
        json!({"output": {"message": {"content": [{"text": "hi"}]}}, "stopReason": "end_turn"});
    assert_eq!(stream(Server::start([Answer::json(200, body)]).client(Provider::Bedrock)).1, "hi");
}

#[test]
fn a_response_past_the_cap_is_refused() {
    let long = "x".repeat(10_000);
    for answer in [Answer::says(&long), Answer::streams(&[&long], End::Stalled)] {
        let server = Server::start([answer]);
        let (result, _) = stream(server.client(Provider::Compatible).max_response_size(5000));
        assert!(matches!(result, Err(ClientError::TooLarge)) && server.seen().len() == 1);
    }
}

#[test]
fn a_redirect_never_takes_the_key_along() {
    let elsewhere = Server::start([Answer::says("hi")]);
    let own = || reqwest::Client::builder().no_proxy();
    for status in [302, 307] {
        let server =
            Server::start([Answer::json(status, json!({})).header("location", &elsewhere.url)]);
        let client = || server.client(Provider::Anthropic);
        assert!(matches!(send(client()), Err(ClientError::Redirected)));
        let stays = own().redirect(reqwest::redirect::Policy::none()).build().unwrap();
        assert!(matches!(send(client().http_client(stays)), Err(ClientError::Redirected)));
        let follows = client().http_client(own().build().unwrap()).build().unwrap_err();
        assert!(follows.to_string().contains("Policy::none()"));
    }
    assert!(elsewhere.seen().is_empty());
}

#[test]
fn the_key_is_in_no_error_and_no_debug() {
    let server = Server::start([Answer::json(
        401,
        json!({"error": {"message": format!("{KEY} is wrong")}}),
    )]);
    let builder = server.client(Provider::OpenAi).header("x-gateway", KEY);
    let mut shown = format!("{builder:?}");
    let client = builder.build().unwrap();
    let error = client.send_blocking(&hello()).unwrap_err();
    assert_eq!(error.api().unwrap().message(), "[key] is wrong");
    let bad_key = server.client(Provider::OpenAi).key(format!("{KEY}\nx")).build().unwrap_err();
    let in_url = server
        .client(Provider::OpenAi)
        .base_url(format!("http://u:{KEY}@127.0.0.1"))
        .build()
        .unwrap_err();
    shown += &format!("{client:?} {error} {error:?} {bad_key} {bad_key:?} {in_url} {in_url:?}");
    assert!(!shown.contains(KEY), "{shown}");
}

#[test]
fn the_hook_signs_each_finished_request() {
    let server = Server::start([Answer::json(500, json!({})), Answer::says("hi")]);
    let client = server.client(Provider::Compatible).header("x-team", "a").param("seed", 7);
    send(client.sign(async |mut request| {
        let length = request.body().and_then(|body| body.as_bytes()).ok_or("no body")?.len();
        request.headers_mut().insert("x-signature", length.into());
        Ok(request)
    }))
    .unwrap();
    assert_eq!(server.seen().len(), 2);
    for seen in server.seen() {
        assert!(seen.head.contains(&format!("x-signature: {}\r", seen.body.to_string().len())));
        assert!(seen.head.contains("x-team: a\r") && seen.body["seed"] == 7);
    }
    let failed =
        send(server.client(Provider::Compatible).sign(async |_| Err(KEY.into()))).unwrap_err();
    assert!(
        matches!(failed, ClientError::Signing(_)) && !format!("{failed} {failed:?}").contains(KEY)
    );
}

#[test]
fn a_blocking_call_does_not_panic_inside_a_runtime() {
    let server = Server::start([Answer::says("hi")]);
    assert_eq!(block_on(async { send(server.client(Provider::Compatible)) }).unwrap().text(), "hi");
}

#[test]
fn a_blocking_call_takes_no_connection_of_an_idle_runtime() {
    let server = Server::start([Answer::says("hi").end(End::KeptAlive)]);
    let client = server.client(Provider::Compatible).timeout(Duration::from_secs(5)).resends(0);
    let client = client.build().unwrap();
    block_on(async {
        client.send(&hello()).await.unwrap();
        tokio::time::sleep(Duration::from_millis(50)).await;
        assert_eq!(client.send_blocking(&hello()).unwrap().text(), "hi");
    });
}

#[test]
fn blocking_calls_nest() {
    let server = Server::start([Answer::says("1")]);
    let client = server.client(Provider::Compatible).build().unwrap();
    let inner = || client.extract::<u8>("inner").blocking().unwrap().to_string();
    let checked = client.extract::<u8>("outer").check(|_| {
        inner();
        async { Ok(()) }
    });
    assert!(checked.blocking().is_ok());
    let outcomes = client.extract_many_blocking::<u8>((0..3).map(|_| inner()), 2);
    assert_eq!(outcomes.filter(|(_, outcome)| outcome.result.is_ok()).count(), 3);
}

#[test]
fn a_key_echoed_inside_a_200_is_taken_out() {
    let error = json!({"error": {"message": format!("{KEY} is wrong"), "code": 401}});
    for answer in [Answer::json(200, error.clone()), Answer::events([error])] {
        let (result, _) = stream(Server::start([answer]).client(Provider::Compatible));
        assert_eq!(result.unwrap_err().api().unwrap().message(), "[key] is wrong");
    }
}
