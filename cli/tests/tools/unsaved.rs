//! When the last save of a checkpoint fails, the result is printed before the error.

use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::flatzinc::{LENGTH, MARKS, ruler};
use crate::tool::command;

/// Runs `line`, and takes its checkpoint's folder away after the first save. Returns the exit code
/// and the output.
fn without_a_folder(line: &str, interrupts: bool) -> (i32, String) {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, model) = (
        scratch.path().join("folder"),
        scratch.path().join("ruler.fzn"),
    );
    fs::create_dir(&folder).unwrap();
    fs::write(model, ruler(MARKS)).unwrap();
    let mut command = command(&format!(
        "{line} --checkpoint folder/saved --checkpoint-every 600"
    ));
    command
        .current_dir(&scratch)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    while !folder.join("saved").exists() {
        assert!(child.try_wait().unwrap().is_none(), "{line}");
        thread::sleep(Duration::from_millis(1));
    }
    fs::rename(&folder, scratch.path().join("gone")).unwrap();
    if interrupts {
        thread::sleep(Duration::from_millis(300));
        kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    }
    let output = child.wait_with_output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(
        stderr.lines().last().unwrap().contains("cannot save"),
        "{stderr}"
    );
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
    )
}

#[test]
fn a_finished_count_or_proof_is_not_lost() {
    // The count must outlast the moment that it takes to move the folder.
    let (n, solutions) = crate::support::effort((12, "14200\n"), (15, "2279184\n"));
    let count = without_a_folder(
        &format!("queens count {n} --strategy dfs --threads 1"),
        false,
    );
    assert_eq!(count, (2, solutions.into()));
    let proof = without_a_folder("flatzinc ruler.fzn", false);
    assert_eq!(
        proof,
        (
            1,
            format!("m{} = {LENGTH};\n----------\n==========\n", MARKS - 1)
        )
    );
}

#[test]
fn a_stopped_count_is_never_called_complete() {
    let (code, result) = without_a_folder("knights count 8 --threads 1 --json", true);
    assert!(
        code == 2 && result.contains(r#""reason":"cancelled","at_least""#),
        "{result}"
    );
}
