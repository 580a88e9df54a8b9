//! `knights list`: tours, each printed as soon as it is found.

use std::time::Instant;

use backtrail::knights::Knights;
use backtrail_cli::{Flags, Report, Result, Verdict};

use crate::show;

pub fn run(knights: &Knights, limit: Option<u64>, flags: &Flags) -> Result<Verdict> {
    let (started, budget) = (Instant::now(), flags.budget());
    if let Some(obstacle) = knights.obstacle() {
        return Ok(Report::none_because(obstacle).print(flags, started)?);
    }
    backtrail_cli::list(knights.tree()?, limit, flags, |tour, report| {
        Some(show::print(knights, &tour, report, &budget, flags, started))
    })
}
