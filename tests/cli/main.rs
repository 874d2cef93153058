//! The example command line, run as a user runs it, in a copy of its sample data.

mod check;
mod pages;
mod report;
mod verbs;

#[cfg(feature = "client")]
#[path = "../client/mock.rs"]
#[expect(dead_code, reason = "only a server that behaves is needed here")]
mod mock;

use serde_json::Value;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::{fs, path::Path};
use tempfile::TempDir;

/// Built with the flags that CI tests with, so that there it is built already.
static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let build =
        "build --workspace --all-features --example cli --message-format json-render-diagnostics";
    let built =
        Command::new(env!("CARGO")).args(build.split(' ')).stderr(Stdio::inherit()).output();
    let messages = String::from_utf8(built.unwrap().stdout).unwrap();
    let executable =
        |line| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
    messages.lines().rev().find_map(executable).expect("the example builds")
});

struct Folder(TempDir);

struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Folder(TempDir::new().unwrap());
        for file in
            fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/data")).unwrap()
        {
            let file = file.unwrap();
            fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    fn run(&self, call: &str) -> Ran {
        self.pipe("", call)
    }

    fn pipe(&self, input: impl AsRef<[u8]>, call: &str) -> Ran {
        self.write("stdin", input);
        let mut command = Command::new(&*PROGRAM);
        command.args(call.split_whitespace()).current_dir(&self.0).env("NO_COLOR", "1");
        let output = command.stdin(fs::File::open(self.path("stdin")).unwrap()).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, err }
    }
}

impl Ran {
    /// It ended so, and said this on one stream or the other.
    #[track_caller]
    fn says(&self, status: i32, part: &str) -> &Self {
        let said = format!("{}{}", self.out, self.err);
        assert!(self.status == status && said.contains(part), "status {}:\n{said}", self.status);
        self
    }

    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
