//! Reading and validating replies.

mod contracts;
mod corners;
mod monitor;
pub mod others;
mod text;

pub use monitor::monitor;

use crate::race::{heading, race, time};
use contracts::{Annotations, Article, Order, Ticket};
use corners::{Rows, rows};
use fastrand::Rng;
use garde::Validate;
use llm_contract::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::fmt::Debug;
use std::hint::black_box;
use text::{ascii, compact, edit_objects, paragraphs, pretty, spaced};

/// Enough distinct replies that the branch predictor cannot learn them.
const REPLIES: usize = 400;

fn replies(count: usize, mut reply: impl FnMut(&mut Rng) -> String) -> Vec<String> {
    let mut rng = Rng::with_seed(7);
    (0..count).map(|_| reply(&mut rng)).collect()
}

fn order(rng: &mut Rng) -> Value {
    contracts::order(rng, 16..26)
}

pub fn order_replies(count: usize, lines: std::ops::Range<usize>) -> Vec<String> {
    replies(count, |rng| compact(&contracts::order(rng, lines.clone())))
}

fn read_all<T: LlmContract>(replies: &[String]) {
    for reply in replies {
        black_box(
            T::from_reply(black_box(reply))
                .is_ok_and(|valid| black_box(&valid).repairs().len() < 99),
        );
    }
}

struct Table<'a> {
    filter: &'a str,
    ratios: Vec<f64>,
}

impl<'a> Table<'a> {
    fn new(filter: &'a str) -> Self {
        heading(&[
            "Replies",
            "Bytes",
            "llm-contract",
            "serde_json + garde",
            "sonic-rs + garde",
            "Times the faster",
        ]);
        Table { filter, ratios: Vec::new() }
    }

    fn row<T>(&mut self, name: &str, count: usize, reply: impl FnMut(&mut Rng) -> String)
    where
        T: LlmContract + DeserializeOwned + Validate<Context = ()> + PartialEq + Debug,
    {
        if !name.contains(self.filter) {
            return;
        }
        let replies = replies(count, reply);
        let checked = |value: T| value.validate().is_ok().then_some(value);
        let with_serde = |reply: &str| serde_json::from_str(reply).ok().and_then(checked);
        let with_sonic = |reply: &str| sonic_rs::from_str(reply).ok().and_then(checked);
        for reply in &replies {
            let ours = Some(T::from_reply(reply).expect("the reply is valid").into_inner());
            assert_eq!((&ours, &ours), (&with_serde(reply), &with_sonic(reply)));
        }
        let [ours, serde, sonic] = race([
            &mut || read_all::<T>(&replies),
            &mut || replies.iter().for_each(|reply| _ = black_box(&with_serde(black_box(reply)))),
            &mut || replies.iter().for_each(|reply| _ = black_box(&with_sonic(black_box(reply)))),
        ]);
        let (bytes, ratio) =
            (replies.iter().map(String::len).sum::<usize>() / count, serde.min(sonic) / ours);
        let [ours, serde, sonic] = [ours, serde, sonic].map(|total| time(total / count as f64));
        println!("| {name} | {bytes} | {ours} | {serde} | {sonic} | {ratio:.2} |");
        self.ratios.push(ratio);
    }

    fn finish(self) {
        let mean =
            self.ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / self.ratios.len() as f64;
        println!("| Geometric mean | | | | | {:.2} |", mean.exp());
    }
}

pub fn headline(filter: &str) {
    let mut table = Table::new(filter);
    table.row::<Ticket>("Ticket, compact", 2000, |rng| compact(&contracts::ticket(rng)));
    table.row::<Ticket>("Ticket, spaced", 2000, |rng| spaced(&contracts::ticket(rng)));
    table.row::<Order>("Order, compact", REPLIES, |rng| compact(&order(rng)));
    table.row::<Order>("Order, pretty", REPLIES, |rng| pretty(&order(rng)));
    table.row::<Annotations>("Entities, not ASCII, compact", REPLIES, |rng| {
        compact(&contracts::annotations(rng))
    });
    table.row::<Annotations>("Entities, not ASCII, pretty", REPLIES, |rng| {
        pretty(&contracts::annotations(rng))
    });
    table.row::<Article>("Prose with escapes", REPLIES, |rng| compact(&contracts::article(rng)));
    table.row::<Order>("Large order", 8, |rng| compact(&contracts::order(rng, 1750..1850)));
    table.finish();
}

pub fn corners(filter: &str) {
    let edited = |rng: &mut Rng, edit: fn(&mut Rng, &mut text::Members)| {
        let mut order = order(rng);
        edit_objects(&mut order, &mut |members| edit(rng, members));
        compact(&order)
    };
    let of = |row: fn(&mut Rng) -> Value| move |rng: &mut Rng| compact(&rows(rng, row));
    let mut table = Table::new(filter);
    table.row::<Order>("Keys shuffled", REPLIES, |rng| {
        edited(rng, |rng, members| rng.shuffle(members))
    });
    table.row::<Order>("Optional keys left out", REPLIES, |rng| {
        edited(rng, |_, members| members.retain(|(_, it)| !it.is_null()))
    });
    table.row::<corners::Form>("100 fields", REPLIES, |rng| compact(&corners::form(rng)));
    table.row::<Rows<corners::Keyed>>("Enum, tag outside", REPLIES, of(corners::keyed));
    table.row::<Rows<corners::Tagged>>("Enum, tag first", REPLIES, of(corners::tag_first));
    table.row::<Rows<corners::Tagged>>("Enum, tag last", REPLIES, of(corners::tag_last));
    table.row::<Rows<corners::Untagged>>("Enum, untagged", REPLIES, of(corners::untagged));
    table.row::<Rows<corners::Flat>>("Flatten", REPLIES, of(corners::flat));
    table.row::<corners::Maps>("Maps", REPLIES, |rng| compact(&corners::maps(rng)));
    table.row::<Rows<corners::Long>>("Long floats", REPLIES, of(corners::long_float));
    table.row::<Annotations>("Unicode escapes", REPLIES, |rng| ascii(&contracts::annotations(rng)));
    table.row::<Rows<corners::Dated>>("Dates", REPLIES, of(corners::dated));
    table.row::<Rows<corners::Priced>>("Decimals", REPLIES, of(corners::priced));
    table.row::<Rows<corners::Coded>>("Patterns", REPLIES, of(corners::coded));
    table.finish();
}

pub fn wrapped(_: &str) {
    heading(&["Order", "Wrapped", "Bare, plus a scan of the rest", "Times as long"]);
    let bare = replies(REPLIES, |rng| compact(&order(rng)));
    for (name, open, sentences, close, after) in [
        ("In a fence", "", 0, "```json\n", "\n```"),
        ("In prose", "", 3, "\n\n", "\n\nSay if anything should change."),
        ("After reasoning", "<think>\n", 40, "\n</think>\n\n", ""),
    ] {
        let before = replies(REPLIES, |rng| format!("{open}{}{close}", paragraphs(rng, sentences)));
        let whole: Vec<_> = before
            .iter()
            .zip(&bare)
            .map(|(before, bare)| format!("{before}{bare}{after}"))
            .collect();
        assert!(whole.iter().all(|reply| Order::from_reply(reply).is_ok()));
        let [wrapped, plain] = race([&mut || read_all::<Order>(&whole), &mut || {
            read_all::<Order>(&bare);
            before.iter().for_each(|text| _ = black_box(memchr::memchr(b'{', text.as_bytes())));
        }]);
        println!(
            "| {name} | {} | {} | {:.2} |",
            time(wrapped / REPLIES as f64),
            time(plain / REPLIES as f64),
            wrapped / plain
        );
    }
}

pub fn rejection(_: &str) {
    heading(&["Order", "Rejected, with feedback", "Mended", "Times as long"]);
    let mended = replies(REPLIES, |rng| compact(&order(rng)));
    let faulty = replies(REPLIES, |rng| {
        let mut order = order(rng);
        order["lines"][2]["unit"] = "litres".into();
        order["lines"][9]["discount_percent"] = 150.into();
        order["customer"]["cty"] = "Lyon".into();
        compact(&order)
    });
    assert!(
        faulty
            .iter()
            .all(|reply| Order::from_reply(reply).is_err_and(|it| it.violations().len() == 3))
    );
    let [rejected, accepted] = race([
        &mut || {
            faulty.iter().for_each(|reply| {
                _ = black_box(Order::from_reply(reply).map_err(|it| it.feedback()))
            })
        },
        &mut || read_all::<Order>(&mended),
    ]);
    println!(
        "| Three faults | {} | {} | {:.2} |",
        time(rejected / REPLIES as f64),
        time(accepted / REPLIES as f64),
        rejected / accepted
    );
}

pub fn stream(_: &str) {
    heading(&["A snapshot after every 4 bytes", "Bytes", "llm-contract", "Beside", "Ratio"]);
    let [small, large] = [200, 2000]
        .map(|lines| compact(&contracts::order(&mut Rng::with_seed(7), lines..lines + 1)));
    let ours = |reply: &str| {
        let mut stream = Order::stream();
        for piece in reply.as_bytes().chunks(4) {
            stream.push_bytes(piece);
            black_box(stream.snapshot());
        }
        assert!(stream.finish(&Grounds::new()).is_ok());
    };
    let with_jiter = |end: usize| {
        jiter::JsonValue::parse_with_config(
            &small.as_bytes()[..end],
            false,
            jiter::PartialMode::TrailingStrings,
        )
    };
    let [on_small, on_large, jiter] =
        race([&mut || ours(&small), &mut || ours(&large), &mut || {
            (4..small.len()).step_by(4).for_each(|end| _ = black_box(with_jiter(end)));
        }]);
    println!(
        "| Beside jiter's partial mode | {} | {} | {} | {:.0} times as fast |",
        small.len(),
        time(on_small),
        time(jiter),
        jiter / on_small
    );
    println!(
        "| Ten times the size | {} | {} | {} | {:.1} times as long |",
        large.len(),
        time(on_large),
        time(on_small),
        on_large / on_small
    );
}
