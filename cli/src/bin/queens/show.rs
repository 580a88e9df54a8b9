//! Checking and writing a solution, which may have four billion queens.
//!
//! Either form for people reads back in with `--file`.

use std::io::{self, Write};
use std::time::Instant;

use backtrail::queens::{self, Fault, Queens, Solution};
use backtrail::{Budget, Stop};
use backtrail_cli::{Flags, Format, Report, Verdict, note};

/// A wider board wraps in most terminals.
const WIDEST_PICTURE: usize = 64;

/// Queens written between two looks at the clock. A smaller solution is never cut short.
const STRIDE: usize = 1 << 16;

/// Prints solutions, unless the budget's time runs out or Ctrl-C comes first.
pub struct Printer<'a> {
    budget: Budget,
    flags: &'a Flags,
    started: Instant,
}

impl<'a> Printer<'a> {
    pub fn new(budget: &Budget, flags: &'a Flags, started: Instant) -> Self {
        // Neither checking nor writing takes steps.
        let budget = budget.clone().with_steps(1);
        Self {
            budget,
            flags,
            started,
        }
    }

    /// Checks `solution` against the board, and prints it in `found`.
    pub fn solution(
        &self,
        found: Report<'static>,
        queens: &Queens,
        solution: &Solution,
    ) -> io::Result<Verdict> {
        let columns = solution.columns();
        // Only an open board can be large enough for its check to take long.
        if queens.is_open() && columns.len() == queens.n() as usize {
            return self.checked(found, columns.iter().copied());
        }
        queens.check(columns).map_err(wrong)?;
        self.write(found, columns.iter().copied(), |square| {
            queens.is_blocked(square)
        })
    }

    /// Checks the `columns` of an open board, and prints them in `found`. If the check is cut
    /// short, it prints a stop instead.
    pub fn checked(
        &self,
        found: Report<'static>,
        columns: impl ExactSizeIterator<Item = u32> + Clone,
    ) -> io::Result<Verdict> {
        match queens::check_within(columns.clone(), &self.budget) {
            Ok(verdict) => verdict.map_err(wrong)?,
            Err(stop) => return found.into_stopped(stop).print(self.flags, self.started),
        }
        self.write(found, columns, |_| false)
    }

    /// Prints `columns` in `found`, without a check.
    pub fn write(
        &self,
        found: Report<'static>,
        columns: impl ExactSizeIterator<Item = u32>,
        is_blocked: impl Fn((u32, u32)) -> bool,
    ) -> io::Result<Verdict> {
        let (n, budget) = (columns.len(), &self.budget);
        let found = found.solution(move |out, format| match format {
            Format::Json => write_list(out, columns, ",", budget, |out, _, column| {
                write!(out, "{column}")
            }),
            Format::Text if (1..=WIDEST_PICTURE).contains(&n) => draw(out, columns, is_blocked),
            Format::Text => {
                write!(out, "letting n = {n}\nletting init = ")?;
                write_list(out, columns, ",\n", budget, |out, row, column| {
                    write!(out, "[{row},{column}]")
                })?;
                writeln!(out)
            }
        });
        found.print(self.flags, self.started).or_else(|error| {
            let stop: Stop = error.downcast()?;
            note(format_args!("the output is cut short: {stop}"));
            Ok(Verdict::Stopped)
        })
    }
}

pub fn wrong(fault: Fault) -> io::Error {
    io::Error::other(format!("the solver's answer failed its check: {fault}"))
}

/// A list that is cut short has no closing bracket, so that no reader takes it for the whole.
fn write_list(
    out: &mut dyn Write,
    columns: impl Iterator<Item = u32>,
    separator: &str,
    budget: &Budget,
    write: impl Fn(&mut dyn Write, usize, u32) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, "[")?;
    for (row, column) in columns.enumerate() {
        if row > 0 {
            out.write_all(separator.as_bytes())?;
            if row % STRIDE == 0 {
                budget.check().map_err(io::Error::other)?;
            }
        }
        write(out, row, column)?;
    }
    write!(out, "]")
}

fn draw(
    out: &mut dyn Write,
    columns: impl ExactSizeIterator<Item = u32>,
    is_blocked: impl Fn((u32, u32)) -> bool,
) -> io::Result<()> {
    let n = columns.len() as u32;
    for (row, queen) in (0..).zip(columns) {
        let cell = |column| match column {
            _ if column == queen => "Q",
            _ if is_blocked((row, column)) => "#",
            _ => ".",
        };
        writeln!(out, "{}", (0..n).map(cell).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}
