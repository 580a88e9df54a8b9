//! Schedules a job shop so that it ends as early as it can.
//!
//! ```text
//! cargo run --release --bin jobshop -- --svg schedule.svg
//! cargo run --release --bin jobshop -- ft10.txt --timeout 10
//! ```
//!
//! The model is in `problems/jobshop/model.rs`.

mod gantt;
mod search;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use backtrail::constraints::Solver;
use backtrail_cli::problems::jobshop::reader;
use backtrail_cli::problems::jobshop::shop::{Schedule, Shop};
use backtrail_cli::svg::SvgFile;
use backtrail_cli::{Flags, Format, Report, Result, Verdict};
use clap::Parser;

use search::Scheduled;

/// Schedules a job shop so that it ends as early as it can, and proves that.
///
/// Beyond about 10 jobs on 10 machines the proof may never come. Ctrl-C, --timeout and --max-steps
/// all end the search with the best schedule so far.
#[derive(Parser)]
#[command(name = "jobshop")]
struct Arguments {
    /// A shop in the OR-Library's or Taillard's layout, or - for standard input [default: a small one]
    file: Option<PathBuf>,
    /// In a file of many shops, the one with this name, or at this place from 1
    #[arg(long, value_name = "NAME", requires = "file")]
    instance: Option<String>,
    /// Draw the schedule as a Gantt chart
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

fn main() -> ExitCode {
    backtrail_cli::exit(run(&Arguments::parse()))
}

fn run(
    Arguments {
        file,
        instance,
        svg,
        flags,
    }: &Arguments,
) -> Result<Verdict> {
    let shop = match file {
        Some(path) => {
            let input = backtrail_cli::read_input(path)?;
            reader::parse_one_of(&input.text, instance.as_deref())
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
    let best = search::schedule(&shop, &solver, &mut budget)?;
    assert_eq!(
        shop.makespan(&best.schedule),
        Some(best.makespan),
        "the schedule breaks a rule"
    );
    if let Some(picture) = picture {
        picture.save(Some(gantt::svg(&shop, &best.schedule, best.makespan)))?;
    }
    Ok(report(best).print(flags, started)?)
}

fn report(best: Scheduled) -> Report<'static> {
    let Scheduled { makespan, stop, .. } = best;
    let headline = match stop {
        None => format!("makespan {makespan}, proved to be the least"),
        Some(stop) => format!(
            "makespan {makespan}, not proved to be the least ({}): {stop}",
            best.gap()
        ),
    };
    let schedule = best.schedule;
    (stop.map_or_else(Report::found, Report::stopped))
        .headline(headline)
        .field("cost", makespan)
        .field("optimal", stop.is_none())
        .field("lower_bound", best.bound)
        .steps(best.steps)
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
