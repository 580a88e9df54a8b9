//! `knights list`: tours, each printed as soon as it is found.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Instant;

use backtrail::Stats;
use backtrail::knights::{Knights, Tour, Warnsdorff};
use backtrail::parallel::ThreadedDepthFirstRun;
use backtrail::prelude::*;

use crate::common::{Flags, Report, Result, Verdict, note_statistics};
use crate::show;

/// Threads hand over their tours after this many steps, or once the tours hold this many squares.
const BATCH: u64 = 1 << 18;

pub fn run(knights: &Knights, limit: Option<u64>, flags: &Flags) -> Result<Verdict> {
    let (started, mut budget) = (Instant::now(), flags.budget());
    let threads = flags.solving_threads()?;
    if let Some(obstacle) = knights.obstacle() {
        return Ok(Report::none_because(obstacle).print(flags, started)?);
    }
    let tree = knights.tree()?;
    let mut search: Box<dyn Search<Solution = Tour>> = match threads {
        Some(threads) => Box::new(Batched {
            run: DepthFirst::new().on(threads).run(tree),
            squares: knights.square_count().into(),
            ready: Vec::new(),
        }),
        None => Box::new(DepthFirst::new().run(tree)),
    };
    for number in 1..=limit.unwrap_or(u64::MAX) {
        let outcome = search.resume(&mut budget);
        let steps = search.stats().steps;
        let report = match outcome {
            Outcome::Found(tour) => {
                let report = Report::found().headline(format_args!("tour {number}"));
                let report = report.without_statistics();
                match show::print(knights, &tour, report, steps, &budget, flags, started)? {
                    Verdict::Found => continue,
                    verdict => return Ok(verdict),
                }
            }
            Outcome::Exhausted if number > 1 => break,
            Outcome::Exhausted => Report::none(),
            Outcome::Stopped(stop) => Report::stopped(stop),
        };
        return Ok(report.steps(steps).print(flags, started)?);
    }
    note_statistics(search.stats().steps, started);
    Ok(Verdict::Found)
}

/// A search on threads that finds many tours each time it sets them going, as that is dear.
struct Batched {
    run: ThreadedDepthFirstRun<Warnsdorff>,
    squares: u64,
    ready: Vec<Tour>,
}

impl Search for Batched {
    type Solution = Tour;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<Tour> {
        while self.ready.is_empty() {
            if let Err(stop) = budget.check() {
                return Outcome::Stopped(stop);
            }
            let batch = Mutex::new(&mut self.ready);
            let keep = |tour| {
                let mut batch = batch.lock().expect("no holder of the lock panics");
                batch.push(tour);
                if batch.len() as u64 * self.squares < BATCH {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            // Each batch begins by replaying a path, so it should go further than that.
            let steps = BATCH.max(4 * self.squares);
            let count = budget.lend(steps, |loan| self.run.for_each(loan, keep));
            if count.exact().is_some() {
                break;
            }
        }
        self.ready.pop().map_or(Outcome::Exhausted, Outcome::Found)
    }

    fn stats(&self) -> Stats {
        self.run.stats()
    }
}
