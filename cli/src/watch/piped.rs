//! One plain frame for each step, with no escape codes.

use std::fmt::Write as _;
use std::io::{self, BufWriter, Write};
use std::thread;
use std::time::Duration;

use backtrail::Budget;

use super::speed::{Pacer, Speed};
use super::{Ending, counters, digits};
use crate::stage::{Cell, Stage, State};

/// The longest sleep between two looks at the budget.
const NAP: Duration = Duration::from_millis(50);

pub fn play(
    stage: &mut dyn Stage,
    mut budget: Budget,
    speed: Speed,
    json: bool,
) -> io::Result<Ending> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut pacer = Pacer::new(speed);
    let mut due = 0;
    let ending = 'frames: loop {
        let state = stage.progress().state;
        // Neither is a step: one comes before the first, and the other after the last.
        if !matches!(state, State::Ready | State::Exhausted) {
            match json {
                true => writeln!(out, "{}", stage.frame())?,
                false => writeln!(out, "{}", frame(stage))?,
            }
        }
        if state.is_over() {
            break Ending::Over;
        }
        loop {
            if let Err(stop) = budget.check() {
                break 'frames Ending::Stopped(stop);
            }
            if due > 0 {
                break;
            }
            out.flush()?;
            thread::sleep(pacer.wait(NAP));
            due = pacer.take();
        }
        due -= 1;
        budget.spend(1);
        stage.step();
    };
    out.flush()?;
    Ok(ending)
}

fn frame(stage: &dyn Stage) -> String {
    let (progress, scene) = (stage.progress(), stage.scene());
    let mut text = String::new();
    for (name, value) in counters(progress) {
        let _ = write!(text, "{name} {value}  ");
    }
    let _ = writeln!(text, "{}", progress.state.name());
    let width = match scene.is_numbered {
        true => digits(scene.rows * scene.columns),
        false => 1,
    };
    for row in 0..scene.rows {
        for column in 0..scene.columns {
            match scene.get((row, column)) {
                Cell::Visited(number) => drop(write!(text, "{number:>width$}")),
                cell => {
                    text.extend((1..width).map(|_| ' '));
                    let lifted = scene.is_lifted((row, column));
                    text.push(if lifted { 'o' } else { cell.symbol() });
                }
            }
            let is_last = column + 1 == scene.columns;
            text.push(if is_last { '\n' } else { ' ' });
        }
    }
    text
}
