//! A solver for MiniZinc: it reads FlatZinc, and answers as the MiniZinc handbook asks.
//!
//! ```text
//! cargo run --release --bin flatzinc -- --install
//! minizinc --solver backtrail model.mzn data.dzn
//! ```
//!
//! `problems/flatzinc/` turns the text into a model, and `search.rs` solves it. `cli/minizinc/`
//! tells MiniZinc which global constraints to keep.

mod copy;
mod install;
mod listing;
mod output;
mod search;
mod watchdog;

use std::io::{self, BufWriter};
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::time::{Duration, Instant};

use backtrail::Budget;
use backtrail::constraints::Solver;
use backtrail_cli::problems::flatzinc::{cut, reader};
use backtrail_cli::{Input, Result, note};
use clap::Parser;

use output::{COMPLETE, Printer, UNKNOWN, UNSATISFIABLE};
use search::{Ending, Options, Task};
use watchdog::watched;

/// Solves a FlatZinc model over integers and Booleans.
///
/// MiniZinc runs this program, once --install has set it up. Ctrl-C, SIGTERM and -t all end the
/// search with the best solution so far.
#[derive(Parser)]
#[command(name = "flatzinc", args_override_self = true)]
struct Arguments {
    /// A FlatZinc file, or - for standard input [default: a small built-in model]
    file: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
    /// Print statistics at the end
    #[arg(short = 's', long)]
    statistics: bool,
    /// Stop after this long, reading included, or with 0 never
    #[arg(short = 't', long, value_name = "MILLISECONDS", default_value_t = 0)]
    time_limit: u64,
    /// Set this solver up for MiniZinc, in FOLDER or else where MiniZinc looks
    #[arg(long, value_name = "FOLDER", exclusive = true)]
    install: Option<Option<PathBuf>>,
}

fn main() -> ExitCode {
    let Err(error) = run(&Arguments::parse()) else {
        return ExitCode::SUCCESS;
    };
    if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    note(format_args!("error: {error}"));
    ExitCode::FAILURE
}

fn run(arguments: &Arguments) -> Result<()> {
    if let Some(folder) = &arguments.install {
        return install::install(folder.as_deref());
    }
    let started = Instant::now();
    let mut budget = Budget::unlimited().with_cancel(backtrail_cli::interrupt());
    if arguments.time_limit > 0 {
        budget = budget.with_timeout(Duration::from_millis(arguments.time_limit));
    }
    let (options, seed) = (&arguments.options, arguments.options.seed as u64);

    let Input { name, text } = watched(&budget, Some(UNKNOWN), || read(arguments, seed))?;
    let placed = |(line, cause)| format!("{name}:{line}: {cause}");
    let (program, (translation, reach)) = watched(&budget, Some(UNKNOWN), || {
        let program = reader::parse(&text, seed).map_err(placed)?;
        let built = cut::build(&program).map_err(placed)?;
        if let Some(checkpoint) = &options.checkpoint {
            copy::keep(checkpoint, &text, seed)?;
        }
        Result::Ok((program, built))
    })?;
    for warning in &program.warnings {
        note(format_args!("warning: {}", placed(warning.clone())));
    }

    let init_time = started.elapsed();
    let mut printer = Printer {
        out: BufWriter::new(io::stdout().lock()),
        shown: program.shown.clone(),
        vars: translation.shown,
    };
    let optimizes = program.objective().is_some();
    let task = Task {
        options,
        program: &program,
        built: &translation.built,
        optimizes,
        printer: &mut printer,
        ending: Ending::default(),
    };
    let mut ending = task.run(|| copy::tag(&text, seed), &mut budget)?;

    let variables = program.variables.len();
    if let Some(reach) = reach.filter(|_| ending.exhausted) {
        ending.exhausted = (optimizes || ending.printed == 0)
            && cut::holds_beyond(program, reach, ending.objective, &mut budget);
        if !ending.exhausted {
            note(format_args!(
                "warning: {name}: unbounded variables were searched only within ±{reach}, \
                 which proves nothing beyond; give them bounds"
            ));
        }
    }
    match (ending.printed, ending.exhausted) {
        (0, true) => printer.line(UNSATISFIABLE)?,
        (0, false) => printer.line(UNKNOWN)?,
        (_, true) => printer.line(COMPLETE)?,
        (_, false) => {}
    }
    if arguments.statistics {
        printer.statistic("initTime", format_args!("{:.6}", init_time.as_secs_f64()))?;
        let solve_time = (started.elapsed() - init_time).as_secs_f64();
        printer.statistic("solveTime", format_args!("{solve_time:.6}"))?;
        printer.statistic("variables", variables)?;
        printer.statistic("nodes", ending.stats.steps)?;
        printer.statistic("restarts", ending.stats.restarts)?;
        printer.statistic("solutions", ending.printed)?;
        if let Some(objective) = ending.objective {
            printer.statistic("objective", objective)?;
        }
        // A bound within the cut says nothing of what lies beyond it.
        let at_the_root = || Solver::new().run(&translation.built).bound();
        let bound = match ending.exhausted {
            true => ending.objective,
            false => ending
                .bound
                .or_else(at_the_root)
                .filter(|_| reach.is_none()),
        };
        if let Some(bound) = bound {
            printer.statistic("objectiveBound", bound)?;
        }
        printer.line("%%%mzn-stat-end")?;
    }
    if let Some(error) = ending.unsaved {
        return Err(error.into());
    }
    // Freeing a large model piece by piece would take a fifth as long as building it.
    process::exit(0)
}

fn read(arguments: &Arguments, seed: u64) -> Result<Input> {
    let input = match &arguments.file {
        Some(path) => backtrail_cli::read_input(path)?,
        None => Input {
            name: "ruler.fzn".into(),
            text: include_str!("ruler.fzn").into(),
        },
    };
    match &arguments.options.checkpoint {
        Some(checkpoint) => copy::text_to_search(checkpoint, input, seed),
        None => Ok(input),
    }
}
