//! The command line, as a script would use it.

use super::{checked_colors, mycielski};
use crate::tool::{run, run_with_input};

pub const SYSTEMATIC: [&str; 10] = [
    "auto",
    "auto --threads 2",
    "dfs",
    "dfs --threads 2",
    "deepening",
    "discrepancy",
    "restarts",
    "branch-and-bound",
    "branch-and-bound --threads 2",
    "portfolio",
];
const LOCAL: [&str; 3] = ["min-conflicts", "tabu", "annealing"];

/// Squares are joined if a queen goes from one to the other. On a 6×6 board that takes 7 colors,
/// which is more than its largest clique and fewer than a greedy coloring.
fn queen_graph() -> String {
    let pairs = (0..36u32).flat_map(|a| (0..a).map(move |b| (a, b)));
    let edges = pairs.filter(|(a, b)| {
        let (rows, columns) = ((a / 6).abs_diff(b / 6), (a % 6).abs_diff(b % 6));
        rows == 0 || columns == 0 || rows == columns
    });
    let lines: String = edges
        .map(|(a, b)| format!("e {} {}\n", a + 1, b + 1))
        .collect();
    format!("p edge 36 290\n{lines}")
}

#[test]
fn with_no_arguments_it_proves_a_small_case() {
    let output = run("coloring");
    assert_eq!(output.code, 0);
    assert!(
        output
            .stdout
            .starts_with("4 colors, proved to be the fewest\ncolor 0: ")
    );
}

#[test]
fn every_strategy_finds_the_fewest_colors_and_only_a_systematic_one_proves_it() {
    let file = queen_graph();
    // Every coloring is at the same depth, so deepening would first walk the whole tree above it.
    let strategies = SYSTEMATIC.into_iter().filter(|&name| name != "deepening");
    for strategy in strategies.chain(LOCAL) {
        let line = format!("coloring - --json --max-steps 200000 --strategy {strategy}");
        let (output, proves) = (run_with_input(&line, &file), !LOCAL.contains(&strategy));
        let result = output.json();
        assert_eq!(checked_colors(&file, &result), 7, "{strategy}");
        assert_eq!(
            (output.code, &result["optimal"]),
            (if proves { 0 } else { 3 }, &proves.into())
        );
    }
}

#[test]
fn the_smallest_mycielski_graph_takes_four_colors_and_not_three() {
    let file = mycielski(4);
    for strategy in SYSTEMATIC.into_iter().chain(LOCAL) {
        let with = |colors| {
            let line = format!(
                "coloring - --json --max-steps 9000 --colors {colors} --strategy {strategy}"
            );
            let output = run_with_input(&line, &file);
            (output.code, output.json())
        };
        let (code, four) = with(4);
        assert_eq!(
            (code, checked_colors(&file, &four), four.get("optimal")),
            (0, 4, None)
        );

        let (code, three) = with(3);
        assert_eq!(three.get("solution"), None);
        if LOCAL.contains(&strategy) {
            assert_eq!(
                (code, &three["conflicts"], &three["steps"]),
                (3, &1.into(), &9000.into())
            );
        } else {
            assert_eq!((code, &three["outcome"]), (1, &"none".into()));
        }
    }
}

#[test]
fn a_stopped_search_gives_its_best_coloring() {
    let file = mycielski(8);
    for (budget, reason) in [("--max-steps 0", "steps"), ("--timeout 0.05", "timeout")] {
        for strategy in SYSTEMATIC {
            let output = run_with_input(
                &format!("coloring - --json {budget} --strategy {strategy}"),
                &file,
            );
            let result = output.json();
            assert_eq!((output.code, checked_colors(&file, &result)), (3, 8));
            assert_eq!(
                (&result["reason"], &result["optimal"]),
                (&reason.into(), &false.into())
            );
        }
    }
}

#[test]
fn a_clique_larger_than_the_colors_is_the_reason_for_none() {
    let output = run_with_input(
        "coloring - --json --colors 2",
        "p edge 4 3\ne 2 3\ne 3 4\ne 2 4",
    );
    let reason = "the 3 vertices 2, 3, 4 are all joined to each other";
    assert_eq!((output.code, &output.json()["reason"]), (1, &reason.into()));
    assert_eq!(
        run_with_input("coloring - --colors 0", "p edge 1 0").code,
        1
    );
}

#[test]
fn graphs_without_edges_and_more_colors_than_needed_are_fine() {
    for strategy in SYSTEMATIC.into_iter().chain(LOCAL) {
        for (file, colors) in [
            ("p edge 0 0", 0),
            ("p edge 5 0", 1),
            ("p edge 2 1\ne 1 2", 2),
        ] {
            for flags in ["", "--colors 4294967295"] {
                let output = run_with_input(
                    &format!("coloring - --json {flags} --strategy {strategy}"),
                    file,
                );
                assert_eq!(
                    (output.code, checked_colors(file, &output.json())),
                    (0, colors)
                );
            }
        }
    }
}

#[test]
fn a_table_past_the_limit_is_refused_unless_a_greedy_coloring_will_do() {
    let star: String = (2..=20_000).map(|leaf| format!("e 1 {leaf}\n")).collect();
    let file = format!("p edge 20000 19999\n{star}");
    run_with_input("coloring - --colors 20000 --strategy tabu", &file)
        .assert_refused("the number of colors is 20000, but must be at most 13421");
    assert_eq!(run_with_input("coloring - --colors 20000", &file).code, 0);
}

#[test]
fn a_file_from_windows_gives_the_same_result() {
    let clean = mycielski(4);
    let saved = format!(
        "\u{feff}{}",
        clean.to_uppercase().replace('\n', " \r\n\r\n")
    );
    let [clean, saved] = [clean, saved].map(|file| run_with_input("coloring -", file).stdout);
    assert!(clean.starts_with("4 colors") && clean == saved);
}

#[test]
fn bad_input_names_the_line_and_a_self_loop_only_warns() {
    run_with_input("coloring -", "p edge 3 1\ne 1 4")
        .assert_refused("standard input:2: a vertex is `4`");
    run("coloring no-such-file.col").assert_refused("no-such-file.col");
    run("coloring --strategy guess").assert_refused("guess");
    let output = run_with_input("coloring - --json", "p edge 2 2\ne 1 2\ne 2 2");
    assert_eq!(output.json()["skipped_loops"], 1);
    assert_eq!(run("coloring --json").json()["skipped_loops"], 0);
    assert!(
        output.code == 0
            && output
                .stderr
                .contains(":3: skipped the self-loop on vertex 2")
    );
}
