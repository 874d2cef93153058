//! Errors, and what to do about them.

use std::time::Duration;

use llm_contract::{Api, ApiError, ApiErrorKind::*};
use serde_json::{Value, json};

fn error(status: u16, headers: &[(&str, &str)], body: &Value) -> ApiError {
    let header = |name: &str| headers.iter().find(|(it, _)| *it == name).map(|(_, value)| *value);
    Api::OpenAiChat.read_http(status, header, &body.to_string()).unwrap_err()
}

#[test]
fn errors_are_sorted_by_what_helps() {
    let coded = |code: &str| json!({"error": {"code": code, "message": "x"}});
    let worded =
        |message: &str| json!({"error": {"type": "invalid_request_error", "message": message}});
    let daily = json!([{"error": {"code": 429, "details": [{"violations": [{"quotaId": "RequestsPerDay"}]}]}}]);
    for (status, body, kind) in [
        (429, coded("rate_limit_exceeded"), RateLimited),
        (429, coded("insufficient_quota"), Quota),
        (429, coded("project_spend_limit_exceeded"), Quota),
        (429, daily, Quota),
        (400, worded("Your credit balance is too low"), Quota),
        (400, coded("content_filter"), Filtered),
        (400, coded("tool_use_failed"), BadGeneration),
        (400, coded("invalid_json_schema"), Unsupported),
        (400, worded("The compiled grammar is too large"), Unsupported),
        (400, worded("This response_format type is unavailable now"), Unsupported),
        (
            400,
            json!({"message": "This model doesn't support the toolConfig.toolChoice.tool field"}),
            Unsupported,
        ),
        (422, json!({"detail": [{"loc": ["body", "response_format"]}]}), Unsupported),
        (400, worded("prompt is too long: 300000 tokens"), TooLong),
        (400, worded("API key not valid"), Auth),
        (400, worded("this region is restricted"), InvalidRequest),
        (401, worded("x"), Auth),
        (404, json!({"error": "model 'x' not found"}), NotFound),
        (529, json!({"type": "error", "error": {"type": "overloaded_error"}}), Server),
        (502, json!("<html>"), Server),
        (200, json!({"type": "error", "error": {"type": "overloaded_error"}}), Server),
        (200, json!({"error": {"code": 429, "message": "x"}}), RateLimited),
        (200, worded("x"), InvalidRequest),
    ] {
        let error = error(status, &[], &body);
        assert_eq!(
            (error.kind(), error.is_transient()),
            (kind, matches!(kind, RateLimited | Server)),
            "{body}"
        );
    }
}

#[test]
fn each_providers_hint_is_read() {
    let wait = |headers: &[_], body| error(429, headers, &body).retry_after();
    let ms = |ms| Some(Duration::from_millis(ms));
    assert_eq!(wait(&[("retry-after", "2")], json!({})), ms(2000));
    assert_eq!(wait(&[("retry-after", "2"), ("retry-after-ms", "1500")], json!({})), ms(1500));
    assert_eq!(wait(&[("x-amz-retry-after", "250")], json!({})), ms(250));
    assert_eq!(wait(&[], json!({"error": {"details": [{}, {"retryDelay": "14.5s"}]}})), ms(14_500));
    for nonsense in ["-1", "NaN", "1e400", "soon"] {
        assert_eq!(wait(&[("retry-after", nonsense)], json!({})), None);
    }
    assert!(!error(500, &[("x-should-retry", "false")], &json!({})).is_transient());
    assert!(error(400, &[("x-should-retry", "true")], &json!({})).is_transient());
}

#[test]
fn the_servers_words_stay_out_of_logs() {
    let body = json!({"error": {"code": "sk-secret1", "type": "bad_key", "message": "sk-secret1 is wrong"}});
    let error = error(401, &[("x-request-id", "req_1")], &body);
    assert_eq!(error.to_string(), "the provider does not accept the key (HTTP 401, bad_key)");
    assert!(!format!("{error:?}").contains("secret"));
    assert_eq!((error.message(), error.request_id()), ("sk-secret1 is wrong", Some("req_1")));
}
