//! What the live view shows, and what its keys do.

use std::thread::sleep;
use std::time::Duration;

use vt100::Screen;

use crate::pty::{Terminal, counter};
use crate::tool;

/// The column of each queen, from the top, on a board whose squares are `width` wide.
fn queens(screen: &Screen, width: usize) -> Vec<usize> {
    let contents = screen.contents();
    let queen = |line: &str| line.chars().position(|symbol| symbol == '♛');
    contents
        .lines()
        .filter_map(queen)
        .map(|place| place / width)
        .collect()
}

#[test]
fn twenty_queens_fit_a_standard_window_and_each_key_press_is_one_node() {
    let terminal = Terminal::run("queens watch 20 --paused");
    terminal.wait_for("quit");
    terminal.press("sss\x1b[C");
    assert_eq!(terminal.wait_for_steps(4), 4);
    let screen = terminal.screen();
    assert_eq!(queens(&screen, 2), [0, 2, 4]);
    assert_eq!(counter(&screen, "depth"), Some(3));

    let ground = |row: u16, column: u16| screen.cell(1 + row, 2 * column).unwrap().bgcolor();
    assert_eq!(ground(10, 0), ground(10, 10), "both are attacked");
    assert_eq!(ground(10, 6), ground(10, 8), "both are free");
    assert_ne!(ground(10, 0), ground(10, 6));
}

#[test]
fn a_queen_that_is_taken_back_leaves_a_mark() {
    let terminal = Terminal::run("queens watch 4 --paused");
    terminal.wait_for("quit");
    terminal.press("sss");
    assert_eq!(queens(&terminal.wait_for("dead end"), 7), [0, 2]);
    terminal.press("s");
    terminal.wait_for_steps(4);
    assert_eq!(queens(&terminal.screen(), 7), [0, 3]);
    assert_eq!(terminal.screen().contents().matches('×').count(), 1);
}

#[test]
fn space_pauses_and_resumes() {
    let terminal = Terminal::run("queens watch 20 --fps 200");
    terminal.wait_for_steps(5);
    terminal.press(" ");
    terminal.wait_for("paused");
    // One more step, so that the counter is known to be of a frame drawn during the pause.
    terminal.press("s-");
    terminal.wait_for("paused (100/s)");
    let steps = terminal.wait_for_steps(0);
    sleep(Duration::from_millis(300));
    assert_eq!(terminal.wait_for_steps(0), steps);
    terminal.press(" ");
    terminal.wait_for_steps(steps + 5);
}

#[test]
fn the_speed_holds_steps_back_until_keys_raise_it() {
    let terminal = Terminal::run("queens watch 20 --fps 0.001");
    terminal.wait_for_steps(1);
    sleep(Duration::from_millis(300));
    assert_eq!(terminal.wait_for_steps(1), 1);
    terminal.press(&"+".repeat(13));
    terminal.wait_for("full speed");
    terminal.wait_for_steps(100_000);
    terminal.press("-");
    terminal.wait_for("1000000/s");
}

#[test]
fn n_runs_to_the_next_solution_and_quitting_there_reports_it() {
    let terminal = Terminal::run("queens watch 8 --paused");
    terminal.wait_for("quit");
    terminal.press("n");
    assert_eq!(
        queens(&terminal.wait_for("solved"), 5),
        [0, 4, 7, 5, 2, 6, 1, 3]
    );
    terminal.press("q");
    terminal.assert_ends(0, "found 1 solution");
}

#[test]
fn min_conflicts_marks_the_queens_under_attack() {
    let line = "queens watch 12 --strategy min-conflicts --seed 3";
    let first = tool::run(&format!("{line} --max-steps 0")).stdout;
    let terminal = Terminal::run(&format!("{line} --paused"));
    let contents = terminal.wait_for("quit").contents();
    assert_eq!(contents.matches('♛').count(), 12);
    assert!(first.contains('q'));
    assert_eq!(contents.matches("♛!").count(), first.matches('q').count());
    terminal.press("n");
    terminal.assert_ends(0, "conflicts 0");
}

#[test]
fn the_knights_path_grows_to_a_tour_and_retreats() {
    let terminal = Terminal::run("knights watch 8 --paused");
    terminal.wait_for("quit");
    terminal.press("n");
    let screen = terminal.wait_for("solved");
    assert_eq!(counter(&screen, "depth"), Some(64));
    assert!(screen.contents().contains("63") && screen.contents().contains('♞'));
    terminal.press("s");
    terminal.wait_until(|screen| counter(screen, "depth").is_some_and(|depth| depth < 64));
    terminal.wait_for("×");
}

#[test]
fn each_ending_has_its_exit_code() {
    for (line, code, text) in [
        ("queens watch 8", 0, "complete: 92 solutions"),
        ("queens watch 0", 0, "complete: 1 solution"),
        ("queens watch 3", 1, "no solution"),
        ("knights watch 7 --start 0,1", 1, "no solution"),
        ("queens watch 20 --max-steps 1000", 3, "1000 steps in"),
        ("queens watch 20 --paused --timeout 0.1", 3, "time limit"),
    ] {
        Terminal::run(&format!("{line} --fps max")).assert_ends(code, text);
    }
}

#[test]
fn a_board_too_large_for_the_window_is_refused() {
    Terminal::run("queens watch 22").assert_ends(2, "needs 44 columns and 25 lines");
    Terminal::run("knights watch 5 41").assert_ends(2, "too large for the window");
}

#[test]
fn a_window_that_shrinks_holds_the_search_until_it_grows() {
    let terminal = Terminal::run("queens watch 20 --paused --fps max --max-steps 100");
    terminal.wait_for("quit");
    terminal.resize(30, 10);
    terminal.wait_for("Enlarge it to 40x23");
    terminal.press(" ");
    sleep(Duration::from_millis(300));
    assert!(terminal.is_raw(), "the search went on to its end");
    terminal.resize(80, 24);
    terminal.assert_ends(3, "100 steps in");
}

#[test]
fn the_board_grows_with_the_window() {
    let terminal = Terminal::run("queens watch 20 --paused");
    terminal.wait_for("quit");
    terminal.resize(150, 70);
    terminal.wait_until(|screen| screen.contents().lines().count() == 20 * 3 + 5);
}

#[test]
fn a_narrow_window_leaves_out_what_it_would_cut_short() {
    let terminal = Terminal::run("knights watch 8 --paused");
    terminal.wait_for("quit");
    terminal.resize(36, 20);
    terminal.press("n");
    terminal.wait_until(|screen| {
        let is_whole = |line: &str| line.trim_end() == "steps 65  depth 64  solutions 1";
        screen.contents().lines().any(is_whole)
    });
}

#[test]
fn without_color_the_squares_have_symbols() {
    let mut command = tool::command("queens watch 20 --paused");
    let terminal = Terminal::spawn(command.env("NO_COLOR", "1"));
    terminal.wait_for("quit");
    terminal.press("ss");
    terminal.wait_for("- - . . .");
}

#[test]
fn a_dumb_terminal_gets_plain_frames() {
    let mut command = tool::command("queens watch 4 --max-steps 2");
    Terminal::spawn(command.env("TERM", "dumb")).assert_ends(3, "Q - - -");
}
