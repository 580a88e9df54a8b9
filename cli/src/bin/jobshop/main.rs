//! Schedules a job shop so that it ends as early as it can.
//!
//! ```text
//! cargo run --release --bin jobshop -- --svg schedule.svg
//! cargo run --release --bin jobshop -- ft10.txt --timeout 10
//! ```
//!
//! The model is in `problems/jobshop/model.rs`.

mod gantt;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use backtrail::constraints::Solver;
use backtrail::prelude::*;
use backtrail_cli::problems::jobshop::shop::{Schedule, Shop};
use backtrail_cli::problems::jobshop::{model, reader};
use backtrail_cli::svg::SvgFile;
use backtrail_cli::{Flags, Format, Report, Result, Verdict};
use clap::Parser;

/// Schedules a job shop so that it ends as early as it can, and proves that.
///
/// Beyond about 10 jobs on 10 machines the proof may never come. Ctrl-C, --timeout and --max-steps
/// all end the search with the best schedule so far.
#[derive(Parser)]
#[command(name = "jobshop")]
struct Arguments {
    /// A shop in the OR-Library format, or - for standard input [default: a small built-in shop]
    file: Option<PathBuf>,
    /// Draw the schedule as a Gantt chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

fn main() -> ExitCode {
    backtrail_cli::exit(run(&Arguments::parse()))
}

fn run(Arguments { file, svg, flags }: &Arguments) -> Result<Verdict> {
    let shop = match file {
        Some(path) => {
            let input = backtrail_cli::read_input(path)?;
            reader::parse(&input.text)
                .map_err(|(line, error)| format!("{}:{line}: {error}", input.name))?
        }
        None => Shop::random(6, 5, 0),
    };
    // A chart has no squares, so no shop is too large to draw.
    let picture = svg
        .as_deref()
        .map(|path| SvgFile::reserve(path, 0, 0))
        .transpose()?;
    let mut solver = Solver::new().with_seed(flags.seed);
    if let Some(threads) = flags.solving_threads()? {
        solver = solver.on(threads);
    }

    let (started, mut budget) = (Instant::now(), flags.budget());
    let (built, starts) = model::build(&shop)?;
    let mut search = solver.start_optimizing(&built);
    let optimum = search.optimize(&mut budget);
    let stop = optimum.stop();
    let best = optimum.found().map(|(solution, cost)| {
        let makespan = cost.value();
        let schedule: Schedule = starts.iter().map(|job| solution.values(job)).collect();
        assert_eq!(
            shop.makespan(&schedule),
            Some(makespan),
            "the schedule breaks a rule"
        );
        (schedule, makespan)
    });

    if let Some(picture) = picture {
        picture.save(
            best.as_ref()
                .map(|(schedule, makespan)| gantt::svg(&shop, schedule, *makespan)),
        )?;
    }
    let report = match best {
        Some((schedule, makespan)) => report(schedule, makespan, stop),
        None => stop.map_or_else(Report::none, Report::stopped),
    };
    Ok(report.steps(search.stats().steps).print(flags, started)?)
}

fn report(schedule: Schedule, makespan: i64, stop: Option<Stop>) -> Report<'static> {
    let headline = match stop {
        None => format!("makespan {makespan}, proved to be the least"),
        Some(stop) => format!("makespan {makespan}, not proved to be the least: {stop}"),
    };
    (stop.map_or_else(Report::found, Report::stopped))
        .headline(headline)
        .field("cost", makespan)
        .field("optimal", stop.is_none())
        .solution(move |out, format| match format {
            Format::Json => write!(out, "{}", serde_json::Value::from(schedule)),
            Format::Text => write_starts(out, &schedule, makespan.to_string().len()),
        })
}

fn write_starts(out: &mut dyn Write, schedule: &Schedule, width: usize) -> io::Result<()> {
    let job_width = (schedule.len() - 1).to_string().len();
    for (job, starts) in schedule.iter().enumerate() {
        write!(out, "job {job:job_width$} starts at")?;
        starts
            .iter()
            .try_for_each(|start| write!(out, " {start:width$}"))?;
        writeln!(out)?;
    }
    Ok(())
}
