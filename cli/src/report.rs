//! Printing one result, for people or as a line of JSON.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::Instant;

use backtrail::{Count, Stop};
use serde_json::Value;

use crate::{Flags, note};

/// In rising order of exit code, so that `max` combines several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Found,
    Counted,
    Estimated,
    None,
    Stopped,
}

impl Verdict {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::Found | Self::Counted | Self::Estimated => 0,
            Self::None => 1,
            Self::Stopped => 3,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Counted => "counted",
            Self::Estimated => "estimated",
            Self::None => "none",
            Self::Stopped => "stopped",
        }
    }
}

/// How a solution is to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Whole lines, for people.
    Text,
    /// One JSON value, with no line break.
    Json,
}

type WriteSolution<'a> = Box<dyn FnOnce(&mut dyn Write, Format) -> io::Result<()> + 'a>;

#[must_use]
pub struct Report<'a> {
    verdict: Verdict,
    /// For people. A found solution speaks for itself unless it is left out.
    headline: Option<String>,
    /// Each value is JSON already: a count may not fit in a `Value`.
    fields: Vec<(&'static str, String)>,
    solution: Option<WriteSolution<'a>>,
    steps: u64,
    quiet: bool,
    error: Option<String>,
}

impl<'a> Report<'a> {
    fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            headline: None,
            fields: Vec::new(),
            solution: None,
            steps: 0,
            quiet: false,
            error: None,
        }
    }

    pub fn found() -> Self {
        Self::new(Verdict::Found)
    }

    pub fn estimated() -> Self {
        Self::new(Verdict::Estimated)
    }

    /// A proof by complete search.
    pub fn none() -> Self {
        Self::new(Verdict::None).headline("no solution: the search was complete")
    }

    /// A proof by a rule.
    pub fn none_because(reason: impl Display) -> Self {
        Self::new(Verdict::None)
            .headline(format!("no solution: {reason}"))
            .field("reason", reason.to_string())
    }

    pub fn stopped(stop: Stop) -> Self {
        let reason = match stop {
            Stop::Steps => "steps",
            Stop::Deadline => "timeout",
            Stop::Cancelled => "cancelled",
            Stop::Limit => "limit",
            Stop::States => "states",
            _ => "incomplete",
        };
        Self::new(Verdict::Stopped)
            .headline(format!("stopped without an answer: {stop}"))
            .field("reason", reason)
    }

    /// A stop after as many steps as this report has.
    pub fn into_stopped(self, stop: Stop) -> Self {
        Self::stopped(stop).steps(self.steps)
    }

    /// Only a complete count is called `count`; a partial one is `at_least`.
    pub fn count(count: Count) -> Self {
        let (mut report, name) = match count.stop() {
            None => (Self::new(Verdict::Counted).headline(count), "count"),
            Some(stop) => {
                let headline = format!("stopped: {count}");
                (Self::stopped(stop).headline(headline), "at_least")
            }
        };
        report.fields.push((name, count.so_far().to_string()));
        report
    }

    /// Replaces the line that people see above the solution.
    pub fn headline(mut self, line: impl Display) -> Self {
        self.headline = Some(line.to_string());
        self
    }

    /// Leaves the solution alone in the output, so that another program can read it.
    pub fn without_headline(mut self) -> Self {
        self.headline = None;
        self
    }

    /// Adds a field to the JSON form.
    pub fn field(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.fields.push((name, value.into().to_string()));
        self
    }

    /// Adds a solution, which is streamed, as it may be gigabytes long.
    pub fn solution(
        mut self,
        write: impl FnOnce(&mut dyn Write, Format) -> io::Result<()> + 'a,
    ) -> Self {
        self.solution = Some(Box::new(write));
        self
    }

    pub fn steps(mut self, steps: u64) -> Self {
        self.steps = steps;
        self
    }

    /// Leaves out the line of statistics, for one result among many.
    pub fn without_statistics(mut self) -> Self {
        self.quiet = true;
        self
    }

    /// Makes `print` fail with this error, once the result is out.
    pub fn then_fail(mut self, error: Option<String>) -> Self {
        self.error = error;
        self
    }

    /// Prints the result of work that began at `started`.
    pub fn print(self, flags: &Flags, started: Instant) -> io::Result<Verdict> {
        let (steps, seconds) = (self.steps, started.elapsed().as_secs_f64());
        let solution = self.solution.filter(|_| !flags.summary);
        let mut out = BufWriter::new(io::stdout().lock());
        if flags.json {
            write!(out, r#"{{"outcome":"{}""#, self.verdict.name())?;
            for (name, value) in &self.fields {
                write!(out, r#","{name}":{value}"#)?;
            }
            if let Some(write) = solution {
                write!(out, r#","solution":"#)?;
                write(&mut out, Format::Json)?;
            }
            writeln!(out, r#","steps":{steps},"seconds":{seconds:.6}}}"#)?;
        } else {
            match (&self.headline, &solution) {
                (Some(line), _) => writeln!(out, "{line}")?,
                (None, None) => writeln!(out, "found a solution, and checked it")?,
                (None, Some(_)) => {}
            }
            if let Some(write) = solution {
                write(&mut out, Format::Text)?;
            }
        }
        out.flush()?;
        if !self.quiet {
            note_statistics(steps, started);
        }
        self.error
            .map_or(Ok(self.verdict), |error| Err(io::Error::other(error)))
    }
}

pub fn note_statistics(steps: u64, started: Instant) {
    let seconds = started.elapsed().as_secs_f64();
    note(format_args!("{steps} steps in {seconds:.3} s"));
}
