//! `assert_locked`, run in a child process so that each run has its own environment.

use llm_contract::{LlmContract, assert_locked};
use std::path::Path;
use std::process::Command;
use std::{env, fs, thread};

#[derive(LlmContract)]
#[contract(name = "Size")]
enum First {
    Small,
}

#[derive(LlmContract)]
#[contract(name = "Size")]
enum Wider {
    Small,
    Large,
}

#[derive(LlmContract)]
#[contract(name = "Size", version = 2)]
enum Second {
    Large,
}

const TEST: &str = "one_line::a_contract_is_held_to_its_lock";

fn child(contract: &str, path: &str) {
    match contract {
        "first" => assert_locked::<First>(path),
        "wider" => assert_locked::<Wider>(path),
        "second" => assert_locked::<Second>(path),
        "order" => assert_locked::<crate::file::Order>(path),
        _ => assert_locked::<crate::file::Status>(path),
    }
}

/// What the test said, if it failed.
fn run(contract: &str, path: &Path, mode: &str) -> Option<String> {
    let output = Command::new(env::current_exe().unwrap())
        .args(["--exact", TEST])
        .envs([("CHILD_CONTRACT", contract), ("LLM_CONTRACT_LOCK", mode)])
        .env("CHILD_PATH", path)
        .output()
        .unwrap();
    let said = [output.stdout, output.stderr].concat();
    (!output.status.success()).then(|| String::from_utf8(said).unwrap())
}

#[test]
fn a_contract_is_held_to_its_lock() {
    if let (Ok(contract), Ok(path)) = (env::var("CHILD_CONTRACT"), env::var("CHILD_PATH")) {
        return child(&contract, &path);
    }
    let folder =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("lock-{}", std::process::id()));
    let path = &folder.join("contracts.lock");
    let fails = |contract, mode, words: &str| {
        let said = run(contract, path, mode).expect("the test passed");
        assert!(said.contains(words), "{said}");
    };
    let passes = |contract, mode| assert_eq!(run(contract, path, mode), None);

    fails("first", "", "no such file. To write it, run this test with LLM_CONTRACT_LOCK=update");
    fails("first", "1", "must be `update` or `force`");
    thread::scope(|scope| {
        for contract in ["first", "order", "status"] {
            scope.spawn(move || passes(contract, "update"));
        }
    });
    ["first", "order", "status"].into_iter().for_each(|contract| passes(contract, ""));

    fails("wider", "", r#"Size: has a new value "Large" (breaks consumers)"#);
    fails("wider", "update", "Size has a breaking change and kept its version");
    passes("first", "");
    passes("wider", "force");
    fails("second", "", "Size: version 1 is now 2");
    passes("second", "update");
    ["second", "order"].into_iter().for_each(|contract| passes(contract, ""));

    fs::write(path, "[package]").unwrap();
    fails("first", "force", "not a lock file");
    assert_eq!(fs::read_to_string(path).unwrap(), "[package]");
    fs::remove_dir_all(folder).unwrap();
}
