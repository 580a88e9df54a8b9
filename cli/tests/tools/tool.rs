//! Running a tool as a user would.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// Cargo builds every tool before the tests, into one folder.
pub fn path(name: &str) -> PathBuf {
    let file = format!("{name}{}", std::env::consts::EXE_SUFFIX);
    Path::new(env!("CARGO_BIN_EXE_queens")).with_file_name(file)
}

/// The tool named by the first word of `line`, with the other words as its arguments.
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
