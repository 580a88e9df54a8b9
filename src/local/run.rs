//! The loop that every local strategy shares: build, repair, restart, and keep the best.

use alloc::{borrow::Cow, vec::Vec};
use core::fmt;

use super::record::Record;
use super::rule::{Rule, View};
use super::start::{self, Builder, StartError};
use crate::{Best, Budget, Outcome, Random, Repair, Search, Stats, Stop};

/// A local search under way, from the `run` method of any strategy in [`local`](super).
///
/// - A step is one attempt at a repair, also if the strategy then changes nothing. Building an
///   assignment costs no steps, but stops for time and cancellation, and resumes.
/// - [`best`](Search::best) is the assignment with the fewest conflicts since the last solution.
/// - After a solution the search begins afresh, and may find the same one again. If that solution
///   took no step, beginning afresh takes one, so that a step limit ends any loop over solutions.
/// - It is [`Exhausted`](Outcome::Exhausted) only if the problem
///   [is impossible](Repair::is_impossible), a variable has no permitted value, or no domain has
///   two values and the only assignment has been tried. It stops with [`Stop::Incomplete`] if no
///   conflicted variable has another value.
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::queens::Queens;
///
/// let mut run = MinConflicts::new().run(Queens::new(8)?).starting_from(vec![0; 8])?;
/// assert_eq!(run.step(), Outcome::Stopped(Stop::Steps));
///
/// let change = run.last_change().unwrap();
/// assert_eq!(run.values().nth(change.variable as usize), Some(change.to));
/// assert_eq!(run.values().filter(|&column| column == 0).count(), 7);
///
/// assert!(run.resume(&mut Budget::unlimited()).found().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a run does nothing until it is resumed"]
pub struct Run<P: Repair> {
    problem: P,
    rule: Rule,
    random: Random,
    phase: Phase,
    /// Complete in `Phase::Repairing`, and perhaps partial in `Phase::Building`.
    assignment: Option<P::Assignment>,
    attempt: Attempt,
    /// How many steps an attempt may go without a new low.
    patience: u64,
    record: Record,
    last_change: Option<Change>,
    stats: Stats,
}

/// One repair: a variable went from one value to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Change {
    /// The variable.
    pub variable: u32,
    /// The value that it had.
    pub from: u32,
    /// The value that it was given.
    pub to: u32,
}

#[derive(Clone, Debug)]
enum Phase {
    Building(Builder),
    Repairing,
    /// The assignment has been handed over as a solution.
    Solved,
    Exhausted,
}

/// The search from one fresh assignment.
#[derive(Clone, Copy, Debug, Default)]
struct Attempt {
    conflicts: u64,
    fewest: u64,
    steps_since_fewest: u64,
    took_a_step: bool,
    /// There is no other assignment.
    is_the_only: bool,
    /// No conflicted variable has another value.
    is_frozen: bool,
}

impl<P: Repair> Run<P> {
    pub(super) fn new(problem: P, rule: Rule, seed: u64, patience: u64) -> Self {
        Self {
            phase: match problem.is_impossible() {
                true => Phase::Exhausted,
                false => Phase::Building(Builder::default()),
            },
            problem,
            rule,
            random: Random::new(seed),
            assignment: None,
            attempt: Attempt::default(),
            patience,
            record: Record::default(),
            last_change: None,
            stats: Stats::default(),
        }
    }

    /// Goes on from these values, one for each variable, in place of any that the run has.
    ///
    /// A restart does not come back to them, so to stay near them set the strategy's patience to
    /// `u64::MAX`.
    ///
    /// # Errors
    ///
    /// If the number of values is wrong, or one is out of range or not permitted.
    pub fn starting_from(mut self, values: Vec<u32>) -> Result<Self, StartError> {
        start::check(&self.problem, &values)?;
        if !matches!(self.phase, Phase::Exhausted) {
            self.begin(Builder::from_values(values));
        }
        Ok(self)
    }

    /// Resumes for one step. `Stopped(Stop::Steps)` means that there is more to do.
    ///
    /// To look at the first assignment before any repair, resume with a budget of 0 steps.
    pub fn step(&mut self) -> Outcome<P::Solution> {
        self.resume(&mut Budget::unlimited().with_steps(1))
    }

    /// The problem being searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The present assignment. There is none until it is built, nor once it has become a solution.
    pub fn assignment(&self) -> Option<&P::Assignment> {
        let complete = matches!(self.phase, Phase::Repairing);
        self.assignment.as_ref().filter(|_| complete)
    }

    /// The value of each variable, or nothing if there is no [`assignment`](Self::assignment).
    pub fn values(&self) -> impl Iterator<Item = u32> {
        self.assignment().into_iter().flat_map(|assignment| {
            (0..self.problem.variables()).map(|variable| self.problem.value(assignment, variable))
        })
    }

    /// The number of conflicts, if there is an [`assignment`](Self::assignment).
    pub fn conflicts(&self) -> Option<u64> {
        self.assignment().map(|_| self.attempt.conflicts)
    }

    /// The variables that are in conflict, or none if there is no [`assignment`](Self::assignment).
    pub fn conflicted(&self) -> Cow<'_, [u32]> {
        let conflicted = |assignment| self.problem.conflicted(assignment);
        self.assignment().map(conflicted).unwrap_or_default()
    }

    /// What the latest step changed, if anything.
    pub fn last_change(&self) -> Option<Change> {
        self.last_change
    }

    fn begin(&mut self, builder: Builder) {
        // Dropped before the next is made, so that there are never two.
        if let Some(assignment) = self.assignment.take() {
            self.record.detach(&self.problem, &assignment);
        }
        self.phase = Phase::Building(builder);
        self.last_change = None;
    }

    fn restart(&mut self) {
        self.begin(Builder::default());
        self.stats.restarts += 1;
    }

    fn search(&mut self, budget: &mut Budget) -> Result<Option<P::Solution>, Stop> {
        loop {
            // Each phase takes its own meter, as their paces can differ a millionfold.
            match &mut self.phase {
                Phase::Building(builder) => {
                    let mut meter = budget.meter();
                    meter.tick()?;
                    let (problem, random) = (&self.problem, &mut self.random);
                    let assignment = self.assignment.get_or_insert_with(|| problem.blank());
                    match builder.complete(problem, assignment, random, meter)? {
                        Some(widest_domain) => self.begin_repairs(widest_domain),
                        None => self.phase = Phase::Exhausted,
                    }
                }
                Phase::Repairing if self.attempt.conflicts == 0 => return Ok(self.hand_over()),
                Phase::Repairing | Phase::Solved if self.attempt.is_the_only => return Ok(None),
                Phase::Repairing if self.attempt.is_frozen => return Err(Stop::Incomplete),
                Phase::Repairing if self.attempt.steps_since_fewest >= self.patience => {
                    budget.check()?;
                    // Growing patience reaches any length of plateau that a problem needs.
                    self.patience = self.patience.saturating_add(self.patience.div_ceil(8));
                    self.restart();
                }
                Phase::Repairing => self.repair(budget)?,
                Phase::Solved => {
                    budget.check()?;
                    if !self.attempt.took_a_step {
                        budget.spend(1);
                        self.stats.steps += 1;
                    }
                    self.restart();
                }
                Phase::Exhausted => return Ok(None),
            }
        }
    }

    fn begin_repairs(&mut self, widest_domain: u32) {
        let Some(assignment) = &self.assignment else {
            return;
        };
        let conflicts = self.problem.conflicts(assignment);
        self.attempt = Attempt {
            conflicts,
            fewest: conflicts,
            is_the_only: widest_domain <= 1,
            ..Attempt::default()
        };
        self.record.observe(conflicts);
        self.rule.reset(self.problem.variables(), widest_domain);
        self.phase = Phase::Repairing;
    }

    /// Takes steps until the attempt is solved, frozen or out of patience.
    fn repair(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (problem, attempt) = (&self.problem, &mut self.attempt);
        let Some(assignment) = &mut self.assignment else {
            return Err(Stop::Incomplete);
        };
        let mut meter = budget.meter();
        while attempt.conflicts > 0
            && attempt.steps_since_fewest < self.patience
            && !attempt.is_frozen
        {
            meter.step()?;
            self.stats.steps += 1;
            attempt.steps_since_fewest += 1;
            attempt.took_a_step = true;
            self.last_change = None;

            let conflicted = problem.conflicted(assignment);
            let view = View {
                problem,
                assignment: &*assignment,
                conflicted: &conflicted,
                to_best: attempt.fewest.wrapping_sub(attempt.conflicts) as i64,
            };
            let choice = match conflicted.is_empty() {
                true => None,
                false => self.rule.choose(&view, &mut self.random),
            };
            let Some((variable, to)) = choice else {
                attempt.is_frozen = !view.can_change();
                continue;
            };

            let from = problem.value(assignment, variable);
            self.last_change = Some(Change { variable, from, to });
            (self.record).before_change(problem, assignment, (variable, from));
            problem.assign(assignment, variable, to);
            attempt.conflicts = problem.conflicts(assignment);
            if attempt.conflicts < attempt.fewest {
                (attempt.fewest, attempt.steps_since_fewest) = (attempt.conflicts, 0);
                self.record.observe(attempt.conflicts);
            }
        }
        Ok(())
    }

    fn hand_over(&mut self) -> Option<P::Solution> {
        self.phase = Phase::Solved;
        self.record = Record::default();
        self.stats.solutions += 1;
        Some(self.problem.finish(self.assignment.take()?))
    }
}

impl<P: Repair> Search for Run<P> {
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        // A search that was cancelled beforehand does nothing, not even give a proof.
        (budget.meter().tick())
            .and_then(|()| self.search(budget))
            .into()
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn best(&self) -> Option<Best<P::Solution>> {
        Some(Best::Assignment {
            conflicts: self.record.conflicts()?,
            values: self.record.values(&self.problem, self.assignment()),
        })
    }

    fn lists_each_once(&self) -> bool {
        false
    }
}

impl<P: Repair> fmt::Debug for Run<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("conflicts", &self.conflicts())
            .field("last_change", &self.last_change)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
