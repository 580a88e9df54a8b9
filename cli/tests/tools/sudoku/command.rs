//! The command line.

use std::collections::BTreeSet;

use super::{PUZZLE, SOLUTION, assert_solves, count_by_brute_force, grid, reader};
use crate::tool::{run, run_with_input};

pub const STRATEGIES: [&str; 7] = [
    "auto",
    "dfs",
    "dfs --threads 2",
    "deepening",
    "discrepancy",
    "restarts",
    "portfolio",
];

fn padded(start: &str) -> String {
    format!("{start:.<81}")
}

/// The first two rows may be swapped, at least.
fn ambiguous() -> String {
    format!("{:.>81}", &SOLUTION[18..])
}

#[test]
fn the_built_in_puzzle_is_shown_and_solved() {
    let output = run("sudoku");
    assert_eq!(output.code, 0);
    let [puzzle, solution] =
        [output.stderr, output.stdout].map(|text| reader::parse(&text).unwrap()[0].grid);
    assert_eq!(puzzle, super::generate::puzzle(0));
    assert_solves(&puzzle, &solution);
}

#[test]
fn a_complete_grid_is_its_own_one_solution_under_every_strategy() {
    for strategy in STRATEGIES {
        let line = format!("sudoku - --json --strategy {strategy}");
        for puzzle in [SOLUTION, PUZZLE] {
            assert_eq!(run_with_input(&line, puzzle).json()["solution"], SOLUTION);
            assert_eq!(
                run_with_input(&format!("{line} --count"), puzzle).json()["count"],
                1
            );
        }
    }
}

#[test]
fn clashing_givens_are_a_proved_none_that_names_both_squares() {
    for (start, reason) in [
        ("5.......5", "the 5s at (0, 0) and (0, 8) share a row"),
        (
            ".7..........................7",
            "the 7s at (0, 1) and (3, 1) share a column",
        ),
        ("1.........1", "the 1s at (0, 0) and (1, 1) share a box"),
    ] {
        let output = run_with_input("sudoku - --json --max-steps 0", padded(start));
        assert_eq!((output.code, &output.json()["reason"]), (1, &reason.into()));
        let output = run_with_input("sudoku - --json --count", padded(start));
        assert_eq!((output.code, &output.json()["count"]), (0, &0.into()));
    }
}

#[test]
fn the_exit_code_is_the_highest_of_the_puzzles() {
    let dead_end = padded("12345678.........9");
    let output = run_with_input("sudoku - --json", format!("{dead_end}\n{PUZZLE}"));
    let outcomes = Vec::from_iter(
        output
            .json_lines()
            .iter()
            .map(|line| line["outcome"].clone()),
    );
    assert_eq!(
        (output.code, outcomes),
        (1, vec!["none".into(), "found".into()])
    );
    assert_eq!(
        run_with_input("sudoku - --max-steps 9", format!("{dead_end}\n{PUZZLE}")).code,
        3
    );
}

#[test]
fn a_count_that_is_cut_short_is_not_called_a_count() {
    for (flags, reason) in [
        ("--limit 2", "limit"),
        ("--max-steps 999", "steps"),
        ("--timeout 0.05", "timeout"),
    ] {
        let output = run_with_input(&format!("sudoku - --count --json {flags}"), padded(""));
        let result = output.json();
        assert_eq!((output.code, &result["reason"]), (3, &reason.into()));
        assert!(result["count"].is_null() && result["at_least"].is_u64());
    }
    assert_eq!(
        run_with_input("sudoku - --count --limit 2", PUZZLE).stdout,
        "1\n"
    );
}

#[test]
fn a_limit_lists_that_many_different_solutions_or_all_there_are() {
    let puzzle = ambiguous();
    let all = count_by_brute_force(grid(&puzzle)) as usize;
    for (limit, expected) in [(1, 1), (2, 2), (999, all)] {
        let output = run_with_input(&format!("sudoku - --limit {limit}"), &puzzle);
        let listed = reader::parse(&output.stdout).unwrap();
        let distinct = BTreeSet::from_iter(listed.iter().map(|found| found.grid));
        assert_eq!(
            (output.code, listed.len(), distinct.len()),
            (0, expected, expected)
        );
        distinct
            .iter()
            .for_each(|found| assert_solves(&grid(&puzzle), found));
    }
}

#[test]
fn what_it_prints_reads_back_in() {
    let file = format!("{PUZZLE}\n{}\n{PUZZLE}", padded("55"));
    for flags in ["", "--json", "--limit 3"] {
        let printed = run_with_input(&format!("sudoku - {flags}"), &file).stdout;
        let grids = Vec::from_iter(
            reader::parse(&printed)
                .unwrap()
                .iter()
                .map(|found| found.grid),
        );
        assert_eq!(grids, [grid(SOLUTION); 2], "{printed}");
    }
}

#[test]
fn a_summary_leaves_the_solution_out() {
    let result = run("sudoku --json --summary").json();
    assert!(result["outcome"] == "found" && result["solution"].is_null());
}

#[test]
fn one_seed_gives_one_solution() {
    let solve = |seed| {
        run_with_input(
            &format!("sudoku - --strategy restarts --seed {seed}"),
            padded(""),
        )
        .stdout
    };
    assert_eq!(solve(1), solve(1));
    assert_ne!(solve(1), solve(2));
}

#[test]
fn bad_input_is_refused_before_anything_is_solved() {
    run_with_input("sudoku -", format!("{PUZZLE}\n{}", &PUZZLE[1..]))
        .assert_refused("standard input:2: this line has 80 cells");
    run("sudoku no-such-file").assert_refused("no-such-file");
    run("sudoku --limit 0").assert_refused("--limit");
    run("sudoku --strategy tabu").assert_refused("dfs");
}
