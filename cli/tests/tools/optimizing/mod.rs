//! The tools `tsp` and `timetable`, run as a user would. No check here shares code with them.

mod timetable;
mod tsp;

use serde_json::Value;

use crate::tool::run_with_input;

/// The JSON of a command that reads `text`, and must find a solution.
#[track_caller]
fn found(tool: &str, text: &str, flags: &str) -> Value {
    let output = run_with_input(&format!("{tool} - --json {flags}"), text);
    let result = output.json();
    let verdict = (
        output.code,
        result["outcome"].as_str(),
        result["optimal"].as_bool(),
    );
    assert_eq!(verdict, (0, Some("found"), Some(false)), "{output:?}");
    result
}

/// The mean cost of five seeds on a public file.
fn mean_cost(tool: &str, file: &str, steps: u64) -> f64 {
    let text = std::fs::read_to_string(crate::support::shared(&format!("data/{file}"))).unwrap();
    let cost =
        |seed| found(tool, &text, &format!("--seed {seed} --max-steps {steps}"))["cost"].as_f64();
    (0..5).map(|seed| cost(seed).unwrap()).sum::<f64>() / 5.0
}

/// Asserts that `text` is refused with each message, once a piece of it is replaced.
#[track_caller]
fn assert_faults(tool: &str, text: &str, faults: &[(&str, &str, &str)]) {
    for (piece, replacement, message) in faults {
        assert!(text.contains(piece), "{piece}");
        let output = run_with_input(&format!("{tool} -"), text.replacen(piece, replacement, 1));
        output.assert_refused(&format!("standard input:{message}"));
    }
}

#[test]
#[cfg(unix)]
fn a_terminal_shows_the_best_cost_and_ctrl_c_gives_the_best_result() {
    for tool in ["tsp", "timetable"] {
        let terminal = crate::pty::Terminal::run(&format!("{tool} --timeout 600 --summary"));
        terminal.wait_for("best cost ");
        terminal.press("\x03");
        let (status, screen) = terminal.finish();
        assert!(
            status.success() && screen.contains("not proved"),
            "{screen}"
        );
    }
}

#[test]
#[cfg(unix)]
fn the_bar_is_gone_when_the_budget_has_ended() {
    let (status, screen) = crate::pty::Terminal::run("tsp --max-steps 200000 --summary").finish();
    assert!(
        status.success() && screen.starts_with("length "),
        "{screen}"
    );
}

#[test]
fn every_strategy_repeats_on_any_number_of_threads() {
    for tool in ["tsp", "timetable"] {
        for flags in ["", "--strategy late-acceptance", "--threads 2"] {
            let line = format!("{tool} --json --max-steps 100000 {flags}");
            let [first, second] = [(); 2].map(|()| crate::tool::run(&line).json());
            assert!(first["solution"].is_array() && first["solution"] == second["solution"]);
            assert_eq!(first["steps"], 100_000);
        }
    }
}
