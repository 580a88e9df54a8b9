//! Improving the first schedule with `Solver`, for as long as the budget lasts.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{mem, thread};

use backtrail::constraints::Solver;
use backtrail::prelude::*;
use backtrail_cli::problems::jobshop::shop::{Schedule, Shop};
use backtrail_cli::problems::jobshop::{dispatch, model};
use backtrail_cli::{Result, StatusLine};

pub struct Scheduled {
    pub schedule: Schedule,
    pub makespan: i64,
    /// No schedule ends before this.
    pub bound: i64,
    /// `None` if the schedule is proved to be the best.
    pub stop: Option<Stop>,
    pub steps: u64,
}

impl Scheduled {
    /// The bound, and how far it is from the makespan.
    pub fn gap(&self) -> String {
        let gap = 100.0 * (self.makespan - self.bound) as f64 / self.makespan as f64;
        format!("lower bound {}, gap {gap:.1}%", self.bound)
    }
}

pub fn schedule(shop: &Shop, solver: &Solver, budget: &mut Budget) -> Result<Scheduled> {
    let (schedule, makespan) = dispatch::first_schedule(shop);
    let bound = dispatch::lower_bound(shop);
    let mut best = Scheduled {
        schedule,
        makespan,
        bound,
        stop: None,
        steps: 0,
    };
    if makespan == bound {
        return Ok(best);
    }
    let status = StatusLine::new();
    let show =
        |best: &Scheduled| status.show(format!("makespan {}, {}", best.makespan, best.gap()));
    show(&best);

    let (shop, first) = (shop.clone(), best.schedule.clone());
    let (built, starts) = match unless_stopped(budget, move || model::build(&shop, &first)) {
        Ok(built) => built?,
        Err(stop) => {
            return Ok(Scheduled {
                stop: Some(stop),
                ..best
            });
        }
    };
    let mut search = solver.run(built);
    best.stop = loop {
        // The bound also rises between improvements.
        let outcome = budget.lend(1 << 10, |slice| search.improve(slice));
        best.bound = best.bound.max(search.bound().unwrap_or(0));
        let mut stop = None;
        match outcome {
            Outcome::Found((solution, cost)) => {
                best.schedule = starts.iter().map(|job| solution.values(job)).collect();
                best.makespan = cost.value();
            }
            Outcome::Exhausted => best.bound = best.makespan,
            Outcome::Stopped(Stop::Steps) => stop = budget.check().err(),
            Outcome::Stopped(why) => stop = Some(why),
        }
        if best.bound == best.makespan {
            break None;
        } else if stop.is_some() {
            break stop;
        }
        show(&best);
    };
    best.steps = search.stats().steps;
    // Freeing a large model piece by piece would overrun the time limit.
    mem::forget(search);
    Ok(best)
}

/// Does `work`, which takes no budget, on a thread that is left behind if the budget ends first.
fn unless_stopped<T: Send + 'static>(
    budget: &Budget,
    work: impl FnOnce() -> T + Send + 'static,
) -> std::result::Result<T, Stop> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(work()));
    loop {
        budget.check()?;
        match receiver.recv_timeout(Duration::from_millis(10)) {
            Err(RecvTimeoutError::Timeout) => {}
            done => return Ok(done.expect("the work has panicked")),
        }
    }
}
