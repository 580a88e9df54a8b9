//! `knights count`: how many tours there are.

use std::time::Instant;

use backtrail::knights::Knights;
use backtrail::prelude::*;

use crate::common::{Flags, Report, Result, Verdict};

pub fn run(knights: &Knights, flags: &Flags) -> Result<Verdict> {
    let (started, mut budget) = (Instant::now(), flags.budget());
    let strategy = DepthFirst::new().on(flags.counting_threads()?);
    let mut run = strategy.run(knights.tree()?);
    let report = Report::count(run.count(&mut budget));
    Ok(report.steps(run.stats().steps).print(flags, started)?)
}
