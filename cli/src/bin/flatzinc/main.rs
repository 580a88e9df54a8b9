//! A solver for MiniZinc: it reads FlatZinc, and answers as the MiniZinc handbook asks.
//!
//! ```text
//! cargo build --release --bin flatzinc
//! minizinc --solver cli/minizinc/backtrail.msc model.mzn data.dzn
//! ```
//!
//! `reader.rs` turns the text into a program, `translate.rs` and `predicates.rs` turn that into a
//! model, and `search.rs` solves it. `library/` tells MiniZinc which global constraints to keep.

mod output;
mod search;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use backtrail::Budget;
use backtrail_cli::problems::flatzinc::{cut, reader};
use backtrail_cli::{Input, Result, note};
use clap::Parser;

use output::{COMPLETE, Printer, UNKNOWN, UNSATISFIABLE};
use search::{Ending, Options, Task};

/// Solves a FlatZinc model over integers and Booleans.
///
/// MiniZinc runs this program; see backtrail.msc beside its source. Ctrl-C, SIGTERM and -t all end
/// the search with the best solution so far.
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
    let started = Instant::now();
    let mut budget = Budget::unlimited().with_cancel(backtrail_cli::interrupt());
    if arguments.time_limit > 0 {
        budget = budget.with_timeout(Duration::from_millis(arguments.time_limit));
    }
    let (options, seed) = (&arguments.options, arguments.options.seed as u64);

    let watchdog = Watchdog::start(budget.clone());
    let Input { name, text } = match &arguments.file {
        Some(path) => backtrail_cli::read_input(path)?,
        None => Input {
            name: "ruler.fzn".into(),
            text: include_str!("ruler.fzn").into(),
        },
    };
    let placed = |(line, cause)| format!("{name}:{line}: {cause}");
    let mut program = reader::parse(&text, seed).map_err(placed)?;
    let (translation, reach) = cut::build(&program).map_err(placed)?;
    watchdog.stop();
    for warning in mem::take(&mut program.warnings) {
        note(format_args!("warning: {}", placed(warning)));
    }

    let init_time = started.elapsed();
    let mut printer = Printer {
        out: BufWriter::new(io::stdout().lock()),
        shown: mem::take(&mut program.shown),
        vars: translation.vars,
    };
    let optimizes = program.objective().is_some();
    let task = Task {
        options,
        built: &translation.built,
        optimizes,
        has_phases: !program.phases.is_empty(),
        printer: &mut printer,
        ending: Ending::default(),
    };
    let mut ending = task.run(|| tag(&text, seed), &mut budget)?;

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
        printer.line("%%%mzn-stat-end")?;
    }
    // Freeing a large model piece by piece would take a fifth as long as building it.
    process::exit(0)
}

/// Names a model for its checkpoint, by the hash of its text.
fn tag(text: &str, seed: u64) -> String {
    format!(
        "flatzinc {:016x} seed {seed}",
        backtrail_cli::stable_hash(text)
    )
}

/// Ends the process if the budget ends while a model is being read and built, which takes none.
struct Watchdog(mpsc::Sender<()>, thread::JoinHandle<()>);

impl Watchdog {
    fn start(budget: Budget) -> Self {
        let (sender, receiver) = mpsc::channel();
        let thread = thread::spawn(move || {
            let tick = Duration::from_millis(20);
            while receiver.recv_timeout(tick) == Err(RecvTimeoutError::Timeout) {
                if budget.check().is_err() {
                    let _ = writeln!(io::stdout(), "{UNKNOWN}");
                    process::exit(0);
                }
            }
        });
        Self(sender, thread)
    }

    fn stop(self) {
        drop(self.0);
        let _ = self.1.join();
    }
}
