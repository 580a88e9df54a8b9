//! The `watch` commands: a live view in a terminal, or plain frames in a pipe.

mod live;
mod paint;
mod piped;
mod speed;
mod terminal;

use std::io::{self, IsTerminal};
use std::time::Instant;

use backtrail::{Count, Stop};

use crate::stage::{Progress, Stage, State};
use crate::{Flags, Report, Result, Verdict};
use speed::Speed;

/// The most rows or columns of a frame. A window sets a lower limit.
const MAX_SIDE: u32 = 1000;

#[derive(clap::Args)]
// clap would name a group after this type, and a subcommand may have the same name.
#[group(skip)]
pub struct Watch {
    /// Steps a second, or max [default: 10 in a terminal, max in a pipe]
    #[arg(long, value_name = "F", allow_negative_numbers = true)]
    fps: Option<Speed>,
    /// Wait for a key before the first step
    #[arg(long)]
    paused: bool,
}

/// Why the watching ended.
enum Ending {
    /// The search did.
    Over,
    Quit,
    Stopped(Stop),
}

/// Refuses a board that no frame could hold. Call it before making the stage.
pub fn check_size(rows: u32, columns: u32) -> Result<()> {
    if rows.max(columns) > MAX_SIDE {
        let limit = format!("the limit is {MAX_SIDE} rows and {MAX_SIDE} columns");
        return Err(format!("a {rows}x{columns} board is too large to watch: {limit}").into());
    }
    Ok(())
}

impl Watch {
    pub fn run(&self, title: &str, stage: &mut dyn Stage, flags: &Flags) -> Result<Verdict> {
        let (started, budget) = (Instant::now(), flags.budget());
        let ending = if io::stdout().is_terminal() && !flags.json && !terminal::is_dumb() {
            let speed = self.fps.unwrap_or(Speed::LEISURELY);
            live::play(title, stage, budget, speed, self.paused)?
        } else {
            piped::play(stage, budget, self.fps.unwrap_or(Speed::MAX), flags.json)?
        };
        let report = report(stage, ending).steps(stage.progress().steps);
        Ok(report.print(flags, started)?)
    }
}

fn report(stage: &dyn Stage, ending: Ending) -> Report<'static> {
    let progress = stage.progress();
    let (count, plural) = (
        progress.solutions,
        if progress.solutions == 1 { "" } else { "s" },
    );
    let solutions = format!("{count} solution{plural}");
    let stopped = |stop| match count {
        0 => Report::stopped(stop),
        _ => Report::count(Count::AtLeast(count.into(), stop))
            .headline(format!("stopped after {solutions}: {stop}")),
    };
    match (ending, progress.state) {
        (Ending::Stopped(stop), _) => stopped(stop),
        (_, State::Exhausted) if count == 0 => {
            (stage.obstacle()).map_or_else(Report::none, Report::none_because)
        }
        (_, State::Exhausted) => Report::count(Count::Exact(count.into()))
            .headline(format!("the search was complete: {solutions}")),
        (Ending::Quit, _) if count == 0 => stopped(Stop::Cancelled),
        (Ending::Over, _) if count == 0 => stopped(Stop::Incomplete),
        _ => Report::found()
            .headline(format!("found {solutions}"))
            .field("solution", stage.solution()),
    }
}

/// The counters that this kind of search has, by name.
fn counters(progress: Progress) -> impl Iterator<Item = (&'static str, u64)> {
    [
        ("steps", Some(progress.steps)),
        ("depth", progress.depth.map(|depth| depth as u64)),
        ("conflicts", progress.conflicts),
        ("restarts", progress.restarts),
        ("solutions", Some(progress.solutions)),
    ]
    .into_iter()
    .filter_map(|(name, value)| Some((name, value?)))
}

fn digits(number: u32) -> usize {
    number.max(1).ilog10() as usize + 1
}
