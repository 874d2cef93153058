//! The method that every section shares.

use std::time::{Duration, Instant};

/// The seconds that each contender's fastest turn took.
///
/// They take turns, so that all meet the same machine. Noise only ever adds time, so the fastest
/// turn is the truest.
pub fn race<const N: usize>(mut contenders: [&mut dyn FnMut(); N]) -> [f64; N] {
    let started = Instant::now();
    let mut fastest = [f64::INFINITY; N];
    let mut rounds = 0;
    while rounds < 5 || started.elapsed() < Duration::from_millis(600) {
        for (contender, fastest) in contenders.iter_mut().zip(&mut fastest) {
            let turn = Instant::now();
            contender();
            *fastest = fastest.min(turn.elapsed().as_secs_f64());
        }
        rounds += 1;
    }
    fastest
}

/// Starts a Markdown table.
pub fn heading(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

/// A time, to three figures or so, in the unit that suits it.
pub fn time(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.0} ns", seconds * 1e9),
        ..1e-3 => format!("{:.2} µs", seconds * 1e6),
        _ => format!("{:.2} ms", seconds * 1e3),
    }
}
