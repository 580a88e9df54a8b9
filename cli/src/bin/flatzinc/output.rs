//! Printing solutions, verdicts and statistics as MiniZinc reads them.

use std::fmt::Display;
use std::io::{self, Write};

use backtrail::constraints::{Solution, Var};
use backtrail_cli::problems::flatzinc::program::{Shown, Value};

pub const COMPLETE: &str = "==========";
pub const UNSATISFIABLE: &str = "=====UNSATISFIABLE=====";
pub const UNKNOWN: &str = "=====UNKNOWN=====";

pub struct Printer<W> {
    pub out: W,
    pub shown: Vec<Shown>,
    /// For each variable of the program that is shown, its variable in the model.
    pub vars: Vec<Option<Var>>,
}

impl<W: Write> Printer<W> {
    /// Writes and flushes a solution.
    pub fn solution(&mut self, solution: &Solution) -> io::Result<()> {
        let out = &mut self.out;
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
                    Value::Var(var) => solution[self.vars[var].expect("a shown variable stays")],
                    _ => unreachable!("the reader lets only integers be shown"),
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
