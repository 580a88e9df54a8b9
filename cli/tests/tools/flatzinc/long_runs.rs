//! Time limits, signals and checkpoints.

#![cfg(unix)]

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;
use std::{fs, thread};

use backtrail::checkpoint::CheckpointFile;
use rustix::process::{Pid, Signal, kill_process};

use super::*;

fn start(flags: &str, model: &str) -> (Child, BufReader<ChildStdout>) {
    let mut command = crate::tool::command(&format!("flatzinc {flags} -"));
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(model.as_bytes()).unwrap();
    let stdout = BufReader::new(child.stdout.take().unwrap());
    (child, stdout)
}

/// Waits until the checkpoint has more than `steps`, and returns how many.
fn await_steps(file: &CheckpointFile, steps: u64) -> u64 {
    for _ in 0..30_000 {
        match file.load().unwrap().map(|saved| saved.stats().steps) {
            Some(saved) if saved > steps => return saved,
            _ => thread::sleep(Duration::from_millis(2)),
        }
    }
    panic!("the checkpoint stays at {steps} steps");
}

#[test]
fn a_time_limit_gives_the_best_so_far_or_else_unknown() {
    for flags in ["-t 1000", "-t 1000 -f -p 2"] {
        let (solutions, verdict) = answers(flags, &ruler(15));
        assert_eq!((solutions.len(), &*verdict), (1, ""));
    }
    let too_short = ruler(15).replace("1..225", "1..150");
    assert_eq!(solve("-t 50", &too_short).stdout, UNKNOWN);
}

#[test]
fn a_time_limit_holds_while_the_file_is_being_read() {
    let mut command = crate::tool::command("flatzinc -t 50 -");
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let _never_closed = child.stdin.take();
    assert_eq!(child.wait_with_output().unwrap().stdout, UNKNOWN.as_bytes());
}

#[test]
fn better_solutions_are_flushed_as_they_are_found() {
    let (mut child, stdout) = start("-a", &ruler(15));
    assert_eq!(stdout.lines().nth(1).unwrap().unwrap(), "----------");
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_signal_gives_the_best_so_far() {
    for signal in [Signal::INT, Signal::TERM] {
        // The checkpoint shows when the search has got past its first solution.
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ruler");
        let flags = format!("--checkpoint {} --checkpoint-every 0.01", path.display());
        let (mut child, mut stdout) = start(&flags, &ruler(15));
        await_steps(&CheckpointFile::new(&path), 1000);
        kill_process(Pid::from_child(&child), signal).unwrap();
        let mut text = String::new();
        stdout.read_to_string(&mut text).unwrap();
        assert!(child.wait().unwrap().success());
        assert!(
            matches!(split(&text), (best, "") if best.len() == 1),
            "{text}"
        );
    }
}

#[test]
fn a_proof_survives_kills_and_changes_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    let (path, model, mut steps) = (folder.path().join("ruler"), ruler(MARKS), 0);
    let flags = format!("--checkpoint {} --checkpoint-every 0.005", path.display());
    let file = CheckpointFile::new(&path);
    for threads in [1, 3, 2] {
        let (mut child, _stdout) = start(&format!("{flags} -p {threads}"), &model);
        steps = await_steps(&file, steps);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    assert!(!file.load().unwrap().unwrap().is_finished());
    let (solutions, verdict) = answers(&format!("{flags} -a --checkpoint-every 5"), &model);
    assert_eq!(
        (solutions.last(), &*verdict),
        (Some(&vec![LENGTH]), COMPLETE)
    );

    // A finished file gives its answer again, and is never used for another model.
    let finished = fs::read(&path).unwrap();
    assert_eq!(
        answers(&flags, &model),
        (vec![vec![LENGTH]], COMPLETE.into())
    );
    assert_eq!(solve(&flags, &ruler(MARKS - 1)).code, 1);
    assert_eq!(fs::read(&path).unwrap(), finished);
}

#[test]
fn a_checkpoint_serves_a_model_without_an_objective() {
    for (domain, expected) in [("1..3", "x = 1;\n----------\n"), ("1..0", UNSATISFIABLE)] {
        let folder = tempfile::tempdir().unwrap();
        let flags = format!("--checkpoint {}", folder.path().join("x").display());
        let model = format!("var {domain}: x :: output_var; solve satisfy;");
        assert_eq!(solve(&flags, &model).stdout, expected);
        assert_eq!(solve(&flags, &model).stdout, expected);
        assert!(
            solve(&format!("{flags} -a"), &model)
                .stderr
                .contains("cannot go with -a")
        );
    }
}

#[test]
fn a_proof_resumes_on_reordered_items_and_else_from_its_copy() {
    let folder = tempfile::tempdir().unwrap();
    let (path, model) = (folder.path().join("it's"), ruler(MARKS));
    let flags = format!("--checkpoint {} --checkpoint-every 0.005", path.display());
    let (mut child, _stdout) = start(&flags, &model);
    await_steps(&CheckpointFile::new(&path), 0);
    child.kill().unwrap();
    child.wait().unwrap();

    let mut lines = Vec::from_iter(model.lines());
    let rules = lines.iter().position(|line| line.starts_with("constraint"));
    let goal = lines.len() - 1;
    lines[rules.unwrap()..goal].reverse();
    lines[..rules.unwrap()].reverse();
    let flags = format!("{flags} --checkpoint-every 5");
    assert_eq!(
        answers(&flags, &lines.join("\n")),
        (vec![vec![LENGTH]], COMPLETE.into())
    );

    let refused = solve(&flags, &model.replace("0..0: m0", "0..1: m0"));
    assert_eq!((refused.code, &*refused.stdout), (1, ""));
    let mut shell = std::process::Command::new("sh");
    shell.arg("-c").arg(refused.stderr.lines().last().unwrap());
    let resumed = crate::tool::finish(&mut shell, b"").stdout;
    assert_eq!(
        split(&resumed),
        (vec![&*format!("m{} = {LENGTH};\n", MARKS - 1)], COMPLETE)
    );
}
