//! The terminal is given back however the program ends. `Terminal::finish` checks that.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use backtrail::queens::Queens;
use clap::Parser;
use rustix::process::Signal;
use serde_json::Value;

use crate::pty::Terminal;
use backtrail_cli::stage::{Backtracking, Progress, Scene, Stage};

fn taken_over(line: &str) -> Terminal {
    let terminal = Terminal::run(line);
    let screen = terminal.wait_for("quit");
    assert!(terminal.is_raw() && screen.alternate_screen() && screen.hide_cursor());
    terminal
}

#[test]
fn the_keys_that_quit_restore_the_terminal() {
    for key in ["q", "Q", "\x1b", "\x03"] {
        let terminal = taken_over("queens watch 20");
        terminal.press(key);
        terminal.assert_ends(3, "stopped without an answer: the search was cancelled");
    }
}

#[test]
fn sigint_and_sigterm_restore_the_terminal_at_any_speed() {
    for signal in [Signal::INT, Signal::TERM] {
        for flags in ["--paused", "--fps 0.001", "--fps max"] {
            let terminal = taken_over(&format!("knights watch 8 {flags}"));
            terminal.signal(signal);
            terminal.assert_ends(3, "cancelled");
        }
    }
}

#[test]
fn a_hangup_restores_the_terminal_and_is_still_fatal() {
    let terminal = taken_over("queens watch 20 --fps max");
    terminal.signal(Signal::HUP);
    assert_eq!(terminal.finish().0.signal(), Some(Signal::HUP.as_raw()));
}

/// A model with a fault in its third step.
struct Faulty(Backtracking<Queens>);

impl Stage for Faulty {
    fn step(&mut self) {
        assert!(self.0.progress().steps < 2, "the model has a fault");
        self.0.step();
    }
    fn progress(&self) -> Progress {
        self.0.progress()
    }
    fn scene(&self) -> Scene {
        self.0.scene()
    }
    fn solution(&self) -> Option<Value> {
        None
    }
    fn obstacle(&self) -> Option<String> {
        None
    }
}

#[derive(Parser)]
struct Cli {
    #[command(flatten)]
    flags: backtrail_cli::Flags,
    #[command(flatten)]
    watch: backtrail_cli::watch::Watch,
}

/// The tools cannot be made to panic, so this test runs itself as the program.
#[test]
fn a_panic_restores_the_terminal_and_its_message_can_be_read() {
    if std::env::var_os("WATCH_FAULTY").is_some() {
        let Cli { flags, watch } = Cli::parse_from(["faulty", "--paused"]);
        let mut stage = Faulty(Backtracking::new(Queens::new(8).unwrap()));
        watch.run("faulty", &mut stage, &flags).unwrap();
        return;
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["a_panic_restores_the_terminal", "--nocapture"]);
    let terminal = Terminal::spawn(command.envs([("WATCH_FAULTY", "1"), ("RUST_BACKTRACE", "0")]));
    assert!(terminal.wait_for("quit").alternate_screen() && terminal.is_raw());
    terminal.press("sss");
    terminal.assert_ends(101, "the model has a fault");
}
