//! The loop that both strategies share: draw a change, price it, and apply it or not.

use super::position::{Position, is_clearly_below};
use super::schedule::{Method, Schedule};
use crate::budget::alarm::Alarm;
use crate::optimize::{Gained, conclude};
use crate::problem::score::Arithmetic;
use crate::{Best, Budget, Neighborhood, Optimization, Optimum, Outcome, Random, Score, Search};
use crate::{Rank, Stats, Stop};

/// A search of a [`Neighborhood`] under way, from [`AutoAnnealing`](super::AutoAnnealing) or
/// [`LateAcceptance`](super::LateAcceptance).
///
/// - A step is one call of [`propose_change`](Neighborhood::propose_change), whatever comes of it.
/// - While a hard rule is broken, either strategy ignores the soft cost and anneals on the hard
///   one. After that it applies no change that breaks a rule.
/// - It proves nothing, so [`optimize`](Optimization::optimize) ends only with the budget, the
///   strategy's length, or a cost that is [good enough](Self::with_good_enough). The best solution
///   is never worse than the start.
/// - [`improve`](Optimization::improve) and [`optimize_with`](Optimization::optimize_with) copy
///   every improvement. To watch a large problem, call `optimize` in slices instead.
/// - [`resume`](Search::resume) finds the next improvement that is good enough. If no cost was
///   named, the first solution is, which may be the start. The search that a strategy's `start`
///   gives, as to a portfolio, instead goes on until it no longer gains. A strategy's `solve_within`
///   uses its whole budget. Both are `Found` with the best.
///
/// Several seeds can take turns in an [`Interleave`](crate::Interleave), also on threads:
///
/// ```
/// use backtrail::prelude::*;
///
/// let step = |x: &mut i64, random: &mut Random| *x += i64::from(random.below(21)) - 10;
/// let root = CopyNeighborhood::new(0, step, |x| (x * x * x - 1_860_867).abs());
/// let mut seeds = Interleave::new()
///     .with(AutoAnnealing::new().with_seed(1).run(&root).with_good_enough(0))
///     .with(LateAcceptance::new().with_seed(2).run(&root).with_good_enough(0));
/// let best = seeds.optimize(&mut Budget::unlimited());
/// assert_eq!(best, Optimum::BestSoFar(123, 0, Stop::GoodEnough));
/// ```
#[must_use = "a run does nothing until it is resumed"]
pub struct NeighborhoodRun<P: Neighborhood> {
    problem: P,
    method: Method,
    length: Option<u64>,
    good_enough: Option<P::Soft>,
    /// The least cost that it has been told of. A dearer solution is of no use.
    known: Option<P::Soft>,
    random: Random,
    /// There is none until the first call.
    position: Option<Position<P>>,
    /// It works on the hard cost while that is above 0, and then is replaced by one of `method`.
    schedule: Schedule,
    stage_left: u64,
    /// The cost of the last solution that was handed over.
    reported: Option<P::Soft>,
    /// If `resume` waits until the search no longer gains: the count of steps at which it next
    /// looks, and the best cost when it last did.
    review: Option<(u64, Option<P::Soft>)>,
    stats: Stats,
}

/// A search with no limit takes at least this many steps before it asks whether it still gains.
const FEWEST_STEPS: u64 = 1 << 16;

/// Which solutions a call returns for.
#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    EachImprovement,
    GoodEnough,
}

impl<P: Neighborhood> NeighborhoodRun<P> {
    pub(super) fn new(problem: P, method: Method, seed: u64, length: Option<u64>) -> Self {
        Self {
            problem,
            method,
            length,
            good_enough: None,
            known: None,
            random: Random::new(seed),
            position: None,
            schedule: Schedule::new(method),
            stage_left: 0,
            reported: None,
            review: None,
            stats: Stats::default(),
        }
    }

    /// Begins at `candidate` instead of the [initial](Neighborhood::initial) one. A run that is
    /// under way forgets its candidates, the best included.
    pub fn starting_from(mut self, candidate: P::Candidate) -> Self {
        self.begin(candidate);
        self
    }

    /// Ends the search, with [`Stop::GoodEnough`], at a solution that costs no more than `cost`.
    pub fn with_good_enough(mut self, cost: P::Soft) -> Self {
        self.good_enough = Some(cost);
        self
    }

    /// The problem being searched.
    pub fn problem(&self) -> &P {
        &self.problem
    }

    /// The candidate that the search is changing, for drawing it. There is none before it begins.
    pub fn candidate(&self) -> Option<&P::Candidate> {
        Some(&self.position.as_ref()?.candidate)
    }

    /// The cheapest candidate so far and its cost, **even if it breaks hard rules**. There is none
    /// before the search begins.
    pub fn best_candidate(&self) -> Option<(&P::Candidate, Score<P::Soft>)> {
        let (candidate, cost) = &self.position.as_ref()?.best;
        Some((candidate, *cost))
    }

    fn begin(&mut self, candidate: P::Candidate) {
        let position = Position::new(&self.problem, candidate);
        self.schedule = Schedule::new(match position.cost.hard {
            0 => self.method,
            _ => Method::Mending,
        });
        (self.position, self.stage_left, self.reported) = (Some(position), 0, None);
    }

    /// Searches on until the best solution is one that is `wanted`, and has not been handed over.
    fn search(&mut self, budget: &mut Budget, wanted: Wanted) -> Result<(), Stop> {
        let mut meter = budget.meter();
        if self.position.is_none() {
            meter.tick()?;
            let initial = self.problem.initial(&mut self.random);
            self.begin(initial);
        }
        let (mut granted, mut alarm) = (0, Alarm::new());
        let result = loop {
            if let Some(result) = self.verdict(wanted) {
                break result;
            }
            if granted == 0 || alarm.has_rung() {
                alarm = Alarm::new();
                match meter.grant() {
                    Ok(steps) => granted = steps,
                    Err(stop) => break Err(stop),
                }
            }
            let taken = self.advance(granted);
            granted -= taken;
            meter.spend(taken);
            self.stats.steps += taken;
        };
        if let Some(position) = &mut self.position {
            position.save(&self.problem);
        }
        result
    }

    /// How the call ends, if it ends here.
    fn verdict(&mut self, wanted: Wanted) -> Option<Result<(), Stop>> {
        let position = self.position.as_mut()?;
        let may_do = |enough: P::Soft| !is_clearly_below(enough.into(), position.cost);
        let wants_each = wanted == Wanted::EachImprovement;
        if position.cost.hard == 0 && (wants_each || self.good_enough.is_some_and(may_do)) {
            position.save(&self.problem);
        }
        if let Some(&best) = self.best_cost() {
            let is_enough = self.good_enough.is_some_and(|enough| best <= enough);
            if (wants_each || is_enough) && self.is_news(best) {
                return Some(Ok(()));
            }
            if is_enough {
                return Some(Err(Stop::GoodEnough));
            }
        }
        (self.steps_left() == Some(0)).then_some(Err(Stop::Incomplete))
    }

    fn is_news(&self, cost: P::Soft) -> bool {
        self.reported
            .into_iter()
            .chain(self.known)
            .all(|other| cost < other)
    }

    fn steps_left(&self) -> Option<u64> {
        self.length.map(|length| length - self.stats.steps)
    }

    /// Takes up to `granted` steps, to the end of a stage or to a record. Returns how many.
    fn advance(&mut self, granted: u64) -> u64 {
        let steps_left = self.steps_left();
        let Some(position) = &mut self.position else {
            return 0;
        };
        let was_broken = position.cost.hard != 0;
        if self.stage_left == 0 {
            position.refresh(&self.problem);
            // There is no telling how long mending will take, so it gets no share of the length.
            let planned = steps_left.filter(|_| !was_broken);
            self.stage_left = (self.schedule).next_stage(position.cost.soft.height(), planned);
            return 0;
        }
        let steps = granted
            .min(self.stage_left)
            .min(steps_left.unwrap_or(u64::MAX));
        let (schedule, random) = (&mut self.schedule, &mut self.random);
        let taken = walk(&self.problem, position, schedule, random, steps);
        self.stage_left -= taken;
        if was_broken && position.cost.hard == 0 {
            (self.schedule, self.stage_left) = (Schedule::new(self.method), 0);
        }
        taken
    }

    /// Hands the best solution over, unless the search for it was stopped.
    fn found(&mut self, searched: Result<(), Stop>) -> Outcome<(P::Solution, P::Soft)> {
        let best = searched.and_then(|()| self.hand_over().ok_or(Stop::Incomplete));
        best.map(Some).into()
    }

    /// Has `resume` wait until the search no longer gains.
    pub(super) fn settling(mut self) -> Self {
        self.review = Some((FEWEST_STEPS, None));
        self
    }

    /// Searches to its length, or without one until the latter half of its steps has gained nothing.
    fn settle(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        while let Some((due, before)) = self.review {
            let steps = due - self.stats.steps;
            match budget.lend(steps, |loan| self.search(loan, Wanted::GoodEnough)) {
                Err(Stop::Steps) if self.stats.steps == due => {}
                Err(Stop::Incomplete) => break,
                end => return end,
            }
            let best = self.best_cost().copied();
            self.review = Some((due.saturating_mul(2), best));
            if self.length.is_none() && best.is_some() && best == before {
                break;
            }
        }
        Ok(())
    }

    /// The best solution within the budget. If nothing else would end the search, it settles.
    pub(super) fn solve(mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        if !budget.is_timed() && budget.steps_left().is_none() {
            return self.settling().resume(budget);
        }
        let stop = self.search(budget, Wanted::GoodEnough).err();
        let best = self.best_so_far().map(|(solution, _)| Some(solution));
        best.ok_or(stop.unwrap_or(Stop::Incomplete)).into()
    }

    /// The best solution, unless it has been handed over before.
    fn hand_over(&mut self) -> Option<(P::Solution, P::Soft)> {
        self.reported = Some(*self.best_cost().filter(|&&best| self.is_news(best))?);
        self.stats.solutions += 1;
        self.best_so_far()
    }
}

/// Takes `steps`, or fewer if one sets a record or an alarm rings. Returns how many.
#[inline(never)]
fn walk<P: Neighborhood>(
    problem: &P,
    position: &mut Position<P>,
    schedule: &mut Schedule,
    random: &mut Random,
    steps: u64,
) -> u64 {
    let alarm = Alarm::new();
    for step in 0..steps {
        if alarm.has_rung() {
            return step;
        }
        let Some(change) = problem.propose_change(&position.candidate, random) else {
            continue;
        };
        let delta = problem.score_delta(&mut position.candidate, &change);
        let (now, next) = (position.cost, position.cost.plus(delta));
        let rise = match (now.hard, next.hard) {
            (0, 0) => next.soft.rise_from(now.soft),
            (0, _) => continue,
            _ => next.hard.rise_from(now.hard),
        };
        // No delta says anything about the way out of an infinite cost, or out of NaN.
        let is_lost = !P::Soft::IS_EXACT && now.hard == 0 && !now.soft.height().is_finite();
        let accepted = is_lost || schedule.accepts(now.soft.height(), rise, random);
        if accepted && position.apply(problem, &change, next) {
            return step + 1;
        }
    }
    steps
}

impl<P: Neighborhood> Search for NeighborhoodRun<P> {
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        let searched = match self.good_enough {
            Some(_) => self.search(budget, Wanted::GoodEnough),
            None if self.review.is_some() => self.settle(budget),
            None => self.search(budget, Wanted::EachImprovement),
        };
        self.found(searched).map(|(solution, _)| solution)
    }

    fn stats(&self) -> Stats {
        self.stats
    }

    fn best(&self) -> Option<Best<P::Solution>> {
        Some(Best::Solution(self.best_so_far()?.0))
    }

    fn rank(&self) -> Option<Rank<'_>> {
        self.best_cost().map(Rank::of)
    }

    fn lists_each_once(&self) -> bool {
        false
    }
}

impl<P: Neighborhood> Optimization for NeighborhoodRun<P> {
    type Cost = P::Soft;

    fn improve(&mut self, budget: &mut Budget) -> Outcome<(P::Solution, P::Soft)> {
        let searched = self.search(budget, Wanted::EachImprovement);
        self.found(searched)
    }

    fn best_cost(&self) -> Option<&P::Soft> {
        let (_, cost) = &self.position.as_ref()?.best;
        (cost.hard == 0 && self.known.is_none_or(|known| cost.soft <= known)).then_some(&cost.soft)
    }

    fn best_so_far(&self) -> Option<(P::Solution, P::Soft)> {
        let cost = *self.best_cost()?;
        Some((self.problem.to_solution(self.best_candidate()?.0), cost))
    }

    fn to_beat(&self) -> Option<&P::Soft> {
        self.best_cost().or(self.known.as_ref())
    }

    fn tighten(&mut self, &cost: &P::Soft) {
        self.known = Some(self.known.map_or(cost, |known| known.min(cost)));
    }

    fn optimize(&mut self, budget: &mut Budget) -> Optimum<P::Solution, P::Soft> {
        let (latest, stop) = self.last_improvement(budget);
        conclude(self, latest, stop)
    }

    fn last_improvement(&mut self, budget: &mut Budget) -> Gained<P::Solution, P::Soft> {
        let stop = self.search(budget, Wanted::GoodEnough).err();
        (self.hand_over(), stop.or(Some(Stop::GoodEnough)))
    }
}

debug_as!([P: Neighborhood] NeighborhoodRun<P>, |self| {
    best: self.best_candidate().map(|(_, cost)| cost), stats: self.stats
});
