//! Evidence through `from_reply_with`, set-up included, beside `memmem` on the verbatim text.

use crate::race::{heading, race, time};
use fastrand::Rng;
use llm_contract::prelude::*;
use serde_json::{Value, json};
use std::hint::black_box;
use std::sync::Arc;

#[derive(LlmContract)]
struct Facts {
    #[evidence]
    quotes: Option<Vec<String>>,
    #[evidence]
    amounts: Option<Vec<f64>>,
    #[evidence]
    dates: Option<Vec<chrono::NaiveDate>>,
}

const LATIN: &str = "eeeeetttaaaooiiinnnsssrrhhlldcumfpgwybvk";
const CYRILLIC: &str = "ооооеееааииннттссрвлкмдпуяыьгзбчйхжшю";

/// Sentences of made-up words, a few of them common and most rare, with an amount and a date each.
struct Document {
    text: Arc<str>,
    /// Spread evenly, each with a passage, its amount and its date.
    picks: Vec<(String, f64, String)>,
}

impl Document {
    fn new(script: &str, bytes: usize, picks: usize) -> Self {
        let (letters, space): (Vec<char>, _) = match script {
            "Latin" => (LATIN.chars().collect(), " "),
            "Cyrillic" => (CYRILLIC.chars().collect(), " "),
            _ => (('一'..).take(2500).collect(), ""),
        };
        let mut rng = Rng::with_seed(4);
        let lengths = if space.is_empty() { 1..4 } else { 2..10 };
        let mut word = |_| {
            (0..rng.usize(lengths.clone())).map(|_| letters[rng.usize(..letters.len())]).collect()
        };
        let words: Vec<String> = (0..5000).map(&mut word).collect();
        let (mut text, mut sentences) = (String::new(), Vec::new());
        while text.len() < bytes {
            let zipf = |_| words[5000_f64.powf(rng.f64()) as usize - 1].as_str();
            let passage = Vec::from_iter((0..9).map(zipf)).join(space);
            let (cents, day) = (rng.u32(100..99_999), rng.u8(13..=28));
            let (year, month) = (rng.u16(1990..2030), rng.u8(1..=12));
            let amount = f64::from(cents) / 100.0;
            text += &format!("{passage}, {amount:.2}, {day}/{month:02}/{year}.\n");
            sentences.push((passage, amount, format!("{year}-{month:02}-{day}")));
        }
        let pick =
            |index: usize| sentences[(2 * index + 1) * sentences.len() / (2 * picks)].clone();
        Document { text: text.into(), picks: (0..picks).map(pick).collect() }
    }
}

/// The reply's key, and what it says of a passage, an amount and a date.
type Kind = (&'static str, &'static str, fn(&str, f64, &str) -> Value);

const VERBATIM: Kind = ("verbatim", "quotes", |passage, _, _| passage.into());
const RETYPED: Kind = ("retyped", "quotes", |passage, _, _| {
    let (head, tail) = passage.split_at(passage.char_indices().nth(4).unwrap().0);
    let upper = passage.to_uppercase().replacen(' ', "\n", 2);
    if upper == passage { format!("{head}\n{tail}") } else { upper }.into()
});
const AMOUNTS: Kind = ("amounts", "amounts", |_, amount, _| amount.into());
const DATES: Kind = ("dates", "dates", |_, _, date| date.into());
const MISSED: Kind =
    ("missed, with feedback", "quotes", |passage, _, _| format!("{passage} q").into());

pub fn beside_memmem(filter: &str) {
    heading(&["Facts", "Source", "llm-contract", "`memmem`", "Times as long"]);
    let every_kind = [VERBATIM, RETYPED, AMOUNTS, DATES, MISSED];
    for (script, bytes, count, kinds) in [
        ("Latin", 2_000, 5, &every_kind[..]),
        ("Latin", 100_000, 20, &every_kind),
        ("Cyrillic", 100_000, 20, &[VERBATIM, RETYPED, MISSED]),
        ("Chinese", 100_000, 20, &[VERBATIM, RETYPED, MISSED]),
        ("Latin", 1_000_000, 20, &every_kind),
        ("Latin", 10_000_000, 20, &every_kind),
        ("Latin", 10_000_000, 1000, &[VERBATIM, RETYPED, MISSED]),
    ] {
        let Document { text, picks } = Document::new(script, bytes, count);
        for &(kind, key, say) in kinds {
            let name = format!("{count} {kind} | {script}, {} KB", bytes / 1000);
            if !name.contains(filter) {
                continue;
            }
            let facts = picks.iter().map(|(passage, amount, date)| say(passage, *amount, date));
            let reply = json!({ key: Value::from_iter(facts) }).to_string();
            let [ours, bare] = race([
                &mut || match Facts::from_reply_with(&reply, &Grounds::new().source(text.clone())) {
                    Ok(facts) => assert_eq!(facts.evidence().len(), count),
                    Err(rejection) => assert!(kind == MISSED.0 && rejection.feedback().len() > 99),
                },
                &mut || {
                    for (passage, ..) in &picks {
                        black_box(memchr::memmem::find(text.as_bytes(), passage.as_bytes()));
                    }
                },
            ]);
            println!("| {name} | {} | {} | {:.1} |", time(ours), time(bare), ours / bare);
        }
    }
}
