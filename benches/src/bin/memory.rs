//! Peak memory while reading. A program of its own, since counting slows the allocator down.

#![allow(dead_code, reason = "it takes a part of the other benchmarks' contracts")]

#[path = "../read/contracts.rs"]
mod contracts;
#[path = "../hostile.rs"]
mod hostile;
#[path = "../read/text.rs"]
mod text;

use allocation_counter::measure;
use contracts::{Annotations, Article, Order, Ticket};
use fastrand::Rng;
use llm_contract::LlmContract;
use serde::de::DeserializeOwned;
use serde_json::Value;

fn row<T: LlmContract + DeserializeOwned>(name: &str, reply: fn(&mut Rng) -> Value) {
    let replies = Vec::from_iter((0..50).map(|seed| reply(&mut Rng::with_seed(seed)).to_string()));
    let peak = |read: fn(&str) -> bool| {
        let peaks = replies.iter().map(|reply| measure(|| assert!(read(reply))).bytes_max);
        peaks.sum::<u64>() / replies.len() as u64
    };
    let ours = peak(|reply| T::from_reply(reply).is_ok());
    let serde = peak(|reply| serde_json::from_str::<T>(reply).is_ok());
    println!("| {name} | {ours} | {serde} | {:.2} |", ours as f64 / serde as f64);
}

fn main() {
    println!("| Peak bytes | llm-contract | serde_json | Ratio |\n|---|---|---|---|");
    row::<Ticket>("Ticket", contracts::ticket);
    row::<Order>("Order", |rng| contracts::order(rng, 16..26));
    row::<Annotations>("Annotations", contracts::annotations);
    row::<Article>("Article", contracts::article);
    row::<Order>("Large order", |rng| contracts::order(rng, 1750..1850));
    let cases = hostile::cases();
    let peaks = cases.iter().map(|case| (measure(|| _ = (case.check)()).bytes_max, case.name));
    let (most, name) = peaks.max().unwrap();
    println!("| The worst hostile reply: {name} | {most} | | |");
}
