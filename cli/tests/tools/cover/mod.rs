//! The tool, run as a user would.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde_json::json;

use crate::tool::{Output, command, finish, run, run_with_input};

const COLORS: &str = "a b | s\na s:red\nb s:red\nb s:green\nb\n";

/// Langford pairs of 8, of which there are 300 with their mirror images (OEIS A014552).
fn langford() -> String {
    let items = (1..=8).map(|number| format!("n{number} "));
    let mut text = String::from_iter(items.chain((0..16).map(|place| format!("{place} "))));
    for number in 1..=8 {
        for place in 0..15 - number {
            text += &format!("\nn{number} {place} {}", place + number + 1);
        }
    }
    text
}

fn run_in(folder: &Path, line: &str, input: &str) -> Output {
    finish(command(line).current_dir(folder), input.as_bytes())
}

#[test]
fn with_no_arguments_it_draws_twelve_pieces_of_five_squares() {
    let (output, mut squares) = (run("cover"), BTreeMap::new());
    for letter in output.stdout.chars().filter(char::is_ascii_uppercase) {
        *squares.entry(letter).or_insert(0) += 1;
    }
    let expected = "FILNPTUVWXYZ".chars().map(|letter| (letter, 5));
    assert_eq!(squares, expected.collect());
    assert_eq!((output.code, output.stdout.lines().count()), (0, 13));
}

#[test]
#[ignore = "slow"]
fn the_built_in_board_has_its_known_count() {
    assert_eq!(run("cover count --json").json()["count"], 4 * 2339);
}

#[test]
fn solve_list_and_count_report_options_by_their_numbers() {
    let run = |line: &str| run_with_input(line, COLORS);
    assert_eq!(run("cover solve -").stdout, "0: a s:red\n1: b s:red\n");
    assert_eq!(
        run("cover solve - --json").json()["solution"],
        json!([0, 1])
    );
    let listed = run("cover list - --json").json_lines();
    let listed = Vec::from_iter(listed.iter().map(|line| line["solution"].clone()));
    assert_eq!(listed, [json!([0, 1]), json!([0, 3])]);
    assert_eq!(run("cover list - --json --limit 1").json_lines().len(), 1);
    assert_eq!(run("cover count - --kernel portable").stdout, "2\n");
    assert_eq!(run("cover count - --json --limit 3").json()["count"], 2);
    assert_eq!(run("cover count - --json --limit 1").json()["at_least"], 1);
}

#[test]
fn the_exit_code_tells_none_from_stopped_and_from_bad_input() {
    let code = |line, input| run_with_input(line, input).code;
    assert_eq!(code("cover solve -", "a b\na"), 1);
    assert_eq!(code("cover list -", "a b\na"), 1);
    assert_eq!(code("cover count -", "a b\na"), 0);
    assert_eq!(code("cover solve - --max-steps 1", COLORS), 3);
    run_with_input("cover count -", "a b\n\nc").assert_refused("standard input:3: option 0 has");
    run("cover solve missing.dlx").assert_refused("missing.dlx");
    run("cover --memory-limit 1K").assert_refused("only 1024 may be used");
}

#[test]
fn the_commands_of_the_slurm_script_merge_to_the_whole_count() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line, &langford());
    for shard in 0..3 {
        let line = format!("cover count - --shard {shard}/3 --checkpoint {shard} --threads 2");
        assert_eq!(run(&format!("{line} --max-steps 50")).code, 3);
        assert_eq!(run(&line).code, 0);
    }
    assert_eq!(run("cover merge 2 0 1").stdout, "300\n");
    run("cover merge 0 2").assert_refused("1/3");
}

#[test]
fn a_checkpoint_of_format_version_1_resumes_its_own_problem_only() {
    for flags in ["", "--kernel portable"] {
        let folder = tempfile::tempdir().unwrap();
        let saved = include_str!("v1/langford-8.checkpoint");
        fs::write(folder.path().join("saved"), saved).unwrap();
        let line = format!("cover count - --checkpoint saved --json {flags}");
        let run = |more: &str, input: &str| run_in(folder.path(), &(line.clone() + more), input);
        run("", &(langford() + "\nn1 0 2")).assert_refused("cover problem=");
        let before = run(" --max-steps 0", &langford()).json();
        assert!((1..300).contains(&before["at_least"].as_u64().unwrap()));
        let after = run("", &format!("| A comment\n{}", langford())).json();
        assert_eq!([&after["count"], &after["steps"]], [300, 3162]);
    }
}
