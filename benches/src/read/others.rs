//! Reading beside the tools that people come from, through serde, and by its memory.

use super::contracts::{self, Annotations, Article, Order, Ticket};
use super::text::compact;
use super::{REPLIES, order, read_all, replies};
use crate::race::{heading, race, time};
use llm_contract::prelude::*;
use serde::de::DeserializeOwned;
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};

/// Calls the function with each contract's name and replies.
macro_rules! each_contract {
    ($row:ident) => {
        $row::<Ticket>("Ticket", replies(2000, |rng| compact(&contracts::ticket(rng))));
        $row::<Order>("Order", replies(REPLIES, |rng| compact(&order(rng))));
        $row::<Annotations>(
            "Annotations",
            replies(REPLIES, |rng| compact(&contracts::annotations(rng))),
        );
        $row::<Article>("Article", replies(REPLIES, |rng| compact(&contracts::article(rng))));
    };
}

fn print(name: &str, count: usize, [ours, theirs]: [f64; 2]) {
    let [each, theirs_each] = [ours, theirs].map(|total| time(total / count as f64));
    println!("| {name} | {each} | {theirs_each} | {:.2} |", theirs / ours);
}

#[cfg(feature = "jsonschema")]
pub fn beside_jsonschema(_: &str) {
    fn row<T: LlmContract + DeserializeOwned>(name: &str, replies: Vec<String>) {
        let schema = T::schema(Dialect::Standard).unwrap();
        let validator = jsonschema::validator_for(schema.as_value()).unwrap();
        let theirs = |reply: &String| {
            let value = reply.parse().unwrap();
            assert!(validator.is_valid(&value));
            black_box(serde_json::from_value::<T>(value).unwrap());
        };
        let times =
            race([&mut || read_all::<T>(&replies), &mut || replies.iter().for_each(theirs)]);
        print(name, replies.len(), times);
    }
    heading(&["Replies", "llm-contract", "`jsonschema` + `from_value`", "Times as fast"]);
    each_contract!(row);
}

pub fn beside_pydantic(_: &str) {
    fn row<T: LlmContract>(name: &str, replies: Vec<String>) {
        let [ours] = race([&mut || read_all::<T>(&replies)]);
        match pydantic(name, &replies) {
            Some(theirs) => print(name, replies.len(), [ours, theirs]),
            None => println!("| {name} | | not run: `python3` has no Pydantic | |"),
        }
    }
    heading(&["Replies", "llm-contract", "Pydantic", "Times as fast"]);
    each_contract!(row);
}

/// The seconds of Pydantic's fastest turn.
fn pydantic(model: &str, replies: &[String]) -> Option<f64> {
    let mut python = Command::new("python3");
    python.args(["-c", include_str!("models.py"), model]);
    let mut python = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().ok()?;
    python.stdin.take()?.write_all(replies.join("\n").as_bytes()).ok()?;
    String::from_utf8(python.wait_with_output().ok()?.stdout).ok()?.trim().parse().ok()
}

pub fn through_serde(_: &str) {
    fn row<T: LlmContract + DeserializeOwned + garde::Validate<Context = ()>>(
        name: &str,
        replies: Vec<String>,
    ) {
        let ours = |reply: &String| _ = black_box(serde_json::from_str::<Valid<T>>(reply).unwrap());
        let theirs = |reply: &String| {
            black_box(serde_json::from_str::<T>(reply).unwrap()).validate().unwrap()
        };
        let times =
            race([&mut || replies.iter().for_each(ours), &mut || replies.iter().for_each(theirs)]);
        print(name, replies.len(), times);
    }
    heading(&["Replies", "`Valid<T>` through serde_json", "serde_json + garde", "Times as fast"]);
    each_contract!(row);
}

pub fn schemas(_: &str) {
    fn row<T: LlmContract + schemars::JsonSchema>(name: &str, _: Vec<String>) {
        let ratio = |&dialect| {
            let [ours, theirs] = race([
                &mut || (0..100).for_each(|_| _ = black_box(T::schema(dialect).unwrap())),
                &mut || (0..100).for_each(|_| _ = black_box(schemars::schema_for!(T))),
            ]);
            format!(" {:.2} |", ours / theirs)
        };
        println!("| {name} |{}", String::from_iter(Dialect::ALL.iter().map(ratio)));
    }
    let dialects = Dialect::ALL.iter().map(|dialect| dialect.as_str());
    heading(&Vec::from_iter(["Times as long as `schema_for!`"].into_iter().chain(dialects)));
    each_contract!(row);
}
