//! `--estimate` on the counting examples. No test here depends on the speed of the machine.

use serde_json::Value;

use crate::tool::{command, finish, run};

#[track_caller]
fn estimate(line: &str) -> Value {
    let output = run(&format!("{line} --estimate --json --threads 1"));
    let json = output.json();
    assert_eq!(
        (output.code, json["outcome"].as_str()),
        (0, Some("estimated"))
    );
    assert!(json["estimated_seconds"].as_f64().unwrap() > 0.0);
    json
}

/// Asserts that the field for `what` is within four errors of `truth`, and that those are small.
#[track_caller]
fn assert_near(json: &Value, what: &str, truth: f64) {
    let [value, error] = [format!("estimated_{what}"), format!("{what}_error")]
        .map(|field| json[field].as_f64().unwrap());
    assert!(
        (value - truth).abs() <= 4.0 * error && error < truth / 2.0,
        "{json}"
    );
}

#[test]
fn a_small_count_is_estimated_exactly() {
    for line in [
        "queens count 0",
        "queens count 3",
        "queens count 9",
        "queens count 9 --unique",
        "queens count 9 --shard 1/3",
        "queens count 8 --strategy dfs --shard 1/3",
        "queens count 8 --strategy fewest-first --block 2,2",
        "knights count 3 4",
        "knights count 5 --closed",
    ] {
        let real = run(&format!("{line} --json")).json();
        let json = estimate(line);
        let fields = [
            "estimated_count",
            "estimated_steps",
            "count_error",
            "steps_error",
        ];
        let expected = [
            real["count"].as_f64(),
            real["steps"].as_f64(),
            Some(0.0),
            Some(0.0),
        ];
        assert_eq!(fields.map(|it| json[it].as_f64()), expected, "{line}");
    }
}

#[test]
fn a_large_count_is_estimated_within_its_errors() {
    let queens = estimate("queens count 15 --strategy dfs --max-steps 1000000");
    assert_near(&queens, "count", 2_279_184.0);
    assert_near(&queens, "steps", 171_129_072.0);
    let halves = estimate("queens count 15 --max-steps 100");
    assert_eq!(halves["steps_error"], 0.0);
    let count = halves["estimated_count"].as_f64().unwrap();
    assert!((0.7..1.4).contains(&(count / 2_279_184.0)), "{halves}");
}

#[test]
#[ignore = "each estimate takes seconds"]
fn a_limit_that_would_stop_the_count_shortens_the_time() {
    let json = estimate("cover count --max-steps 200000");
    assert!(json["estimated_seconds"].as_f64() < json["complete_seconds"].as_f64());
    let text = run("cover count --max-steps 200000 --estimate").stdout;
    assert!(text.contains("but --max-steps would stop it"), "{text}");
    let text = run("cover count --max-steps 200000 --limit 0 --estimate").stdout;
    assert!(text.contains("but --limit would stop it"), "{text}");
}

#[test]
fn with_no_budget_there_is_no_estimate() {
    for line in [
        "queens count 20 --timeout 0",
        "knights count 8 --max-steps 5",
    ] {
        let output = run(&format!("{line} --estimate --json"));
        assert_eq!(
            (output.code, output.json()["outcome"].as_str()),
            (3, Some("stopped"))
        );
    }
}

#[test]
fn an_estimate_reads_a_checkpoint_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| {
        let line = format!("queens count --strategy dfs --checkpoint saved --json {flags}");
        finish(command(&line).current_dir(&folder), b"")
    };
    let saved = || std::fs::read(folder.path().join("saved")).ok();
    assert_eq!((run("8 --estimate").code, saved()), (0, None));
    assert_eq!(run("8 --max-steps 2000 --threads 1").code, 3);
    let (before, json) = (saved(), run("8 --estimate").json());
    assert_eq!(
        (json["estimated_count"].as_f64(), saved()),
        (Some(92.0), before)
    );
    assert_eq!(json["steps"], 57);
    run("9 --estimate").assert_refused("n=8");
}
