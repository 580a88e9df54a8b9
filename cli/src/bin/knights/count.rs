//! `knights count` and `knights merge`: how many tours there are.

use std::path::PathBuf;
use std::time::Instant;

use backtrail::knights::Knights;
use backtrail::prelude::*;
use backtrail_cli::estimate::Estimation;
use backtrail_cli::{Flags, LongRun, Result, Verdict};

pub fn run(knights: &Knights, long_run: &LongRun, flags: &Flags) -> Result<Verdict> {
    let (started, mut budget) = (Instant::now(), flags.budget());
    let strategy = DepthFirst::new().on(flags.counting_threads()?);
    let (tag, run) = (tag(knights), strategy.run(knights.tree()?));
    if long_run.estimate {
        let mut estimation = Estimation::new(long_run, flags, started);
        let attempt = estimation.tree(&tag, run, &knights.tree()?)?;
        return Ok(estimation.report(attempt).print(flags, started)?);
    }
    let counted = long_run.count(&tag, run, &mut budget)?;
    let mut report = counted.report();
    if let Some(obstacle) = knights
        .obstacle()
        .filter(|_| counted.count.exact().is_some())
    {
        report = report.field("reason", obstacle.to_string());
    }
    Ok(report.print(flags, started)?)
}

pub fn merge(files: &[PathBuf], flags: &Flags) -> Result<Verdict> {
    let started = Instant::now();
    let merged = backtrail_cli::merge("knights", files)?;
    Ok(merged.report().print(flags, started)?)
}

/// Names every parameter, so that a checkpoint of another count is refused. The number after
/// "warnsdorff" has to rise whenever the tree's order or pruning changes.
fn tag(knights: &Knights) -> String {
    let kind = if knights.is_closed() {
        "closed"
    } else {
        "open"
    };
    let mut tag = format!(
        "knights {}x{} {kind} warnsdorff-1",
        knights.rows(),
        knights.columns()
    );
    let start = knights.start().map(|square| ("start", square));
    let end = knights.end().map(|square| ("end", square));
    let holes = knights.holes().map(|square| ("hole", square));
    for (name, (row, column)) in start.into_iter().chain(end).chain(holes) {
        tag += &format!(" {name}={row},{column}");
    }
    tag
}
