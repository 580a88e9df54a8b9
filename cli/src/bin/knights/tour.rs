//! `knights tour`: one tour, or the reason that there is none.

use std::path::PathBuf;
use std::time::Instant;

use backtrail::knights::Knights;
use backtrail::prelude::*;
use backtrail_cli::svg::SvgFile;
use backtrail_cli::{Flags, Report, Result, Verdict};

use crate::{show, svg};

#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub enum Method {
    /// Construction, or a search if there are holes or a last square
    #[default]
    Auto,
    /// Backtracking, to the square with the fewest onward moves first
    #[value(alias = "dfs")]
    Warnsdorff,
}

pub fn run(
    knights: &Knights,
    method: Method,
    svg: Option<PathBuf>,
    flags: &Flags,
) -> Result<Verdict> {
    let reserve = |path: PathBuf| SvgFile::reserve(&path, knights.rows(), knights.columns());
    let picture = svg.map(reserve).transpose()?;
    let (started, mut budget) = (Instant::now(), flags.budget());
    let threads = flags.solving_threads()?;
    let (outcome, steps) = match method {
        Method::Auto => flags.metered(&mut budget, |budget| knights.tour(budget)),
        Method::Warnsdorff if knights.obstacle().is_some() => (Outcome::Exhausted, 0),
        Method::Warnsdorff => {
            let tree = knights.tree()?;
            let mut search = match threads {
                Some(threads) => DepthFirst::new().on(threads).start(&tree),
                None => DepthFirst::new().start(&tree),
            };
            (search.resume(&mut budget), search.stats().steps)
        }
    };
    let report = match outcome {
        Outcome::Found(tour) => {
            svg::save(picture, knights, Some(&tour))?;
            let found = Report::found().steps(steps);
            return Ok(show::print(knights, &tour, found, &budget, flags, started)?);
        }
        Outcome::Exhausted => (knights.obstacle()).map_or_else(Report::none, Report::none_because),
        Outcome::Stopped(stop) => Report::stopped(stop),
    };
    svg::save(picture, knights, None)?;
    Ok(report.steps(steps).print(flags, started)?)
}
