//! What contracts cost at compile time. Two programs are generated and built under `target/`.

mod program;

use crate::race::heading;
use program::Side;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
const TURNS: usize = 3;

struct Project(PathBuf);

impl Project {
    fn new(side: Side) -> Self {
        let folder = Path::new(CHECKOUT).join(format!("target/build-times/{side:?}"));
        fs::create_dir_all(folder.join("src")).unwrap();
        let package = "[workspace]\n[package]\nname = \"program\"\nedition = \"2024\"\n";
        let manifest = format!("{package}[dependencies]\n{}", side.dependencies(CHECKOUT));
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::copy(Path::new(CHECKOUT).join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        Project(folder)
    }

    fn cargo(&self, arguments: &str) -> String {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments.split(' ')).current_dir(&self.0).env_remove("CARGO_TARGET_DIR");
        let output = cargo.output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// With one job, the time that passes is the CPU's.
    fn seconds(&self, source: &str, command: &str) -> f64 {
        fs::write(self.0.join("src/main.rs"), source).unwrap();
        let started = Instant::now();
        self.cargo(&format!("{command} --jobs 1"));
        started.elapsed().as_secs_f64()
    }

    /// Built with nothing in it, so that what follows times the program alone.
    fn with_dependencies_built(self, command: &str) -> Self {
        fs::write(self.0.join("src/main.rs"), "fn main() {}").unwrap();
        self.cargo(command);
        self
    }

    fn crates(&self) -> f64 {
        let tree = self.cargo("tree --edges normal,build --prefix none --no-dedupe");
        std::collections::HashSet::<_>::from_iter(tree.lines().skip(1)).len() as f64
    }

    fn megabytes(&self) -> f64 {
        let program = format!("target/release/program{}", env::consts::EXE_SUFFIX);
        fs::metadata(self.0.join(program)).unwrap().len() as f64 / 1e6
    }
}

fn fastest<const N: usize>(mut turn: impl FnMut(usize) -> [f64; N]) -> [f64; N] {
    let turns = Vec::from_iter((0..TURNS).map(&mut turn));
    std::array::from_fn(|side| turns.iter().map(|it| it[side]).fold(f64::INFINITY, f64::min))
}

pub fn hundred_contracts(filter: &str) {
    heading(&["100 contracts of 8 fields", "llm-contract", "serde, schemars, garde", "Ratio"]);
    let row = |name: &str, [ours, peers]: [f64; 2], decimals: usize| {
        println!("| {name} | {ours:.decimals$} | {peers:.decimals$} | {:.2} |", ours / peers);
    };
    let sides = [Side::Ours, Side::Peers];
    let timed = |command: &str| {
        let projects = sides.map(|side| Project::new(side).with_dependencies_built(command));
        let turn = |edit, side: usize| projects[side].seconds(&sides[side].program(edit), command);
        fastest(|edit| [turn(edit, 0), turn(edit, 1)])
    };
    if "release".contains(filter) {
        row("Release build, CPU seconds", timed("build --release"), 1);
        row("Program, MB", sides.map(|side| Project::new(side).megabytes()), 2);
        row("Crates compiled", sides.map(|side| Project::new(side).crates()), 0);
    }
    if "check".contains(filter) {
        row("`cargo check` after an edit, seconds", timed("check"), 2);
    }
}

pub fn fits(_: &str) {
    heading(&["`fits` on a tree of 200 types", "Added to `cargo check`"]);
    let project = Project::new(Side::Ours).with_dependencies_built("check");
    let lists = ["", "openai", "openai, anthropic, gemini", program::ALL_DIALECTS];
    let [none, others @ ..] = fastest(|_| {
        lists.map(|dialects| {
            _ = fs::remove_dir_all(project.0.join("target/debug/incremental"));
            project.seconds(&program::tree(dialects), "check")
        })
    });
    for (dialects, seconds) in lists[1..].iter().zip(others) {
        println!("| {dialects} | {:.2} s, to {none:.2} s |", seconds - none);
    }
}
