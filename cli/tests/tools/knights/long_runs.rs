//! Checkpoints and shards of `knights count`.

use std::fs;
use std::path::Path;

use crate::tool::{Output, command, finish};

fn run_in(folder: &Path, line: &str) -> Output {
    finish(command(line).current_dir(folder), b"")
}

#[test]
fn checkpoints_of_format_version_1_resume_to_the_exact_count() {
    for (saved, board, count) in [
        (include_str!("v1/open.checkpoint"), "5 6", 37_568),
        (include_str!("v1/closed.checkpoint"), "6 --closed", 9862),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("saved"), saved).unwrap();
        let line = format!("knights count {board} --checkpoint saved --json");
        let before = run_in(folder.path(), &format!("{line} --max-steps 0")).json();
        assert!((1..count).contains(&before["at_least"].as_u64().unwrap()));
        assert_eq!(run_in(folder.path(), &line).json()["count"], count);
    }
}

#[test]
fn a_checkpoint_is_refused_if_any_parameter_differs() {
    let folder = tempfile::tempdir().unwrap();
    let saved = include_str!("v1/open.checkpoint");
    fs::write(folder.path().join("saved"), saved).unwrap();
    for board in [
        "6 5",
        "5 6 --closed",
        "5 6 --start 0,0",
        "5 6 --end 0,0",
        "5 6 --hole 0,0",
    ] {
        let line = format!("knights count {board} --checkpoint saved");
        run_in(folder.path(), &line).assert_refused("knights 5x6 open");
        assert_eq!(
            fs::read_to_string(folder.path().join("saved")).unwrap(),
            saved
        );
    }
}

#[test]
fn shards_merge_to_the_whole_count() {
    for (board, count) in [
        ("5", 1728),
        ("6 --closed", 9862),
        ("5 --start 0,1", 0),
        ("1", 1),
    ] {
        let folder = tempfile::tempdir().unwrap();
        for shard in 0..3 {
            let output = run_in(
                folder.path(),
                &format!("knights count {board} --shard {shard}/3 --json"),
            );
            fs::write(folder.path().join(shard.to_string()), output.stdout).unwrap();
        }
        assert_eq!(
            run_in(folder.path(), "knights merge 2 0 1 --json").json()["count"],
            count
        );
        run_in(folder.path(), "knights merge 0 2").assert_refused("1/3");
    }
}
