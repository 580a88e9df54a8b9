//! `queens list`: solutions, each printed as soon as it is found.

use std::time::Instant;

use backtrail::queens::{Queens, Solution};
use backtrail_cli::{Flags, Report, Result, Verdict};

use crate::board::{check_unique, suits_row_by_row};
use crate::show::Printer;

pub fn run(queens: &Queens, limit: Option<u64>, unique: bool, flags: &Flags) -> Result<Verdict> {
    let started = Instant::now();
    check_unique(queens, unique)?;
    if let Some(obstacle) = queens.obstacle() {
        return Ok(Report::none_because(obstacle).print(flags, started)?);
    }
    let printer = Printer::new(&flags.budget(), flags, started);
    let print = |solution: Solution, report| {
        let wanted = !unique || solution == solution.canonical();
        wanted.then(|| printer.solution(report, queens, &solution))
    };
    if unique || suits_row_by_row(queens) {
        backtrail_cli::list(queens.row_by_row()?, limit, flags, print)
    } else {
        backtrail_cli::list(queens.fewest_first()?, limit, flags, print)
    }
}
