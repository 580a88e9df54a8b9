//! `queens count` and `queens merge`.

use std::path::PathBuf;
use std::time::Instant;

use backtrail::prelude::*;
use backtrail::queens::{self, Counter, Kernel, Queens};
use backtrail_cli::estimate::{Estimation, Figure};
use backtrail_cli::{Counted, Flags, LongRun, Report, Result, Verdict};
use clap::ValueEnum;

use crate::board::{Board, check_unique, suits_row_by_row};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    board: Board,
    /// How to count
    #[arg(
        long,
        value_enum,
        default_value_t,
        value_name = "S",
        ignore_case = true
    )]
    strategy: Method,
    /// Count solutions that are rotations or reflections of each other once
    #[arg(long)]
    unique: bool,
    /// The instructions to count an open board with: auto, avx512, avx2 or portable
    #[arg(long, default_value = "auto")]
    kernel: String,
    /// The most memory for counting an open board, such as 512M or 4GB [default: what is available]
    #[arg(long, value_name = "SIZE", value_parser = backtrail_cli::parse_bytes)]
    memory_limit: Option<u64>,
    #[command(flatten)]
    long_run: LongRun,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Method {
    /// Join halves on an open board, and backtrack on any other
    #[default]
    Auto,
    /// Backtracking, row by row, with no use of symmetry
    Dfs,
    /// Backtracking on the row or column with the fewest open squares
    FewestFirst,
}

pub fn run(arguments: &Arguments, flags: &Flags) -> Result<Verdict> {
    let Arguments {
        strategy,
        unique,
        long_run,
        ..
    } = arguments;
    let (threads, kernel) = (
        flags.counting_threads()?,
        arguments.kernel.parse::<Kernel>()?,
    );
    let queens = arguments.board.queens()?;
    check_unique(&queens, *unique)?;
    let (started, mut budget) = (Instant::now(), flags.budget());
    let method = if *strategy == Method::Auto && queens.is_open() {
        Method::Auto
    } else if arguments.memory_limit.is_some() {
        let cause = "backtracking has no tables to limit";
        return Err(
            format!("--memory-limit needs an open board and --strategy auto: {cause}").into(),
        );
    } else if !arguments.kernel.eq_ignore_ascii_case("auto") {
        return Err(
            "--kernel needs an open board and --strategy auto: backtracking has no kernel".into(),
        );
    } else if *strategy == Method::Dfs || *strategy == Method::Auto && suits_row_by_row(&queens) {
        Method::Dfs
    } else {
        Method::FewestFirst
    };
    let counter = || {
        let builder = Counter::builder(queens.n()).with_kernel(kernel);
        match arguments.memory_limit {
            Some(bytes) => builder.with_memory_limit(bytes),
            None => builder,
        }
        .on(threads.clone())
        .build()
    };
    let backtracking = DepthFirst::new().on(threads.clone());
    let by_rows = || queens.row_by_row().map(|tree| backtracking.run(tree));
    let by_fewest = || queens.fewest_first().map(|tree| backtracking.run(tree));
    let (tag, unique) = (tag(&queens, method, *unique), unique.then(|| queens.n()));
    let mut report = if long_run.estimate {
        let mut estimation = Estimation::new(long_run, flags, started);
        let mut attempt = match method {
            Method::Auto => estimation.counter(&tag, counter()?, threads.count())?,
            Method::Dfs => estimation.tree(&tag, by_rows()?, &queens.row_by_row()?)?,
            Method::FewestFirst => estimation.tree(&tag, by_fewest()?, &queens.fewest_first()?)?,
        };
        if let (Ok(forecast), Some(n), None) = (&mut attempt, unique, long_run.shard) {
            forecast.count = up_to_symmetry(forecast.count, n, budget)?;
        }
        estimation.report(attempt)
    } else {
        let counted = match method {
            Method::Auto => long_run.count(&tag, counter()?, &mut budget)?,
            Method::Dfs => long_run.count(&tag, by_rows()?, &mut budget)?,
            Method::FewestFirst => long_run.count(&tag, by_fewest()?, &mut budget)?,
        };
        report(counted, unique, budget)?
    };
    if let Some(obstacle) = queens.obstacle() {
        backtrail_cli::note(format_args!("note: {obstacle}"));
        report = report.field("note", obstacle.to_string());
    }
    Ok(report.print(flags, started)?)
}

pub fn merge(files: &[PathBuf], flags: &Flags) -> Result<Verdict> {
    let counted = backtrail_cli::merge("queens ", files)?;
    let (started, unique) = (Instant::now(), unique_size(counted.tag()));
    Ok(report(counted, unique, flags.budget())?.print(flags, started)?)
}

/// `unique` has the board's size if the count is wanted up to symmetry. That takes the whole total,
/// so a shard reports all its solutions, and `merge` does the rest.
fn report(mut counted: Counted, unique: Option<u32>, budget: Budget) -> Result<Report<'static>> {
    if let Some(n) = unique.filter(|_| !counted.is_shard()) {
        counted.count = match counted.count {
            // This last part is short and cannot be saved, so a limit on steps must not cut it off
            // at the same place in every run.
            Count::Exact(total) => {
                queens::unique_from_total(n, total, &mut budget.with_steps(u64::MAX))?
            }
            Count::AtLeast(total, stop) => Count::AtLeast(total.div_ceil(8), stop),
        };
    }
    Ok(counted.report())
}

/// On a large board nearly every solution has eight different images.
fn up_to_symmetry(count: Figure, n: u32, budget: Budget) -> Result<Figure> {
    let mut unique = None;
    if let Figure::Exact(total) = count {
        unique = queens::unique_from_total(n, total, &mut budget.with_steps(u64::MAX))?.exact();
    }
    Ok(unique.map_or(count.divided_by(8.0), Figure::Exact))
}

/// Stored checkpoints carry this text, so its form must not change.
fn tag(queens: &Queens, method: Method, unique: bool) -> String {
    let method = match method {
        Method::Auto => "halves",
        Method::Dfs => "dfs",
        Method::FewestFirst => "fewest-first",
    };
    let mut tag = format!("queens n={} {method}", queens.n());
    if !queens.is_open() {
        let givens = format!("{queens}{}", queens.obstacle().is_some());
        tag += &format!(" board={:016x}", backtrail_cli::stable_hash(&givens));
    }
    tag + if unique { " unique" } else { "" }
}

fn unique_size(tag: &str) -> Option<u32> {
    let words = tag.strip_suffix(" unique")?.strip_prefix("queens n=")?;
    words.split(' ').next()?.parse().ok()
}
