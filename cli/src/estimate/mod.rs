//! `--estimate`: how large a count is, and how long the same command would take to make it.
//!
//! The size comes from a sample. The speed comes from a trial of the very search that the command
//! would run, with its kernel, its threads, its shard and its checkpoint.

mod forecast;
mod trial;

use std::time::{Duration, Instant};

use backtrail::checkpoint::{Resumable, Shard};
use backtrail::queens::Counter;
use backtrail::systematic::{Estimate, Estimator};
use backtrail::{Budget, Count, Search, Stop, Tree};

use crate::{Flags, LongRun, Report, Result};
pub use forecast::{Figure, Forecast};
use trial::Trial;

const PROBES: u64 = 100_000;
/// Probes usually end here and not by the clock, so that one seed gives one estimate.
const PROBING_STEPS: u64 = 10_000_000;
const TRIAL: Duration = Duration::from_millis(500);
/// Once there is any estimate, no more time than this goes into making it better.
const PATIENCE: Duration = Duration::from_secs(5);
/// A unit that is left half done adds to the time but not to the sample, so each thread needs many.
const UNITS_PER_THREAD: u64 = 100;

/// The estimate of one command, which is made within that command's budget.
pub struct Estimation<'a> {
    long_run: &'a LongRun,
    flags: &'a Flags,
    started: Instant,
    /// The number of solutions at which the command would stop.
    limit: Option<u64>,
    /// The steps that it has taken.
    steps: u64,
}

/// A forecast, or why the budget allowed none.
pub type Attempt = std::result::Result<Forecast, Stop>;

impl<'a> Estimation<'a> {
    /// `started` is when the command began to set up its search.
    pub fn new(long_run: &'a LongRun, flags: &'a Flags, started: Instant) -> Self {
        Self {
            long_run,
            flags,
            started,
            limit: None,
            steps: 0,
        }
    }

    pub fn with_limit(self, limit: Option<u64>) -> Self {
        Self { limit, ..self }
    }

    /// Times `run`, which is a depth-first count of `tree`, and probes the tree for its size.
    pub fn tree(
        &mut self,
        tag: &str,
        run: impl Resumable + Search,
        tree: &impl Tree,
    ) -> Result<Attempt> {
        // The probes get the other half of the budget.
        let time = TRIAL.min(self.flags.timeout.unwrap_or(Duration::MAX) / 2);
        let steps = self.flags.max_steps.unwrap_or(u64::MAX) / 2;
        let run = &mut self.long_run.narrow(run);
        // A count with a limit takes a slower loop, even if the limit is out of reach.
        let limit = self.limit.map_or(u128::MAX, |_| 1 << 63);
        let advance = |run: &mut _, budget: &mut _| Search::count_up_to(run, limit, budget);
        let trial = self.trial(tag, run, advance, |trial| trial.time >= time, steps)?;
        Ok(trial.and_then(|trial| {
            if trial.is_finished {
                return Ok(trial.exact());
            }
            let estimate = self.probe(tree)?;
            let shards = self.long_run.shard.map_or(1, Shard::count);
            Ok(trial.as_start_of(&estimate, shards.into()))
        }))
    }

    /// Counts some of the units, which come in a shuffled order, and takes the rest to be like them.
    pub fn counter(&mut self, tag: &str, counter: Counter, threads: usize) -> Result<Attempt> {
        let mut counter = self.long_run.narrow(counter);
        let is_enough = |trial: &Trial| {
            let has_many = trial.steps >= UNITS_PER_THREAD * threads as u64;
            let has_some = trial.has_spread() && trial.steps >= 4 * threads as u64;
            has_some && trial.time >= if has_many { 2 * TRIAL } else { 2 * PATIENCE }
        };
        let steps = self.steps_left();
        let trial = self.trial(tag, &mut counter, Counter::advance, is_enough, steps)?;
        Ok(trial.and_then(|trial| {
            if trial.is_finished {
                return Ok(trial.exact());
            }
            if !trial.has_spread() {
                return Err(self.budget().check().err().unwrap_or(Stop::Incomplete));
            }
            Ok(trial.as_sample_of(counter.units()))
        }))
    }

    pub fn report(&self, attempt: Attempt) -> Report<'static> {
        let report = |forecast: Forecast| forecast.report(self.flags, self.limit);
        attempt
            .map_or_else(Report::stopped, report)
            .steps(self.steps)
    }

    fn probe(&mut self, tree: &impl Tree) -> std::result::Result<Estimate, Stop> {
        let estimator = Estimator::new().with_seed(self.flags.seed);
        let mut run = (estimator.with_probes(PROBES).expect("they are enough")).run(tree);
        let mut result = self.spend(PATIENCE, PROBING_STEPS, |budget| run.resume(budget));
        while result.is_err() && run.so_far().is_none() {
            self.budget().check()?;
            result = self.spend(TRIAL, u64::MAX, |budget| run.resume(budget));
        }
        match result {
            Err(Stop::Cancelled) => result,
            _ => result.or_else(|stop| run.so_far().ok_or(stop)),
        }
    }

    /// Runs `run` until `is_enough`, or for `steps`, or to the end of the search or of the budget.
    fn trial<R: Resumable>(
        &mut self,
        tag: &str,
        run: &mut R,
        advance: impl Fn(&mut R, &mut Budget) -> Count,
        is_enough: impl Fn(&Trial) -> bool,
        steps: u64,
    ) -> Result<std::result::Result<Trial, Stop>> {
        let saved = match self.long_run.prepare(tag, run, &mut self.budget())? {
            Ok(saved) => saved,
            Err(stop) => return Ok(Err(stop)),
        };
        let mut trial = Trial::new(saved, self.started.elapsed());
        loop {
            let (began, before) = (Instant::now(), self.steps);
            // However few the steps, they make several slices.
            let share = steps.div_ceil(8).min(steps - trial.steps);
            let count = self.spend(trial.next_slice(), share, |budget| advance(run, budget));
            trial.add(count, self.steps - before, began.elapsed());
            let is_paused = matches!(count.stop(), Some(Stop::Deadline | Stop::Steps));
            let is_over = !is_paused || trial.steps == steps || self.budget().check().is_err();
            match count.stop() {
                Some(Stop::Cancelled) => return Ok(Err(Stop::Cancelled)),
                Some(stop) if is_over && trial.steps == 0 => return Ok(Err(stop)),
                _ if is_over || trial.steps > 0 && is_enough(&trial) => return Ok(Ok(trial)),
                _ => {}
            }
        }
    }

    /// Runs `work` on what is left of the budget, but for no more than this time and these steps.
    fn spend<T>(&mut self, time: Duration, steps: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let mut budget = self.budget().with_timeout(time.min(self.time_left()));
        let result = budget.lend(steps, work);
        self.steps += self.steps_left() - budget.steps_left().unwrap_or(0);
        result
    }

    fn budget(&self) -> Budget {
        let budget = self.flags.budget().with_steps(self.steps_left());
        budget.with_timeout(self.time_left())
    }

    fn steps_left(&self) -> u64 {
        self.flags.max_steps.unwrap_or(u64::MAX) - self.steps
    }

    fn time_left(&self) -> Duration {
        (self.flags.timeout.unwrap_or(Duration::MAX)).saturating_sub(self.started.elapsed())
    }
}
