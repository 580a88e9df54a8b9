//! Checking and printing a tour, which may have a billion squares.

use std::io::{self, Write};
use std::time::Instant;

use backtrail::knights::{Knights, Tour};
use backtrail::{Budget, Stop};
use backtrail_cli::{Flags, Format, Report, Verdict, note};

/// The largest board that is drawn. A larger tour is written as a square on each line.
const GRID_ROWS: u32 = 1000;
const GRID_COLUMNS: u32 = 50;

/// Squares checked or written between two looks at the clock. A smaller tour is never cut short.
const STRIDE: usize = 1 << 16;

/// Checks `tour`, and prints it in `found` unless time runs out or Ctrl-C comes first.
pub fn print(
    knights: &Knights,
    tour: &Tour,
    found: Report<'static>,
    budget: &Budget,
    flags: &Flags,
    started: Instant,
) -> io::Result<Verdict> {
    // Neither checking nor writing takes steps.
    let budget = budget.clone().with_steps(1);
    let mut stopped = None;
    let checked = knights.check(squares_until_stop(tour, &budget, &mut stopped));
    if let Some(stop) = stopped {
        return found.into_stopped(stop).print(flags, started);
    }
    checked.map_err(|fault| io::Error::other(format!("the tour failed its check: {fault}")))?;

    let printed = found
        .field("closed", tour.is_closed())
        .solution(|out, format| write(out, format, tour, &budget, &mut stopped))
        .print(flags, started);
    match stopped {
        Some(stop) => {
            note(format_args!("the output is cut short: {stop}"));
            Ok(Verdict::Stopped)
        }
        None => printed,
    }
}

fn squares_until_stop(
    tour: &Tour,
    budget: &Budget,
    stopped: &mut Option<Stop>,
) -> impl Iterator<Item = (u32, u32)> {
    tour.squares().zip(1..).map_while(move |(square, number)| {
        if number % STRIDE == 0 {
            *stopped = budget.check().err();
        }
        stopped.is_none().then_some(square)
    })
}

fn write(
    out: &mut dyn Write,
    format: Format,
    tour: &Tour,
    budget: &Budget,
    stopped: &mut Option<Stop>,
) -> io::Result<()> {
    if format == Format::Text && tour.rows() <= GRID_ROWS && tour.columns() <= GRID_COLUMNS {
        write!(out, "{tour}")?;
        return match tour.chess_notation() {
            Some(names) => writeln!(out, "\n{names}"),
            None => Ok(()),
        };
    }
    let mut before = '[';
    for (row, column) in squares_until_stop(tour, budget, stopped) {
        match format {
            Format::Text => writeln!(out, "{row},{column}")?,
            Format::Json => write!(out, "{before}[{row},{column}]")?,
        }
        before = ',';
    }
    match (*stopped, format) {
        // The JSON is left unfinished, so that no reader takes part of a tour for the whole.
        (Some(stop), _) => Err(io::Error::other(stop)),
        (None, Format::Json) => write!(out, "]"),
        (None, Format::Text) => Ok(()),
    }
}
