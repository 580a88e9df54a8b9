//! Printing solutions, verdicts and statistics as MiniZinc reads them.

use std::fmt::Display;
use std::io::{self, Write};

use backtrail::constraints::Var;
use backtrail_cli::problems::flatzinc::program::{Shown, Value};

pub const COMPLETE: &str = "==========";
pub const UNSATISFIABLE: &str = "=====UNSATISFIABLE=====";
pub const UNKNOWN: &str = "=====UNKNOWN=====";

pub struct Printer<W> {
    pub out: W,
    pub shown: Vec<Shown>,
    /// The model's variable for each one in `shown`, in turn.
    pub vars: Vec<Var>,
}

impl<W: Write> Printer<W> {
    /// Writes and flushes a solution, which is the values of `vars`.
    pub fn solution(&mut self, values: &[i64]) -> io::Result<()> {
        let (out, mut values) = (&mut self.out, values.iter());
        for shown in &self.shown {
            write!(out, "{} = ", shown.name)?;
            if !shown.shape.is_empty() {
                write!(out, "array{}d(", shown.shape.len())?;
                (shown.shape.iter())
                    .try_for_each(|(first, last)| write!(out, "{first}..{last}, "))?;
                write!(out, "[")?;
            }
            for (place, entry) in shown.value.entries().iter().enumerate() {
                let number = match *entry {
                    Value::Int(number) => number,
                    _ => *values.next().expect("each shown variable has a value"),
                };
                let comma = if place == 0 { "" } else { ", " };
                match shown.is_bool {
                    true => write!(out, "{comma}{}", number == 1)?,
                    false => write!(out, "{comma}{number}")?,
                }
            }
            writeln!(out, "{};", if shown.shape.is_empty() { "" } else { "])" })?;
        }
        self.line("----------")
    }

    pub fn line(&mut self, line: &str) -> io::Result<()> {
        writeln!(self.out, "{line}")?;
        self.out.flush()
    }

    pub fn statistic(&mut self, name: &str, value: impl Display) -> io::Result<()> {
        writeln!(self.out, "%%%mzn-stat: {name}={value}")
    }
}
