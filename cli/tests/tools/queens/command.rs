//! The tool, run as a user would.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, from_value, json};

use crate::support::is_solution;
use crate::tool::{command, finish, run, run_with_input};

fn columns(result: &Value) -> Vec<u32> {
    from_value(result["solution"].clone()).unwrap()
}

#[test]
fn what_is_drawn_reads_back_in() {
    for (line, n) in [
        ("queens", 8),
        ("queens solve 0", 0),
        ("queens solve 9 --block 0,0", 9),
        ("queens solve 100", 100),
    ] {
        let drawn = run(line);
        let again = run_with_input("queens list --file - --json", &drawn.stdout);
        assert_eq!((drawn.code, again.code), (0, 0), "{line}");
        assert!(columns(&again.json()).len() == n && is_solution(&columns(&again.json())));
    }
}

#[test]
fn dfs_goes_row_by_row() {
    let result = run("queens solve 8 --strategy dfs --json").json();
    assert_eq!(
        (&result["outcome"], &result["steps"]),
        (&json!("found"), &json!(114))
    );
    assert_eq!(columns(&result), [0, 4, 7, 5, 2, 6, 1, 3]);
    assert!(result["seconds"].is_f64());
    assert_eq!(
        run("queens solve 8 --json --summary")
            .json()
            .get("solution"),
        None
    );
}

#[test]
fn every_strategy_solves_and_repeats() {
    let searches = "auto dfs fewest-first deepening discrepancy restarts min-conflicts tabu annealing portfolio";
    let lines = searches
        .split(' ')
        .map(|name| format!("{name} --place 3,3"))
        .chain(["random".into(), "formula".into()]);
    for line in lines.map(|line| format!("queens solve 10 --json --seed 3 --strategy {line}")) {
        let (first, second) = (run(&line).json(), run(&line).json());
        assert!(
            is_solution(&columns(&first)) && (!line.contains("place") || columns(&first)[3] == 3),
            "{line}"
        );
        assert_eq!(
            (columns(&first), &first["steps"]),
            (columns(&second), &second["steps"]),
            "{line}"
        );
    }
}

#[test]
fn exit_codes_tell_none_from_stopped() {
    let cases = [
        ("solve 2", 1, "none", "too small"),
        ("solve 3 --max-steps 0", 1, "none", "too small"),
        (
            "solve 8 --place 1,1 --place 4,4 --strategy min-conflicts",
            1,
            "none",
            "1,1 and 4,4",
        ),
        ("list 8 --place 1,1 --place 1,4", 1, "none", "1,1 and 1,4"),
        ("solve 3 --strategy dfs", 1, "none", ""),
        ("list 3", 1, "none", ""),
        (
            "solve 30 --strategy dfs --max-steps 1000",
            3,
            "stopped",
            "steps",
        ),
        (
            "solve 3 --strategy min-conflicts --timeout 0.01",
            3,
            "stopped",
            "timeout",
        ),
        ("list 28 --max-steps 10 --threads 2", 3, "stopped", "steps"),
        ("count 20 --timeout 0.01", 3, "stopped", "timeout"),
        ("count 3", 0, "counted", ""),
    ];
    for (line, code, outcome, reason) in cases {
        let output = run(&format!("queens {line} --json"));
        let result = output.json();
        assert_eq!(
            (output.code, result["outcome"].as_str()),
            (code, Some(outcome)),
            "{line}"
        );
        assert!(
            result["reason"].as_str().unwrap_or("").contains(reason),
            "{line}: {result}"
        );
        assert_eq!(
            result.get("count").is_some(),
            outcome == "counted",
            "{line}"
        );
    }
}

#[test]
fn large_boards_are_solved_by_default() {
    assert_eq!(run("queens solve 3000000 --summary").code, 0);
    assert_eq!(run("queens solve 5000 --summary --max-steps 9").code, 0);
    let known = columns(&run("queens solve 1000 --seed 9 --json").json());
    let places: String = (0..1000)
        .step_by(10)
        .map(|row| format!(" --place {row},{}", known[row]))
        .collect();
    for budget in ["", "--max-steps 5000"] {
        let found = columns(&run(&format!("queens solve 1000 --json {budget} {places}")).json());
        assert!(is_solution(&found) && (0..1000).step_by(10).all(|row| found[row] == known[row]));
    }
}

#[test]
fn a_large_mostly_open_board_with_no_solution_gets_its_proof() {
    // Three rows that share two columns.
    let blocks: String = (0..3)
        .flat_map(|row| (2..100).map(move |column| format!(" --block {},{column}", row * 9)))
        .collect();
    for budget in ["", "--max-steps 6", "--threads 2"] {
        assert_eq!(
            run(&format!("queens solve 100 {budget} {blocks}")).code,
            1,
            "{budget}"
        );
    }
}

#[test]
fn a_solution_whose_check_is_cut_short_is_not_reported() {
    for line in [
        "1000000000",
        "100000 --max-steps 0",
        "100000 --strategy formula",
    ] {
        let output = run(&format!("queens solve {line} --summary --timeout 0"));
        let stopped = "stopped without an answer: the time limit was reached\n";
        assert_eq!((output.code, &*output.stdout), (3, stopped), "{line}");
    }
}

#[test]
fn the_time_limit_cuts_a_long_solution_short_and_says_so() {
    for format in ["", "--json"] {
        let output = run(&format!("queens solve 4000000000 --timeout 0 {format}"));
        assert_eq!(output.code, 3);
        assert!(output.stdout.len() < 2_000_000 && output.stdout.ends_with([',', '\n']));
        assert!(output.stderr.contains("cut short: the time limit"));
    }
}

#[test]
fn a_memory_limit_is_read_as_people_type_it() {
    let sizes = [
        ("900", "900 bytes"),
        ("2_000B", "2.0 kB"),
        ("512k", "524.3 kB"),
        ("512kB", "512.0 kB"),
        ("10M", "10.5 MB"),
        (" 10 MiB ", "10.5 MB"),
        ("1.5gb", "1.5 GB"),
        (".5Gi", "536.9 MB"),
    ];
    for (size, read_as) in sizes {
        finish(command("queens count 30 --memory-limit").arg(size), b"")
            .assert_refused(&format!("only {read_as} may be used"));
    }
    assert_eq!(run("queens count 8 --memory-limit 1G").stdout, "92\n");
}

#[test]
fn lists_are_lazy_and_complete() {
    for (line, count) in [
        ("8", 92),
        ("8 --threads 3", 92),
        ("8 --unique", 12),
        ("20 --limit 3", 3),
        ("200 --limit 5 --threads 2", 5),
        ("8 --limit 0", 0),
    ] {
        let output = run(&format!("queens list {line} --json"));
        let distinct: std::collections::BTreeSet<_> =
            output.json_lines().iter().map(columns).collect();
        assert_eq!(
            (output.code, output.json_lines().len(), distinct.len()),
            (0, count, count),
            "{line}"
        );
        assert!(distinct.iter().all(|columns| is_solution(columns)));
    }
}

#[test]
fn counts_agree_however_they_are_made() {
    let cases = [
        ("", 92),
        ("0", 1),
        ("11 --kernel portable --threads 1", 2680),
        ("11 --strategy dfs", 2680),
        ("11 --strategy fewest-first", 2680),
        ("11 --unique", 341),
        ("11 --unique --strategy dfs", 341),
        ("8 --place 0,0", 4),
        ("8 --place 0,0 --place 7,7", 0),
    ];
    for (line, count) in cases {
        assert_eq!(
            run(&format!("queens count {line} --json")).json()["count"],
            count,
            "{line}"
        );
    }
    assert_eq!(run("queens count 8").stdout, "92\n");
}

#[test]
fn bad_input_exits_with_2_and_the_cause() {
    let cases = [
        ("solve 8 --place 8,0", "square 8,0 is off the 8×8 board"),
        ("solve 8 --block -1,0", "expected row,column"),
        ("solve 5000 --strategy dfs", "up to n = 4096"),
        (
            "solve 100000001 --strategy min-conflicts",
            "up to n = 100000000",
        ),
        ("solve 1000000001 --strategy random", "up to n = 1000000000"),
        (
            "solve 8 --block 0,0 --strategy formula",
            "need an open board",
        ),
        ("solve 8 --timeout NaN", "number of seconds"),
        ("solve 8 --threads 0", "number of threads"),
        ("solve --file no-such-file", "no-such-file"),
        ("list 5000", "up to n = 4096"),
        ("count 33", "up to n = 32"),
        ("count 8 --kernel mmx", "mmx"),
        ("count 8 --kernel portable --strategy dfs", "--kernel needs"),
        ("count 8 --memory-limit 1,5G", "thousands or decimals"),
        ("count 8 --memory-limit 4X", "expected a size"),
        ("count 8 --memory-limit=-1G", "expected a size"),
        ("count 8 --memory-limit inf", "expected a size"),
        (
            "count 8 --memory-limit 1G --place 0,0",
            "--memory-limit needs",
        ),
        ("count 8 --unique --place 0,0", "--unique needs"),
        ("count 8 --shard 4/4", "must be from 0 to 3"),
    ];
    for (line, message) in cases {
        run(&format!("queens {line}")).assert_refused(message);
    }
    run_with_input("queens solve --file -", "..\n.\n")
        .assert_refused("standard input:2: this row has 1");
    run_with_input("queens solve 3 --file -", "..\n..\n").assert_refused("n = 2, but N is 3");
}

#[test]
fn utf_16_is_read() {
    let text = "\u{feff}.Q..\r\n....\r\n....\r\n...."
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    assert_eq!(
        columns(&run_with_input("queens solve --file - --json", Vec::from_iter(text)).json()),
        [1, 3, 0, 2]
    );
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for line in [
        "queens list 18",
        "queens list 18 --threads 2",
        "queens solve 4000000000",
    ] {
        let mut child = command(line)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        BufReader::new(child.stdout.take().unwrap())
            .read_line(&mut String::new())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), &output.stderr[..]),
            (Some(0), &[][..]),
            "{line}"
        );
    }
}
