//! The loop that every local strategy shares: build, repair, restart, and keep the best.

use alloc::{borrow::Cow, vec::Vec};

use super::best::BestAssignment;
use super::frozen::Mobility;
use super::rule::{Rule, View};
use super::start::{self, Builder, StartError};
use crate::{Best, Budget, Outcome, Random, Rank, Repair, Search, Stats, Stop};

/// A local search under way, from the `run` method of any strategy in [`local`](super).
///
/// - A step is one attempt at a repair, even if the strategy then changes nothing. Building an
///   assignment costs no steps, but it stops for a timeout or a cancel, and can be resumed.
/// - [`best`](Search::best) is the assignment with the fewest conflicts since the last solution.
/// - After a solution the search begins afresh, and may find the same one again. If that solution
///   took no step, beginning afresh takes one, so that a step limit ends any loop over solutions.
/// - It is [`Exhausted`](Outcome::Exhausted) in three cases only: the problem
///   [is impossible](Repair::is_impossible), a variable has no permitted value, or no domain has
///   two values and the only assignment has been tried.
/// - It stops with [`Stop::Incomplete`] if no conflicted variable has another value.
/// - A budget cannot interrupt one call of the problem's methods. [`Repair`] says which of them
///   can be slow.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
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
    best: BestAssignment,
    last_change: Option<Change>,
    stats: Stats,
}

/// One repair: a variable went from one value to another.
///
/// ```
/// use backtrail::prelude::*;
///
/// // One variable with two values, of which 0 is a conflict.
/// let problem = ValueRepair::new([2], |_, _, value| usize::from(value == 0));
/// let mut run = MinConflicts::new().run(problem).starting_from(vec![0])?;
/// assert_eq!(run.step(), Outcome::Found(vec![1]));
/// let change = run.last_change().unwrap();
/// assert_eq!((change.variable, change.from, change.to), (0, 0, 1));
/// # Ok::<(), backtrail::local::StartError>(())
/// ```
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
    /// The assignment has been returned as a solution.
    Solved,
    Exhausted,
}

/// The part of a search from one fresh assignment to the next restart.
#[derive(Clone, Copy, Debug, Default)]
struct Attempt {
    conflicts: u64,
    fewest: u64,
    steps_since_fewest: u64,
    took_a_step: bool,
    /// No domain has two values, so there is no other assignment.
    is_the_only: bool,
    mobility: Mobility,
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
            best: BestAssignment::default(),
            last_change: None,
            stats: Stats::default(),
        }
    }

    /// Goes on from these values, one for each variable, in place of any that the run has.
    ///
    /// A restart does not come back to them, so to stay near them set the strategy's patience to
    /// `u64::MAX`. This call checks every value, and has no budget.
    ///
    /// # Errors
    ///
    /// If the number of values is wrong, or one is out of range or not permitted.
    pub fn starting_from(mut self, values: Vec<u32>) -> Result<Self, StartError> {
        start::check(&self.problem, &values)?;
        if !matches!(self.phase, Phase::Exhausted) {
            // This cannot stop, as its budget has no limit.
            let _ = self.begin(Builder::from_values(values), &mut Budget::unlimited());
        }
        Ok(self)
    }

    /// Resumes for one step. `Stopped(Stop::Steps)` means that there is more to do.
    ///
    /// To look at the first assignment before any repair, resume with a budget of 0 steps.
    pub fn step(&mut self) -> Outcome<P::Solution> {
        self.resume(&mut Budget::steps(1))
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

    /// The number of conflicts, if there is an [`assignment`](Self::assignment) and the problem
    /// [knows](Repair::knows_total) it.
    pub fn conflicts(&self) -> Option<u64> {
        let conflicts = self.assignment().map(|_| self.attempt.conflicts);
        conflicts.filter(|&conflicts| conflicts == 0 || self.problem.knows_total())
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

    /// Drops the present assignment, and turns to building another.
    fn begin(&mut self, builder: Builder, budget: &mut Budget) -> Result<(), Stop> {
        self.copy_best(budget)?;
        // It is dropped before the next one is made, so that there are never two in memory.
        self.assignment = None;
        self.phase = Phase::Building(builder);
        self.last_change = None;
        Ok(())
    }

    fn restart(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        self.begin(Builder::default(), budget)?;
        self.stats.restarts += 1;
        Ok(())
    }

    fn copy_best(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        match &self.assignment {
            Some(assignment) => (self.best).copy_out(&self.problem, assignment, budget.meter()),
            None => Ok(()),
        }
    }

    /// Each loop that this calls takes a meter of its own. A meter learns how often to read the
    /// clock from the pace of its loop, and these paces can differ a millionfold.
    fn search(&mut self, budget: &mut Budget) -> Result<Option<P::Solution>, Stop> {
        loop {
            match self.phase {
                Phase::Building(ref mut builder) => {
                    budget.meter().tick()?;
                    let (problem, random) = (&self.problem, &mut self.random);
                    let assignment = self.assignment.get_or_insert_with(|| problem.blank());
                    match builder.complete(problem, assignment, random, budget)? {
                        Some(widest_domain) => self.begin_repairs(widest_domain),
                        None => self.phase = Phase::Exhausted,
                    }
                }
                Phase::Repairing if self.attempt.conflicts == 0 => return Ok(self.take_solution()),
                Phase::Repairing | Phase::Solved if self.attempt.is_the_only => return Ok(None),
                Phase::Repairing if matches!(self.attempt.mobility, Mobility::Frozen) => {
                    return Err(Stop::Incomplete);
                }
                Phase::Repairing if matches!(self.attempt.mobility, Mobility::Scanning(_)) => {
                    self.finish_scan(budget)?;
                }
                Phase::Repairing if self.attempt.steps_since_fewest >= self.patience => {
                    budget.check()?;
                    self.restart(budget)?;
                    // The patience grows, so that in the end it outlasts any plateau.
                    self.patience = self.patience.saturating_add(self.patience.div_ceil(8));
                }
                Phase::Repairing if self.best.log_is_full(self.problem.variables()) => {
                    self.copy_best(budget)?;
                }
                Phase::Repairing => self.repair(budget)?,
                Phase::Solved => {
                    budget.check()?;
                    self.restart(budget)?;
                    if !self.attempt.took_a_step {
                        budget.spend(1);
                        self.stats.steps += 1;
                    }
                }
                Phase::Exhausted => return Ok(None),
            }
        }
    }

    /// Finds out whether the search is frozen, where a quick scan could not tell.
    fn finish_scan(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mobility = &mut self.attempt.mobility;
        if let (Mobility::Scanning(scan), Some(assignment)) = (&mut *mobility, &self.assignment) {
            let (conflicted, mut meter) = (self.problem.conflicted(assignment), budget.meter());
            let is_frozen = scan.finish(&self.problem, assignment, &conflicted, || meter.tick())?;
            *mobility = Mobility::known(is_frozen);
        }
        Ok(())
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
        self.best.observe(conflicts);
        self.rule.reset(self.problem.variables(), widest_domain);
        self.phase = Phase::Repairing;
    }

    /// Takes steps until the attempt is solved or out of patience, or [`search`](Self::search) has
    /// other work to do first.
    fn repair(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (problem, attempt) = (&self.problem, &mut self.attempt);
        let Some(assignment) = &mut self.assignment else {
            return Err(Stop::Incomplete);
        };
        let mut steps_left = budget.steps_left().unwrap_or(u64::MAX);
        let mut meter = budget.meter();
        while attempt.conflicts > 0 && attempt.steps_since_fewest < self.patience {
            meter.tick()?;
            steps_left = steps_left.checked_sub(1).ok_or(Stop::Steps)?;
            let conflicted = problem.conflicted(assignment);
            let view = View {
                problem,
                assignment: &*assignment,
                conflicted: &conflicted,
                to_best: attempt.fewest.wrapping_sub(attempt.conflicts) as i64,
            };
            let choice = match conflicted.is_empty() {
                true => None,
                false => self.rule.choose(&view, &mut self.random, &mut meter)?,
            };
            // The step is paid for only now, so that an interrupted choice is not paid for twice.
            meter.spend(1);
            self.stats.steps += 1;
            attempt.steps_since_fewest += 1;
            attempt.took_a_step = true;

            let Some((variable, to)) = choice else {
                self.last_change = None;
                if matches!(attempt.mobility, Mobility::Unknown) {
                    attempt.mobility = Mobility::quick_scan(problem, assignment, &conflicted);
                }
                match attempt.mobility {
                    Mobility::CanChange => continue,
                    _ => break,
                }
            };
            let from = problem.value(assignment, variable);
            self.last_change = Some(Change { variable, from, to });
            self.best.log_change(variable, from);
            problem.assign(assignment, variable, to);
            attempt.mobility = Mobility::Unknown;
            attempt.conflicts = problem.conflicts(assignment);
            if attempt.conflicts < attempt.fewest {
                (attempt.fewest, attempt.steps_since_fewest) = (attempt.conflicts, 0);
                self.best.observe(attempt.conflicts);
            }
            if self.best.log_is_full(problem.variables()) {
                break;
            }
        }
        Ok(())
    }

    fn take_solution(&mut self) -> Option<P::Solution> {
        self.phase = Phase::Solved;
        self.best = BestAssignment::default();
        self.stats.solutions += 1;
        Some(self.problem.finish(self.assignment.take()?))
    }
}

impl<P: Repair> Search for Run<P> {
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        // A budget that is already cancelled stops the search even if it has a proof to report.
        (budget.meter().tick())
            .and_then(|()| self.search(budget))
            .into()
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn best(&self) -> Option<Best<P::Solution>> {
        let conflicts = *self.best.conflicts()?;
        let values = self.best.values(&self.problem, self.assignment());
        Some(match self.problem.knows_total() {
            true => Best::Assignment { values, conflicts },
            false => Best::Uncounted(values),
        })
    }

    fn rank(&self) -> Option<Rank<'_>> {
        self.best.conflicts().map(Rank::of)
    }

    fn lists_each_once(&self) -> bool {
        false
    }
}

debug_as!([P: Repair] Run<P>, |self| {
    conflicts: self.conflicts(), last_change: self.last_change, stats: self.stats
});
