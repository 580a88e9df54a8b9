//! Solves sudoku puzzles, or counts their solutions.
//!
//! ```text
//! cargo run --release --bin sudoku -- puzzles.txt
//! cargo run --release --bin sudoku -- puzzles.txt --count --limit 2
//! ```
//!
//! The model is in `problems/sudoku/model.rs`, and `generate.rs` makes puzzles with it.

mod show;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use backtrail::Strategy;
use backtrail::prelude::*;
use backtrail_cli::problems::sudoku::model::Sudoku;
use backtrail_cli::problems::sudoku::reader::Puzzle;
use backtrail_cli::problems::sudoku::{generate, model, reader};
use backtrail_cli::{Flags, Report, Result, Verdict, note, note_statistics};
use clap::{Parser, ValueEnum};

/// Solves sudoku puzzles, or counts their solutions.
///
/// A puzzle is 81 cells on a line, perhaps among labels that end in colons, or nine lines of nine,
/// with or without rules, separators and a title. A blank is . or 0 or _ or an empty cell between
/// separators. A file may hold many puzzles, which share one budget.
#[derive(Parser)]
#[command(name = "sudoku")]
struct Arguments {
    /// A file of puzzles, or - for standard input [default: a puzzle made from the seed]
    file: Option<PathBuf>,
    /// Count each puzzle's solutions
    #[arg(long)]
    count: bool,
    /// Show up to K solutions of each puzzle, or with --count stop counting at K
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// How to search
    #[arg(long, value_enum, default_value_t = Method::Auto, value_name = "S", ignore_case = true)]
    strategy: Method,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// The best way, which is backtracking
    Auto,
    /// Backtracking
    Dfs,
    /// Iterative deepening
    Deepening,
    /// Limited discrepancy search
    Discrepancy,
    /// Seeded restarts
    Restarts,
    /// Backtracking, discrepancy search and restarts in a race
    Portfolio,
}

fn main() -> ExitCode {
    backtrail_cli::exit(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<Verdict> {
    let flags = &arguments.flags;
    let strategy = strategy(arguments)?;
    let puzzles = match &arguments.file {
        Some(path) => read_puzzles(path)?,
        None => vec![built_in_puzzle(flags.seed)],
    };
    let (started, mut budget) = (Instant::now(), flags.budget());
    let (mut worst, mut steps) = (Verdict::Found, 0);
    for (number, puzzle) in (1..).zip(&puzzles) {
        if puzzles.len() > 1 && !flags.json {
            let gap = if number > 1 { "\n" } else { "" };
            writeln!(io::stdout(), "{gap}puzzle {number}, line {}", puzzle.line)?;
        }
        let started = Instant::now();
        let print = |report: Report<'_>| {
            let report = report.field("puzzle", number).without_statistics();
            report.print(flags, started)
        };
        let verdict = match Sudoku::new(&puzzle.grid) {
            Err(clash) if arguments.count => {
                print(Report::count(Count::Exact(0)).field("reason", clash.to_string()))?
            }
            Err(clash) => print(Report::none_because(clash))?,
            Ok(sudoku) => {
                let mut search = strategy.start(&sudoku);
                let verdict = if arguments.count {
                    let limit = arguments.limit.map_or(u128::MAX, u128::from);
                    let count = search.count_up_to(limit, &mut budget);
                    print(Report::count(count).steps(search.stats().steps))?
                } else {
                    solve(&mut search, puzzle, arguments.limit, &mut budget, print)?
                };
                steps += search.stats().steps;
                verdict
            }
        };
        worst = worst.max(verdict);
    }
    note_statistics(steps, started);
    Ok(worst)
}

fn strategy(arguments: &Arguments) -> Result<Box<dyn Strategy<Sudoku>>> {
    let flags = &arguments.flags;
    let threads = if arguments.count {
        Some(flags.counting_threads()?)
    } else {
        flags.solving_threads()?
    };
    let restarts = Restarts::new().with_seed(flags.seed);
    Ok(match (arguments.strategy, threads) {
        (Method::Auto | Method::Dfs, Some(threads)) => Box::new(DepthFirst::new().on(threads)),
        (Method::Auto | Method::Dfs, None) => Box::new(DepthFirst::new()),
        (Method::Deepening, _) => Box::new(Deepening::new()),
        (Method::Discrepancy, _) => Box::new(Discrepancy::new()),
        (Method::Restarts, _) => Box::new(restarts),
        (Method::Portfolio, threads) => {
            let threads = threads.map_or(Threads::new(1), Ok)?;
            let race = Portfolio::new().with(DepthFirst::new()).with(restarts);
            Box::new(race.with(Discrepancy::new()).on(threads))
        }
    })
}

/// Prints the first solution, or up to `limit` of them as they are found.
fn solve(
    search: &mut impl Search<Solution = model::Grid>,
    puzzle: &Puzzle,
    limit: Option<u64>,
    budget: &mut Budget,
    print: impl Fn(Report<'_>) -> io::Result<Verdict>,
) -> io::Result<Verdict> {
    for number in 1..=limit.unwrap_or(1) {
        let report = match search.resume(budget) {
            Outcome::Found(solution) => show::checked(Report::found(), &puzzle.grid, solution),
            Outcome::Exhausted if number > 1 => break,
            Outcome::Exhausted => return print(Report::none().steps(search.stats().steps)),
            Outcome::Stopped(stop) => {
                return print(Report::stopped(stop).steps(search.stats().steps));
            }
        };
        let report = match limit {
            Some(_) => report.headline(format_args!("solution {number}")),
            None => report,
        };
        print(report.steps(search.stats().steps))?;
    }
    Ok(Verdict::Found)
}

fn read_puzzles(path: &Path) -> Result<Vec<Puzzle>> {
    let input = backtrail_cli::read_input(path)?;
    Ok(reader::parse(&input.text).map_err(|error| format!("{}:{error}", input.name))?)
}

fn built_in_puzzle(seed: u64) -> Puzzle {
    let grid = generate::puzzle(seed);
    note(format_args!(
        "a puzzle made from seed {seed}\n{}\n",
        show::drawn(&grid)
    ));
    Puzzle { line: 1, grid }
}
