//! Running an example as a user would.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Mutex;

use serde_json::Value;

/// Builds an example, as `cargo test --test` does not, with the test's own profile and features.
pub fn path(name: &str) -> PathBuf {
    static BUILT: Mutex<BTreeMap<String, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut built = BUILT.lock().unwrap();
    built
        .entry(name.into())
        .or_insert_with(|| build(name))
        .clone()
}

fn build(name: &str) -> PathBuf {
    let profile = if cfg!(debug_assertions) {
        "test"
    } else {
        "release"
    };
    let features = [
        ("serde", cfg!(feature = "serde")),
        ("proptest", cfg!(feature = "proptest")),
    ];
    let enabled = features.into_iter().filter(|(_, on)| *on);
    let mut cargo = Command::new(env!("CARGO"));
    // Cargo sets these for the test. Build scripts watch some, and would run again.
    for (variable, _) in std::env::vars_os() {
        let text = variable.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(variable);
        }
    }
    let output = cargo
        .args([
            "build",
            "--message-format=json",
            "--profile",
            profile,
            "--example",
            name,
        ])
        .args(enabled.flat_map(|(feature, _)| ["--features", feature]))
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let executables =
        messages.filter_map(|message| Some(message.ok()?["executable"].as_str()?.into()));
    executables.last().unwrap()
}

/// The example named by the first word of `line`, with the other words as its arguments.
pub fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(path(words.next().unwrap()));
    command.args(words);
    command
}

#[derive(Debug)]
pub struct Output {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn json_lines(&self) -> Vec<Value> {
        let lines = self.stdout.lines();
        lines
            .map(|line| serde_json::from_str(line).expect(line))
            .collect()
    }

    /// The only line of output.
    #[track_caller]
    pub fn json(&self) -> Value {
        let mut lines = self.json_lines();
        assert_eq!(lines.len(), 1, "{self:?}");
        lines.remove(0)
    }

    /// Asserts exit code 2, with `message` on standard error and no result.
    #[track_caller]
    pub fn assert_refused(&self, message: &str) {
        let refused = self.code == 2 && self.stderr.contains(message) && self.stdout.is_empty();
        assert!(refused, "expected {message:?}: {self:?}");
    }
}

pub fn run(line: &str) -> Output {
    run_with_input(line, "")
}

pub fn run_with_input(line: &str, input: impl AsRef<[u8]>) -> Output {
    finish(&mut command(line), input.as_ref())
}

pub fn finish(command: &mut Command, input: &[u8]) -> Output {
    let command = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A program that refuses its arguments never reads its input.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    Output {
        code: output.status.code().expect("ended by a signal"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}
