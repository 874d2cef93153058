//! A real model behind llama-server and Ollama. It is too small to be right, so these test mechanics.

use std::time::Duration;

use llm_contract::*;

use crate::block_on;

#[derive(Debug, LlmContract)]
struct Person {
    #[contract(len = 1..=20)]
    name: String,
    #[contract(range = 0..=120)]
    age: u8,
}

const TEXT: &str = "Ann Lee is 31 years old.";

fn client(provider: Provider, variable: &str) -> Client {
    let url = std::env::var(variable).expect("run this under .ci/models");
    let builder = Client::builder(provider, "smollm2")
        .base_url(url)
        .key("")
        .timeout(Duration::from_secs(120));
    let builder = match provider {
        Provider::Ollama => builder.param("options", serde_json::json!({"temperature": 0})),
        _ => builder.param("temperature", 0),
    };
    builder.build().unwrap()
}

/// Each server through its own API, and Ollama through Chat Completions too.
fn clients() -> [Client; 3] {
    let all = [
        (Provider::LlamaCpp, "LLAMA_SERVER_URL"),
        (Provider::Ollama, "OLLAMA_URL"),
        (Provider::Compatible, "OLLAMA_URL"),
    ];
    all.map(|(provider, variable)| client(provider, variable))
}

/// The outcome, having checked that the events spell out the last reply.
fn streamed(extract: Extract<Person>) -> Outcome<Person> {
    let (mut stream, mut pieces) = (extract.stream(), Vec::new());
    block_on(async {
        loop {
            match stream.next().await.unwrap() {
                Event::Text(piece) => pieces.push(piece),
                Event::Done(outcome) => {
                    let last =
                        outcome.history.attempts().last().unwrap().response.as_ref().unwrap();
                    assert!(pieces.len() > 1 && pieces.concat() == last.text());
                    return outcome;
                }
                _ => pieces.clear(),
            }
        }
    })
}

#[test]
#[ignore = "needs the servers that .ci/models starts"]
fn a_native_schema_gives_a_valid_value_whole_and_streamed() {
    for client in clients().into_iter().chain([client(Provider::OpenAi, "OLLAMA_URL")]) {
        let extract = || client.extract::<Person>(Task::new(TEXT).max_tokens(100));
        for outcome in [extract().outcome_blocking(), streamed(extract())] {
            assert!(outcome.result.is_ok(), "{client:?} {outcome:?}");
            let (first, usage) = (&outcome.history.attempts()[0], outcome.history.usage());
            assert_eq!(first.strategy, Strategy::NativeSchema);
            assert!(usage.input_tokens > 0 && usage.output_tokens > 0, "{client:?}");
        }
    }
}

#[test]
#[ignore = "needs the servers that .ci/models starts"]
fn truncation_is_seen_and_the_budget_grows() {
    for client in clients() {
        let extract = || client.extract::<Person>(Task::new(TEXT).max_tokens(3).attempts(2));
        for outcome in [extract().outcome_blocking(), streamed(extract())] {
            let responses = outcome.history.attempts().iter().flat_map(|attempt| &attempt.response);
            let seen = Vec::from_iter(
                responses.map(|response| (response.stop(), response.usage().output_tokens)),
            );
            assert_eq!(seen, [(Stop::Truncated, 3), (Stop::Truncated, 6)], "{client:?}");
            assert_eq!(outcome.result.unwrap_err().action(), Action::Fail);
        }
    }
}

#[test]
#[ignore = "needs the servers that .ci/models starts"]
fn a_retry_carries_the_turn_and_the_feedback() {
    for client in clients() {
        // The server counts the prompt, so more words of feedback must show as more tokens.
        let growth = |words: usize| {
            let objection = move || Violation::custom("never", "wrong ".repeat(words));
            let extract = client.extract::<Person>(Task::new(TEXT).max_tokens(100).attempts(2));
            let outcome =
                extract.check(move |_| async move { Err(objection()) }).outcome_blocking();
            assert_eq!(outcome.result.unwrap_err().action(), Action::Review);
            let [first, second] = outcome.history.attempts() else { panic!("{client:?}") };
            second.usage().input_tokens - first.usage().input_tokens - first.usage().output_tokens
        };
        assert!(growth(21) >= growth(1) + 15, "{client:?}");
    }
}

#[test]
#[ignore = "needs the servers that .ci/models starts"]
fn a_server_that_refuses_tools_is_stepped_down_from() {
    let task = Task::new(TEXT).strategy(Strategy::ForcedTool).max_tokens(30).attempts(1);
    let history = client(Provider::Compatible, "OLLAMA_URL")
        .extract::<Person>(task)
        .outcome_blocking()
        .history;
    assert!(matches!(history.step_downs(), [StepDown { reason: StepDownReason::Refused(_), .. }]));
    let attempt = &history.attempts()[0];
    assert_eq!(attempt.strategy, Strategy::JsonMode);
    assert!(attempt.response.as_ref().unwrap().text().trim_start().starts_with('{'));
}

#[test]
#[ignore = "needs the servers that .ci/models starts"]
fn anthropics_api_reads_alike_whole_and_streamed() {
    let client = client(Provider::Anthropic, "LLAMA_SERVER_URL");
    let mut request =
        Request::new([Message::system("Be thorough."), Message::user("Describe the sea.")]);
    request.max_tokens = Some(5);
    let whole = client.send_blocking(&request).unwrap();
    request.messages.extend([whole.turn().unwrap(), Message::user("Describe the sky.")]);
    let streamed = block_on(client.send_streaming(&request, drop)).unwrap();
    for response in [&whole, &streamed] {
        assert_eq!(
            (response.stop_reason(), response.usage().output_tokens),
            (Some("max_tokens"), 5)
        );
        assert!(!response.text().is_empty());
    }
    assert!(streamed.usage().input_tokens > whole.usage().input_tokens + 5);
}
