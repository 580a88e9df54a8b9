//! The command line of the tool.

use std::collections::BTreeSet;
use std::io::Read;
use std::process::Stdio;

use serde_json::Value;

use super::oracle::{Square, assert_tour, board, with_holes};
use crate::tool::{command, run};

fn solution(result: &Value) -> Vec<Square> {
    assert_eq!(result["outcome"], "found");
    serde_json::from_value(result["solution"].clone()).unwrap()
}

#[test]
fn no_arguments_draw_a_tour_of_the_chessboard() {
    let output = run("knights");
    let (grid, names) = output.stdout.split_once("\n\n").unwrap();
    let numbers = grid
        .split_whitespace()
        .map(|number| number.parse().unwrap());
    assert_eq!(BTreeSet::from_iter(numbers), BTreeSet::from_iter(1..=64));
    assert_eq!(
        (output.code, grid.lines().count(), names.split(' ').count()),
        (0, 8, 64)
    );
}

#[test]
fn tour_answers_what_its_flags_ask() {
    let mut holed = with_holes(board(8, 8, Some((3, 3)), false), [(0, 0), (0, 7)]);
    holed.end_at((7, 0)).unwrap();
    for (flags, knights) in [
        ("8 --start b1 --closed", board(8, 8, Some((7, 1)), true)),
        ("74 23 --start 5,6", board(74, 23, Some((5, 6)), false)),
        ("8 --start 3,3 --end A1 --hole 0,0 --hole h8", holed),
        (
            "8 --strategy warnsdorff --closed --threads 2",
            board(8, 8, None, true),
        ),
    ] {
        assert_tour(
            &knights,
            solution(&run(&format!("knights tour {flags} --json")).json()),
        );
    }
    let by_rule = solution(&run("knights tour 5 --strategy warnsdorff --json").json());
    assert_eq!(by_rule[..4], [(0, 0), (2, 1), (4, 0), (3, 2)]);
}

#[test]
fn a_board_too_wide_to_draw_is_a_square_on_each_line() {
    let output = run("knights tour 5 60");
    let pairs = output
        .stdout
        .lines()
        .map(|line| line.split_once(',').unwrap());
    let squares = pairs.map(|(row, column)| (row.parse().unwrap(), column.parse().unwrap()));
    assert_tour(&board(5, 60, None, false), squares);
}

#[test]
fn summary_leaves_the_tour_out() {
    let result = run("knights tour 1000 --summary --json").json();
    assert_eq!(
        (&result["outcome"], result.get("solution")),
        (&"found".into(), None)
    );
}

#[test]
fn none_has_exit_code_1_and_a_reason() {
    for subcommand in ["tour", "tour --strategy warnsdorff", "list"] {
        let output = run(&format!("knights {subcommand} 7 --start 0,1 --json"));
        let result = output.json();
        assert_eq!((output.code, &result["outcome"]), (1, &"none".into()));
        assert!(
            result["reason"]
                .as_str()
                .unwrap()
                .contains("corners' color")
        );
    }
}

#[test]
fn a_budget_that_runs_out_has_exit_code_3() {
    for (line, reason) in [
        ("tour 30 --strategy warnsdorff --max-steps 100", "steps"),
        ("tour 30 --end 0,1 --max-steps 100", "steps"),
        ("tour 30000 --timeout 0.01", "timeout"),
        ("list 30 --max-steps 100 --threads 2", "steps"),
        ("count 8 --timeout 0.01", "timeout"),
    ] {
        let output = run(&format!("knights {line} --json"));
        assert_eq!(
            (output.code, &output.json()["reason"]),
            (3, &reason.into()),
            "{line}"
        );
    }
}

#[test]
fn bad_input_has_exit_code_2_and_names_the_cause() {
    for (line, cause) in [
        ("tour 0 5", "each side must be at least 1"),
        ("tour 40000", "up to 1000000000 squares"),
        ("count 3000", "up to 4000000 squares"),
        ("tour 8 --start 8,0", "square 8,0 is off the 8×8 board"),
        ("tour 8 --end a9", "--end: \"a9\" names no square"),
        ("list 8 --hole 3", "--hole \"3\": expected row,column"),
        ("count 5 --threads 0", "number of threads"),
    ] {
        run(&format!("knights {line}")).assert_refused(cause);
    }
}

#[test]
fn count_is_of_directed_tours_or_undirected_cycles() {
    for (flags, count) in [
        ("5", 1728),
        ("5 --start 0,0 --threads 1", 304),
        ("5 --start 0,1", 0),
        ("5 6 --closed", 8),
        ("5 6 --closed --start 2,2", 8),
        ("3 --hole 1,1", 16),
    ] {
        let output = run(&format!("knights count {flags} --json"));
        assert_eq!(
            (output.code, &output.json()["count"]),
            (0, &count.into()),
            "{flags}"
        );
    }
}

#[test]
fn list_prints_each_tour_once_up_to_its_limit() {
    for threads in [1, 2] {
        for (flags, side, tours) in [
            ("5", 5, 1728),
            ("12 --limit 3", 12, 3),
            ("5 --limit 0", 5, 0),
        ] {
            let output = run(&format!("knights list {flags} --threads {threads} --json"));
            let listed: Vec<_> = output.json_lines().iter().map(solution).collect();
            for tour in &listed {
                assert_tour(&board(side, side, None, false), tour.iter().copied());
            }
            assert_eq!((output.code, listed.len()), (0, tours));
            assert_eq!(BTreeSet::from_iter(listed).len(), tours);
        }
    }
}

/// Starts a command, and waits for the first of its output.
fn writing(line: &str) -> std::process::Child {
    let mut command = command(line);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .as_mut()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    child
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in [
        "knights tour 1000",
        "knights list 8",
        "knights list 8 --threads 2",
    ] {
        let mut child = writing(line);
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr.len()),
            (Some(0), 0),
            "{line}"
        );
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_cuts_a_long_tour_short_and_says_so() {
    let child = writing("knights tour 1000 --json");
    let kill = format!("kill -INT {}", child.id());
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(output.stdout.len() < 1_000_000 && !output.stdout.ends_with(b"}\n"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cut short"));
}
