//! The command line's `check` on a gigabyte, beside a bare loop over the same replies in memory:
//! `cargo run --release -p benches --features cli --bin check`. It needs Linux, and `taskset`.

#[path = "../../../examples/contracts/ticket.rs"]
mod ticket;

use fastrand::Rng;
use llm_contract::{Cli, LlmContract};
use serde_json::json;
use std::error::Error;
use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};
use ticket::Ticket;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The file is this many copies of one batch of replies.
const COPIES: usize = 100;
const BATCH_BYTES: usize = 10_000_000;

/// Each contender is this program again, so that its time and memory are its own.
fn main() -> Result {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [] => return compare(),
        [role, faulty] if role == "library" => {
            let batch = batch(faulty.parse()?);
            let replies: Vec<_> = batch.lines().collect();
            let before = cpu_seconds()?;
            for _ in 0..COPIES {
                replies.iter().for_each(|reply| _ = black_box(Ticket::from_reply(reply)));
            }
            eprintln!("{} 0", cpu_seconds()? - before);
        }
        _ => {
            Cli::new().contract::<Ticket>().run();
            eprintln!("{} {}", cpu_seconds()?, peak_megabytes()?);
        }
    }
    Ok(())
}

fn compare() -> Result {
    let path = env::temp_dir().join(format!("llm-contract-{}.jsonl", std::process::id()));
    let name = path.to_string_lossy();
    println!("| faulty | call | cores | CPU time | over the library | wall time | peak memory |");
    println!("|{}", "---|".repeat(7));
    for faulty in [0, 5] {
        let (mut file, batch) = (fs::File::create(&path)?, batch(faulty));
        (0..COPIES).try_for_each(|_| file.write_all(batch.as_bytes()))?;
        let [library, ..] = measure(true, &["library", &faulty.to_string()])?;
        println!("| {faulty}% | `from_reply` | 1 | {library:.2} s | | | |");
        for (is_pinned, flags) in [(true, &[][..]), (false, &[]), (true, &["--json"])] {
            let [cpu, memory, wall] =
                measure(is_pinned, &[&["check", "Ticket", &name], flags].concat())?;
            let (call, cores) =
                ([&["check"], flags].concat().join(" "), if is_pinned { "1" } else { "all" });
            let ratio = cpu / library;
            println!(
                "| {faulty}% | `{call}` | {cores} | {cpu:.2} s | {ratio:.2} | {wall:.2} s | {memory:.0} MB |"
            );
        }
    }
    Ok(fs::remove_file(path)?)
}

/// CPU seconds, megabytes and wall seconds.
fn measure(is_pinned: bool, arguments: &[&str]) -> Result<[f64; 3]> {
    let mut command = Command::new(if is_pinned { "taskset" } else { "env" });
    command.args(if is_pinned { &["--cpu-list", "0"][..] } else { &[] });
    let started = Instant::now();
    let output = command.arg(env::current_exe()?).args(arguments).stdout(Stdio::null()).output()?;
    let said = String::from_utf8(output.stderr)?;
    let figures = said
        .trim()
        .split_once(' ')
        .and_then(|(cpu, memory)| cpu.parse().ok().zip(memory.parse().ok()));
    let (cpu, memory) = figures.ok_or(said)?;
    Ok([cpu, memory, started.elapsed().as_secs_f64()])
}

/// Short replies, on which the command's cost for each line weighs most.
fn batch(faulty_percent: u8) -> String {
    let (mut rng, mut lines) = (Rng::with_seed(1), String::new());
    let words = |rng: &mut Rng, count: usize| -> Vec<String> {
        (0..count).map(|_| (0..rng.usize(2..9)).map(|_| rng.lowercase()).collect()).collect()
    };
    while lines.len() < BATCH_BYTES {
        let (summary, tags) = (rng.usize(4..20), rng.usize(0..4));
        let reply = json!({
            "category": rng.choice(["billing", "bug", "how_to", "abuse"]),
            "priority": if rng.u8(0..100) < faulty_percent { 9 } else { rng.u8(1..=5) },
            "needs_human": rng.bool(),
            "summary": words(&mut rng, summary).join(" "),
            "tags": words(&mut rng, tags),
            "assignee": rng.bool().then_some("payments"),
        });
        lines += &format!("{reply}\n");
    }
    lines
}

/// In user and kernel mode, of all threads.
fn cpu_seconds() -> Result<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let ticks = stat.split(' ').skip(13).take(2).map(str::parse::<f64>);
    Ok(ticks.sum::<std::result::Result<f64, _>>()? / 100.0)
}

fn peak_megabytes() -> Result<f64> {
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
    Ok(peak.trim().trim_end_matches(" kB").parse::<f64>()? / 1000.0)
}
