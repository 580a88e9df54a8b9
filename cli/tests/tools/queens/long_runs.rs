//! Checkpoints, signals and shards, through the `queens` tool.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use backtrail::Random;

use crate::tool::{Output, command, finish, path};

fn run_in(folder: &Path, line: &str) -> Output {
    finish(command(line).current_dir(folder), b"")
}

/// Starts `line`, and waits until it has saved to the file `saved` in `folder` something new.
fn start_saving(folder: &Path, line: &str) -> Child {
    let read = || fs::read(folder.join("saved")).ok();
    let before = read();
    let mut child = command(line)
        .current_dir(folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while read() == before {
        assert_eq!(child.try_wait().unwrap(), None, "it ended without saving");
        std::thread::sleep(Duration::from_micros(200));
    }
    child
}

#[test]
fn the_same_command_resumes_and_then_repeats_the_result() {
    for (line, count) in [
        ("11 --strategy dfs --max-steps 60000", 2680),
        ("12 --unique --max-steps 100", 1787),
        ("10 --block 0,0 --max-steps 9000", 660),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let again = |threads| {
            run_in(
                folder.path(),
                &format!("queens count {line} --checkpoint saved --json --threads {threads}"),
            )
        };
        let stops = (1..10)
            .take_while(|&threads| again(threads).code == 3)
            .count();
        assert!(stops > 0, "{line}");
        assert_eq!(again(1).json()["count"], count, "{line}");
    }
}

#[test]
fn ctrl_c_and_sigterm_save() {
    for (signal, strategy) in [("-INT", "dfs"), ("-TERM", "dfs"), ("-TERM", "auto")] {
        let folder = tempfile::tempdir().unwrap();
        let line = format!(
            "queens count 20 --strategy {strategy} --checkpoint saved --checkpoint-every 1000 --json"
        );
        let child = start_saving(folder.path(), &line);
        std::thread::sleep(Duration::from_millis(50));
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        let output = child.wait_with_output().unwrap();
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(
            (output.status.code(), result["reason"].as_str()),
            (Some(3), Some("cancelled"))
        );
        let saved = fs::read_to_string(folder.path().join("saved")).unwrap();
        assert!(
            saved.contains(&format!("\nsteps {}\n", result["steps"])),
            "{saved}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn fifty_kills_leave_the_count_exact() {
    for (line, count) in [("16 --strategy dfs", 14_772_512u64), ("19", 4_968_057_848)] {
        let (folder, mut random) = (tempfile::tempdir().unwrap(), Random::new(1));
        let line = format!("queens count {line} --checkpoint saved --json");
        for _ in 0..50 {
            let threads = 1 + random.below(3);
            let mut child = start_saving(
                folder.path(),
                &format!("{line} --checkpoint-every 0.001 --threads {threads}"),
            );
            std::thread::sleep(Duration::from_micros(random.below(20_000).into()));
            child.kill().unwrap();
            assert_eq!(
                child.wait().unwrap().code(),
                None,
                "it finished before the kill"
            );
        }
        assert_eq!(run_in(folder.path(), &line).json()["count"], count);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_foreign_checkpoint_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let count = |line: &str| {
        run_in(
            folder.path(),
            &format!("queens count {line} --checkpoint saved"),
        )
    };
    assert_eq!(
        count("12 --strategy dfs --block 11,5 --max-steps 99").code,
        3
    );
    let before = fs::read(folder.path().join("saved")).unwrap();
    count("13 --strategy dfs --block 11,5").assert_refused("for the problem \"queens n=12 dfs");
    count("12 --strategy dfs --block 11,6").assert_refused("for the problem");
    count("12").assert_refused("for the problem");
    count("12 --strategy dfs --block 11,5 --shard 0/2").assert_refused("for the shard");
    assert_eq!(fs::read(folder.path().join("saved")).unwrap(), before);
    run_in(folder.path(), "queens count 22 --checkpoint nowhere/saved")
        .assert_refused("nowhere/saved: cannot save");
}

#[test]
fn a_save_with_no_room_is_reported_and_the_checkpoint_survives() {
    let folder = tempfile::tempdir().unwrap();
    let line = "count 11 --strategy dfs --checkpoint saved";
    assert_eq!(
        run_in(folder.path(), &format!("queens {line} --max-steps 5000")).code,
        3
    );
    let mut cramped = Command::new("sh");
    cramped
        .args([
            "-c",
            &format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {line}"),
        ])
        .arg(path("queens"));
    finish(cramped.current_dir(folder.path()), b"")
        .assert_refused("saved: cannot save the checkpoint");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(
        run_in(folder.path(), &format!("queens {line}")).stdout,
        "2680\n"
    );
}

fn write_shard(folder: &Path, name: &str, line: &str) {
    fs::write(
        folder.join(name),
        run_in(folder, &format!("queens count {line} --json")).stdout,
    )
    .unwrap();
}

#[test]
fn shards_merge_from_results_or_checkpoints() {
    for (line, count) in [
        ("12", 14_200),
        ("12 --unique", 1787),
        ("10 --strategy dfs", 724),
        ("10 --block 0,0", 660),
        ("1", 1),
    ] {
        let folder = tempfile::tempdir().unwrap();
        for index in 0..3 {
            write_shard(
                folder.path(),
                &format!("{index}.json"),
                &format!("{line} --shard {index}/3 --checkpoint {index}.saved"),
            );
        }
        assert_eq!(
            run_in(folder.path(), "queens merge 2.json 0.saved 1.json --json").json()["count"],
            count,
            "{line}"
        );
    }
}

#[test]
fn merge_names_the_shard_at_fault() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    write_shard(folder, "a", "12 --shard 0/2");
    write_shard(folder, "unfinished", "12 --shard 1/2 --max-steps 3");
    write_shard(folder, "foreign", "11 --shard 1/2");
    write_shard(folder, "whole", "12");
    fs::write(
        folder.join("altered"),
        fs::read_to_string(folder.join("a"))
            .unwrap()
            .replace("\"count\":", "\"count\":1"),
    )
    .unwrap();
    fs::write(folder.join("empty"), "").unwrap();
    let cases = [
        ("", "shard 1/2 is missing"),
        ("a", "a: shard 0/2 is repeated"),
        ("unfinished", "unfinished: shard 1/2 is unfinished"),
        ("foreign", "foreign: shard 1/2 does not belong with a"),
        ("whole", "whole: not the output of `count --shard"),
        ("altered", "altered: the result was altered"),
        ("empty", "empty: the file is empty"),
    ];
    for (other, message) in cases {
        run_in(folder, &format!("queens merge a {other}")).assert_refused(message);
    }
}

/// The files were written by version 0.1.0, and must open in every later one. Never rewrite them.
#[test]
fn version_1_files_of_the_example_keep_opening() {
    let (stored, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/checkpoints/v1"),
        tempfile::tempdir().unwrap(),
    );
    assert_eq!(
        run_in(&stored, "queens merge queens-12-unique-shards.jsonl").stdout,
        "1787\n"
    );
    fs::copy(
        stored.join("queens-10-blocked.checkpoint"),
        folder.path().join("saved"),
    )
    .unwrap();
    assert_eq!(
        run_in(
            folder.path(),
            "queens count 10 --block 0,0 --checkpoint saved"
        )
        .stdout,
        "660\n"
    );
}

#[test]
fn a_second_process_is_refused_and_a_killed_one_leaves_no_lock() {
    let folder = tempfile::tempdir().unwrap();
    let line = "queens count 20 --strategy dfs --checkpoint saved --threads 1";
    let mut owner = start_saving(folder.path(), line);
    let second = run_in(folder.path(), line);
    owner.kill().unwrap();
    owner.wait().unwrap();
    assert_eq!(second.code, 2);
    assert!(second.stderr.contains("saved: another run is using"));
    assert_eq!(
        run_in(folder.path(), &format!("{line} --max-steps 9")).code,
        3
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_cut_of_a_vast_board_heeds_the_timeout() {
    let line = "queens count 200 --strategy fewest-first --shard 0/1000 --timeout 0.1 --json";
    let output = finish(&mut command(line), b"");
    assert_eq!(
        (output.code, &output.json()["reason"]),
        (3, &"timeout".into())
    );
}

#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn a_count_needs_no_thread_but_its_own() {
    // No system has room for a stack of this size, so no thread can start.
    let count = |flags: &str| {
        let mut command = command(&format!("queens count 10 {flags}"));
        finish(command.env("RUST_MIN_STACK", (1u64 << 60).to_string()), b"")
    };
    for flags in ["", "--strategy dfs", "--unique --strategy fewest-first"] {
        let output = count(flags);
        assert!(
            ["724", "92"].contains(&output.stdout.trim()),
            "{}",
            output.stderr
        );
    }
    let refused = count("--threads 2");
    assert_eq!(refused.code, 2);
    assert!(refused.stderr.contains("that the system can start"));
}
