//! `queens solve`: one solution, by the strategy asked for.

use std::path::PathBuf;
use std::time::Instant;

use backtrail::prelude::*;
use backtrail::queens::{self, Queens, Solution};
use backtrail_cli::svg::SvgFile;
use backtrail_cli::{Flags, Report, Result, Verdict};
use clap::ValueEnum;

use crate::board::Board;
use crate::show::Printer;
use crate::svg;

/// Beyond this size `Queens::solve` gives the formula's solution of an open board. `auto` then
/// streams that solution instead, which takes no memory and has no limit on n.
const LARGEST_STORED: u32 = 1_000_000;

#[derive(Default, clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    board: Board,
    /// How to search
    #[arg(
        long,
        value_enum,
        default_value_t,
        value_name = "S",
        ignore_case = true
    )]
    strategy: Method,
    /// Also draw the solution into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Method {
    /// The best way for the board
    #[default]
    Auto,
    /// Backtracking, row by row in column order
    Dfs,
    /// Backtracking on the row or column with the fewest open squares
    FewestFirst,
    /// Iterative deepening, row by row
    Deepening,
    /// Limited discrepancy search, fewest options first
    Discrepancy,
    /// Seeded restarts, fewest options first
    Restarts,
    /// Local search, for up to 100,000,000 queens
    MinConflicts,
    /// Tabu search
    Tabu,
    /// Simulated annealing
    Annealing,
    /// Backtracking, restarts and min-conflicts in a race
    Portfolio,
    /// A seeded random solution of an open board, for up to 1,000,000,000 queens
    Random,
    /// The solution by formula of an open board of any size
    Formula,
}

/// How a search ended.
struct Attempt {
    outcome: Outcome<Solution>,
    steps: u64,
    /// The conflicts of the best assignment, if a local search was stopped.
    conflicts: Option<u64>,
}

pub fn run(arguments: &Arguments, flags: &Flags) -> Result<Verdict> {
    let Arguments {
        board,
        strategy,
        svg,
    } = arguments;
    let reserve = |n| {
        svg.as_ref()
            .map(|path| SvgFile::reserve(path, n, n))
            .transpose()
    };
    let threads = flags.solving_threads()?;
    let constructs = matches!(strategy, Method::Auto | Method::Random | Method::Formula);
    if let Some(n) = board.bare_size().filter(|_| constructs) {
        return construct(n, *strategy, reserve(n)?, flags);
    }
    let queens = board.queens()?;
    let picture = reserve(queens.n())?;
    if constructs && queens.is_open() {
        return construct(queens.n(), *strategy, picture, flags);
    }
    let (started, mut budget) = (Instant::now(), flags.budget());
    let Attempt {
        outcome,
        steps,
        conflicts,
    } = search(&queens, *strategy, threads, flags, &mut budget)?;
    if let Some(file) = picture {
        let columns = outcome.clone().found().map(Solution::into_columns);
        svg::save(file, &queens, columns)?;
    }
    let report = match (queens.obstacle(), outcome, conflicts) {
        (Some(obstacle), ..) => Report::none_because(obstacle),
        (_, Outcome::Found(solution), _) => {
            let (printer, found) = (Printer::new(&budget, flags, started), Report::found());
            return Ok(printer.solution(found.steps(steps), &queens, &solution)?);
        }
        (_, Outcome::Exhausted, _) => Report::none(),
        (_, Outcome::Stopped(stop), None) => Report::stopped(stop),
        (_, Outcome::Stopped(stop), Some(conflicts)) => Report::stopped(stop)
            .headline(format!(
                "stopped without an answer: {stop}; conflicts in the best try: {conflicts}"
            ))
            .field("conflicts", conflicts),
    };
    Ok(report.steps(steps).print(flags, started)?)
}

fn search(
    queens: &Queens,
    method: Method,
    threads: Option<Threads>,
    flags: &Flags,
    budget: &mut Budget,
) -> Result<Attempt> {
    let seed = flags.seed;
    let (restarts, repairs) = (
        Restarts::new().with_seed(seed),
        MinConflicts::new().with_seed(seed),
    );
    Ok(match method {
        Method::Auto => {
            let mut solver = queens.solver().with_seed(seed);
            if let Some(threads) = threads {
                solver = solver.on(threads);
            }
            let (outcome, steps) = flags.metered(budget, |budget| solver.solve_within(budget));
            Attempt {
                outcome,
                steps,
                conflicts: None,
            }
        }
        Method::Dfs => attempt(backtracking(threads), queens.row_by_row()?, budget),
        Method::FewestFirst => attempt(backtracking(threads), &queens.fewest_first()?, budget),
        Method::Deepening => attempt(Deepening::new(), queens.row_by_row()?, budget),
        Method::Discrepancy => attempt(Discrepancy::new(), &queens.fewest_first()?, budget),
        Method::Restarts => attempt(restarts, &queens.fewest_first()?, budget),
        Method::MinConflicts => attempt(repairs, queens, budget),
        Method::Tabu => attempt(Tabu::new().with_seed(seed), queens, budget),
        Method::Annealing => attempt(Annealing::new().with_seed(seed), queens, budget),
        Method::Portfolio => {
            let portfolio = Portfolio::new()
                .with(DepthFirst::new())
                .with(restarts)
                .with(repairs);
            attempt(
                portfolio.on(flags.counting_threads()?),
                queens.row_by_row()?,
                budget,
            )
        }
        Method::Random | Method::Formula => {
            return Err("the strategies random and formula need an open board".into());
        }
    })
}

fn backtracking<P>(threads: Option<Threads>) -> Box<dyn backtrail::Strategy<P>>
where
    P: Tree<Solution: Send> + Sync,
{
    match threads {
        Some(threads) => Box::new(DepthFirst::new().on(threads)),
        None => Box::new(DepthFirst::new()),
    }
}

fn attempt<P: Problem<Solution = Solution>>(
    strategy: impl backtrail::Strategy<P>,
    problem: &P,
    budget: &mut Budget,
) -> Attempt {
    let mut search = strategy.start(problem);
    let outcome = search.resume(budget);
    let stopped = matches!(outcome, Outcome::Stopped(_));
    let conflicts = match stopped.then(|| search.best()) {
        Some(Some(Best::Assignment { conflicts, .. })) => Some(conflicts),
        _ => None,
    };
    let steps = search.stats().steps;
    Attempt {
        outcome,
        steps,
        conflicts,
    }
}

/// Solves an open board without searching.
fn construct(n: u32, method: Method, picture: Option<SvgFile>, flags: &Flags) -> Result<Verdict> {
    let (started, mut budget) = (Instant::now(), flags.budget());
    let printer = Printer::new(&budget, flags, started);
    let Some(formula) = queens::formula(n) else {
        draw_open(picture, n, || None)?;
        let reason = "the boards of 2 and 3 are too small for their queens";
        return Ok(Report::none_because(reason).print(flags, started)?);
    };
    if method == Method::Formula || method == Method::Auto && n > LARGEST_STORED {
        draw_open(picture, n, || Some(formula.clone().collect()))?;
        // Unchecked, the columns stream out at once and in constant memory.
        return Ok(match flags.summary {
            true => printer.checked(Report::found(), formula)?,
            false => printer.write(Report::found(), formula, |_| false)?,
        });
    }

    let (outcome, steps) = flags.metered(&mut budget, |budget| match method {
        Method::Random => queens::random_solution(n, flags.seed, budget),
        _ => Ok(Queens::new(n)?
            .solver()
            .with_seed(flags.seed)
            .solve_within(budget)),
    });
    let outcome = outcome?;
    draw_open(picture, n, || {
        outcome.clone().found().map(Solution::into_columns)
    })?;
    let report = match outcome {
        Outcome::Found(solution) => {
            let columns = solution.columns().iter().copied();
            return Ok(printer.checked(Report::found().steps(steps), columns)?);
        }
        Outcome::Exhausted => Report::none(),
        Outcome::Stopped(stop) => Report::stopped(stop),
    };
    Ok(report.steps(steps).print(flags, started)?)
}

/// Draws the open board's solution, if a picture was asked for.
fn draw_open(
    picture: Option<SvgFile>,
    n: u32,
    columns: impl FnOnce() -> Option<Vec<u32>>,
) -> Result<()> {
    picture.map_or(Ok(()), |file| svg::save(file, &Queens::new(n)?, columns()))
}
