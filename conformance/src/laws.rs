//! What must hold of any input. The seeded tests and the fuzzers both call these.

use crate::{Exhibit, Verdict, gallery};
use llm_contract::source::{Conventions, Date, Fact, Number, Source};
use llm_contract::{Api, Grounds, LlmContract, Response, Stop};
use serde_json::Value;
use std::sync::LazyLock;

/// No log may hold this, wherever it stood in a reply or a source.
pub const SECRET: &str = "s3cr3t";

/// The gallery's contract that this number picks.
pub fn exhibit(pick: u8) -> &'static Exhibit {
    static GALLERY: LazyLock<Vec<Exhibit>> = LazyLock::new(gallery);
    &GALLERY[usize::from(pick) % GALLERY.len()]
}

/// Valid JSON is read as serde_json reads it, floats bit for bit, but for the two refusals.
pub fn json_is_read_as_serde_json_reads_it(text: &str) {
    #[derive(LlmContract)]
    struct Holder {
        it: Value,
    }
    let Ok(theirs) = serde_json::from_str::<Value>(text) else { return };
    match Holder::from_reply(&format!(r#"{{"it":{text}}}"#)) {
        Ok(ours) => {
            assert_eq!(ours.it.to_string(), theirs.to_string());
            assert_eq!(ours.repairs(), []);
        }
        Err(rejection) => {
            let is_mangled = text.contains(r"\b") || text.contains(r"\f");
            let code = rejection.violations()[0].code().as_str();
            assert!(code == "duplicate" || (code == "syntax" && is_mangled), "{code} for {text}");
        }
    }
}

/// A number is read into each type as the standard library parses it.
pub fn a_number_is_read_as_std_parses_it(text: &str) {
    fn ours<T: LlmContract>(text: &str) -> Option<T> {
        // With more after it, as most numbers have, and with nothing.
        let first = Vec::<T>::from_reply(&format!("[{text}          ]")).ok();
        assert_eq!(first.is_some(), T::from_reply(text).is_ok());
        first?.into_inner().pop()
    }
    let is_json = serde_json::from_str::<&serde_json::value::RawValue>(text).is_ok();
    let Some(wide) = text.parse::<f64>().ok().filter(|_| is_json) else { return };
    let narrow = text.parse::<f32>().ok().filter(|it| it.is_finite());
    assert_eq!(ours(text).map(f64::to_bits), wide.is_finite().then(|| wide.to_bits()), "{text}");
    assert_eq!(ours(text).map(f32::to_bits), narrow.map(f32::to_bits), "{text}");
    if let Ok(whole) = text.parse::<i128>() {
        assert_eq!(ours(text), u8::try_from(whole).ok(), "{text}");
        assert_eq!(ours(text), i64::try_from(whole).ok(), "{text}");
        assert_eq!(ours(text), u64::try_from(whole).ok(), "{text}");
    }
}

/// Any reply gets a verdict, whose log holds nothing that was planted in it.
pub fn a_reply_gets_a_quiet_verdict(exhibit: &Exhibit, reply: &str) -> Verdict {
    let verdict = exhibit.read(reply);
    assert!(!verdict.logged.contains(SECRET), "{}: {}", exhibit.name, verdict.logged);
    verdict
}

/// A reply in pieces of this size gets the verdict of the whole, and shows the same at the end.
pub fn a_stream_equals_the_whole(exhibit: &Exhibit, reply: &str, size: usize) {
    let pieces = || reply.as_bytes().chunks(size);
    assert_eq!(exhibit.stream(pieces()), exhibit.read(reply), "{}: {reply}", exhibit.name);
    let mut stream = Value::stream();
    pieces().for_each(|piece| stream.push_bytes(piece));
    // The display may lag behind a token by one part in 128.
    stream.push(&" ".repeat(reply.len() / 128));
    let shown = stream.snapshot().clone();
    let whole = stream.finish(&Grounds::new()).ok().filter(|it| it.repairs().is_empty());
    if let Some(whole) = whole.filter(|it| it.is_object() && !reply.contains("result")) {
        assert_eq!(shown, *whole, "{reply}");
    }
}

/// What is found lies in the source, and has the digits of the quote.
pub fn a_quote_is_found_only_where_it_stands(text: &str, quote: &str) {
    let digits = |text: &str| String::from_iter(text.chars().filter(char::is_ascii_digit));
    for passage in passages(text, &Fact::Text(quote.into())) {
        if passage.is_ascii() && quote.is_ascii() {
            assert_eq!(digits(passage), digits(quote));
        }
    }
}

/// What is found for a number or a date has its digits, or its year.
pub fn a_figure_is_found_only_where_it_stands(text: &str, hundredths: i32, date: Date) {
    let digits = |text: &str| String::from_iter(text.chars().filter(char::is_ascii_digit));
    let spelt = (f64::from(hundredths) / 100.0).to_string();
    let number = Number::parse(&spelt).expect("it is a number");
    for passage in passages(text, &Fact::Number(number)).into_iter().filter(|it| it.is_ascii()) {
        assert_eq!(digits(passage).trim_matches('0'), digits(&spelt).trim_matches('0'));
    }
    for passage in passages(text, &Fact::Date(date)).into_iter().filter(|it| it.is_ascii()) {
        assert!(digits(passage).contains(&format!("{:02}", date.year % 100)), "{passage}");
    }
}

/// Each passage that states the fact. All the ways of asking must agree.
fn passages<'t>(text: &'t str, fact: &Fact<'_>) -> Vec<&'t str> {
    let (source, given) = (Source::new(text.into()), Conventions::default());
    let found = source.find(fact, 0..text.len(), given);
    let spans = Vec::from_iter(source.places(fact, 0..text.len(), given).map(|it| it.span));
    assert_eq!(found.is_none(), spans.is_empty());
    assert!(source.nearest(fact).is_none_or(|span| text.get(span).is_some()));
    for span in &spans {
        assert!(source.find(fact, span.clone(), given).is_some(), "{span:?} of {text:?}");
        let sentence = source.sentence(span.clone());
        assert!(text.get(sentence).is_some_and(|it| it.contains(text[span.clone()].trim())));
    }
    spans.into_iter().map(|span| &text[span]).collect()
}

/// Any body, whole or a line to an event, is a response or an error, and only `Complete` passes.
pub fn a_body_is_a_response_or_an_error(body: &str) {
    use Api::*;
    let check = |response: Response| {
        _ = (response.turn(), response.deltas().count());
        let is_accepted = Value::from_response(&response, &Grounds::new()).is_ok();
        assert!(!is_accepted || response.stop() == Stop::Complete);
    };
    for api in [OpenAiResponses, OpenAiChat, Anthropic, Gemini, Bedrock, Ollama] {
        assert!(api.read_http(429, |_| Some(body), body).is_err());
        api.read_response(body).into_iter().for_each(check);
        if let Some(mut decoder) = api.stream_decoder() {
            body.lines().for_each(|line| _ = decoder.push(line));
            decoder.finish().into_iter().for_each(check);
        }
    }
}
