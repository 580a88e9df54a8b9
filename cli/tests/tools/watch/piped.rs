//! `watch` with its output in a pipe.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::tool::{command, run};

#[test]
fn there_is_one_plain_frame_for_each_step() {
    let output = run("queens watch 4 --max-steps 4");
    let frames: Vec<&str> = output.stdout.split("\n\n").collect();
    let expected = [
        "steps 1  depth 0  solutions 0  searching\n. . . .\n. . . .\n. . . .\n. . . .",
        "steps 2  depth 1  solutions 0  searching\nQ - - -\n- - . .\n- . - .\n- . . -",
        "steps 3  depth 2  solutions 0  dead end\nQ - - -\n- - Q -\n- - - -\n- . - -",
        "steps 4  depth 2  solutions 0  searching\nQ - - -\n- - o Q\n- . - -\n- - . -",
        "stopped without an answer: the step limit was reached\n",
    ];
    assert_eq!((output.code, frames), (3, expected.to_vec()));
}

#[test]
fn the_knights_squares_are_numbered() {
    let output = run("knights watch 3 4 --start 0,0");
    let tour = "solved\n 1  4  7 10\n";
    assert!(output.stdout.contains(tour), "{output:?}");
    assert!(output.stdout.ends_with("complete: 2 solutions\n"));
}

#[test]
fn a_closed_pipe_ends_an_endless_search_quietly() {
    for line in [
        "queens watch 30",
        "queens watch 30 --fps 50",
        "knights watch 8 --json",
    ] {
        let mut command = command(line);
        let piped = command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = piped.spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.take(40).count(), 40);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn a_stop_is_never_reported_as_an_answer() {
    for (line, code, outcome, count) in [
        ("queens watch 6", 0, "counted", json!(4)),
        ("knights watch 5 6 --closed", 0, "counted", json!(8)),
        ("queens watch 6 --max-steps 60", 3, "stopped", Value::Null),
        ("queens watch 3", 1, "none", Value::Null),
        (
            "queens watch 8 --place 0,0 --place 1,1",
            1,
            "none",
            Value::Null,
        ),
        (
            "queens watch 3 --strategy min-conflicts --max-steps 99",
            3,
            "stopped",
            Value::Null,
        ),
        (
            "queens watch 20 --fps 0.001 --timeout 0.1",
            3,
            "stopped",
            Value::Null,
        ),
    ] {
        let output = run(&format!("{line} --json"));
        let result = output.json_lines().pop().unwrap();
        let got = (output.code, &result["outcome"], &result["count"]);
        assert_eq!(got, (code, &json!(outcome), &count), "{line}");
    }
}

#[test]
fn min_conflicts_marks_exactly_the_attacked_queens_and_ends_as_solve_does() {
    for seed in 0..5 {
        let flags = format!("10 --strategy min-conflicts --seed {seed} --json");
        let mut frames = run(&format!("queens watch {flags}")).json_lines();
        let (watched, solved) = (
            frames.pop().unwrap(),
            run(&format!("queens solve {flags}")).json(),
        );
        assert_eq!(watched["solution"], solved["solution"]);
        assert_eq!(solved["steps"], frames.len() - 1);
        for frame in frames {
            let queens: Vec<(usize, usize)> =
                serde_json::from_value(frame["path"].clone()).unwrap();
            for &(row, column) in &queens {
                let attacks = |&(r, c): &(usize, usize)| {
                    r != row && (c == column || r.abs_diff(row) == c.abs_diff(column))
                };
                let symbol = if queens.iter().any(attacks) {
                    b'q'
                } else {
                    b'Q'
                };
                assert_eq!(
                    frame["board"][row].as_str().unwrap().as_bytes()[column],
                    symbol
                );
            }
        }
    }
}

#[test]
fn fps_spaces_the_frames_out() {
    let mut command = command("queens watch 8 --fps 20 --max-steps 7");
    let began = Instant::now();
    assert_eq!(command.output().unwrap().status.code(), Some(3));
    assert!(began.elapsed() >= Duration::from_millis(300));
}

#[test]
fn bad_input_is_refused() {
    for fps in ["0", "-1", "nan", "fast"] {
        run(&format!("queens watch 8 --fps {fps}")).assert_refused("steps a second above 0");
    }
    run("queens watch 100000").assert_refused("too large to watch");
    run("knights watch 3 1001").assert_refused("too large to watch");
    run("knights watch 8 --start 8,0").assert_refused("8,0");
}
