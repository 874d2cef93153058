//! Seeded properties, over the whole gallery.

mod respell;

use conformance::laws::{self, SECRET};
use conformance::{Exhibit, gallery};
use fastrand::Rng;
use llm_contract::source::Date;
use respell::{Style, respelt};
use serde_json::{Value, json};

fn each_reply(mut test: impl FnMut(&Exhibit, &Value, &mut Rng)) {
    let mut random = Rng::with_seed(9);
    for exhibit in gallery() {
        exhibit.replies.iter().for_each(|reply| test(&exhibit, reply, &mut random));
    }
}

/// The text with a few pieces put in, taken out or repeated.
fn damaged(text: &str, random: &mut Rng) -> String {
    const PIECES: &str = "{ } [ ] \" ' : , \\ \\u - . e 0 9 é ``` <think> </think> // /* null";
    let mut text = Vec::from_iter(text.chars().map(String::from));
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..text.len());
        text[at] = match random.u8(..4) {
            0 => String::new(),
            1 => SECRET.to_owned() + &text[at],
            2 => text[at..random.usize(at..=text.len())].concat() + &text[at],
            _ => random.choice(Vec::from_iter(PIECES.split(' '))).unwrap().to_owned() + &text[at],
        };
    }
    text.concat()
}

fn number(random: &mut Rng) -> String {
    let most = random.choice([3, 8, 22, 45]).unwrap();
    let mut digits = || String::from_iter((0..random.usize(1..most)).map(|_| random.digit(10)));
    let (whole, fraction) = (digits(), digits());
    let sign = if random.u8(..4) == 0 { "-" } else { "" };
    match random.u8(..6) {
        0 | 1 => format!("{sign}{whole}"),
        2 => format!("{sign}{whole}.{fraction}e{}", random.i16(-340..320)),
        3 => format!("{sign}0.{fraction}"),
        _ => format!("{sign}{whole}.{fraction}"),
    }
}

#[test]
fn numbers_are_read_bit_for_bit() {
    let mut random = Rng::with_seed(9);
    for _ in 0..30_000 {
        let text = number(&mut random);
        laws::a_number_is_read_as_std_parses_it(&text);
        laws::json_is_read_as_serde_json_reads_it(&text);
    }
    for edge in ["-0", "-0.0", "9007199254740993", "9007199254740993.0", "16777217", "1e400"] {
        laws::a_number_is_read_as_std_parses_it(edge);
    }
}

#[test]
fn strings_and_structures_are_read_as_serde_json_reads_them() {
    let mut random = Rng::with_seed(9);
    for _ in 0..3000 {
        let len = random.usize(..200);
        let letter = |_| match random.u8(..12) {
            0 => random.char(..),
            1 => random.char(..'~'),
            _ => random.alphanumeric(),
        };
        let text = String::from_iter((0..len).map(letter));
        laws::json_is_read_as_serde_json_reads_it(&respelt(&json!(text), Style::Json, &mut random));
    }
    each_reply(|_, reply, random| {
        for _ in 0..30 {
            let text = respelt(reply, Style::Json, random);
            laws::json_is_read_as_serde_json_reads_it(&text);
            laws::json_is_read_as_serde_json_reads_it(&damaged(&text, random));
        }
    });
}

#[test]
fn no_wrapping_or_repair_changes_a_value() {
    each_reply(|exhibit, reply, random| {
        let plain = exhibit.read(&reply.to_string());
        assert!(plain.value.is_some(), "{}", exhibit.name);
        for _ in 0..40 {
            let style = if random.bool() { Style::Json } else { Style::Loose };
            let text = respelt(reply, style, random);
            let is_found_in_prose = exhibit.shape.record().is_some() && *reply != json!({});
            let wrapped = match random.u8(..6) {
                0 => format!("Here it is:\n```json\n{text}\n```\nAnything else?"),
                1 => format!("<think>Perhaps {{\"a\": [1}}?</think>\n{text}"),
                2 if is_found_in_prose => format!("As {{name}} asked [1]: {text} Done."),
                3 if is_found_in_prose => format!("{text}\n{text}"),
                4 if is_found_in_prose => json!(text).to_string(),
                _ => text,
            };
            assert_eq!(exhibit.read(&wrapped), plain, "{}: {wrapped}", exhibit.name);
        }
    });
}

#[test]
fn no_prefix_is_accepted_as_another_answer() {
    each_reply(|exhibit, reply, random| {
        let whole = exhibit.read(&reply.to_string()).value;
        let loose = respelt(reply, Style::Loose, random);
        // A bare number has no end of its own: only the response's stop can tell that it was cut.
        let bare = (!reply.is_number()).then(|| reply.to_string());
        for text in bare.into_iter().chain([format!("Sure.\n```json\n{loose}\n```")]) {
            for (end, _) in text.char_indices() {
                let value = exhibit.read(&text[..end]).value;
                assert!(value.is_none() || value == whole, "{}: {}", exhibit.name, &text[..end]);
            }
        }
    });
}

#[test]
fn a_stream_split_anywhere_equals_the_whole() {
    each_reply(|exhibit, reply, random| {
        for size in 1..12 {
            let text =
                respelt(reply, if size % 2 == 0 { Style::Loose } else { Style::Json }, random);
            laws::a_stream_equals_the_whole(exhibit, &text, size);
            laws::a_stream_equals_the_whole(exhibit, &damaged(&text, random), size);
        }
    });
}

#[test]
fn nothing_planted_in_a_reply_reaches_a_log() {
    let mut told = 0;
    each_reply(|exhibit, reply, random| {
        for _ in 0..150 {
            let text = damaged(&reply.to_string(), random);
            told += usize::from(
                laws::a_reply_gets_a_quiet_verdict(exhibit, &text).feedback.contains(SECRET),
            );
        }
    });
    assert!(told > 1000, "the feedback quoted it only {told} times");
}

#[test]
fn damaged_sources_and_bodies_keep_their_laws() {
    let mut random = Rng::with_seed(9);
    for _ in 0..1500 {
        let source = damaged(conformance::SOURCE, &mut random);
        laws::a_quote_is_found_only_where_it_stands(&source, "one saw 80.00");
        let date = Date { year: 2026, month: 3, day: 4 };
        laws::a_figure_is_found_only_where_it_stands(&source, 12_000, date);
    }
    for line in include_str!("../../../tests/cases/local-responses.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let body = case["body"].as_str().unwrap().replace("data: ", "");
        (0..5).for_each(|_| laws::a_body_is_a_response_or_an_error(&damaged(&body, &mut random)));
    }
}

#[test]
fn what_the_fuzzers_found() {
    // An Arabic vowel mark on a tatweel was left out of the span.
    laws::a_quote_is_found_only_where_it_stands("a \u{fe79}", "A \u{fe79}");
    // The display stood still after a long number.
    let long = format!(r#"{{"a": [1.{}]}}"#, "4".repeat(90));
    laws::a_stream_equals_the_whole(laws::exhibit(0), &long, 2);
    // Invisible characters used up the margin that a search within a quote sees.
    let date = Date { year: 2026, month: 3, day: 4 };
    let text = format!("-12{},12.00", "\0".repeat(94));
    laws::a_figure_is_found_only_where_it_stands(&text, -1200, date);
}
