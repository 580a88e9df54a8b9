//! A run of the solver, as its user sees it.

use alloc::vec::Vec;
use core::fmt;

use super::Solver;
use super::assumption::Assumption;
use super::blame::Blame;
use super::listing::Listing;
use super::opening::Opening;
use super::optimizing::Optimizing;
use crate::constraints::engine::Fact;
use crate::constraints::pace::Paced;
use crate::constraints::presolve;
use crate::constraints::{BuiltModel, Clash, Cost, ModelError, Rule, Solution};
use crate::{Best, Budget, Optimization, Optimum, Outcome, Rank, Search, Stats, Stop};

/// A [`Solver`] at work on a model, which it owns. It can move to another thread.
///
/// As a [`Search`] it lists the solutions, whatever the objective. As an [`Optimization`] it looks for
/// the best. The two do not disturb each other, and both heed what is [assumed](Self::assume).
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let [start, end] = model.vars(0..=24);
/// model.require((start + 8).at_most(end));
/// model.minimize(end);
/// let (mut run, budget) = (Solver::new().run(model.build()?), &mut Budget::unlimited());
///
/// run.assume([start.at_least(9).named("late start")])?;
/// assert!(matches!(run.optimize(budget), Optimum::Proved(_, cost) if cost == 17));
/// assert_eq!(run.bound(), Some(17));
///
/// let early_end = end.at_most(16).named("early end");
/// run.assume([start.at_least(9).named("late start"), end.differs(12), early_end])?;
/// assert_eq!(run.resume(budget), Outcome::Exhausted);
/// assert_eq!(run.clash(budget).unwrap().unwrap().names(), ["late start", "early end"]);
/// # Ok::<(), ModelError>(())
/// ```
pub struct SolverRun {
    solver: Solver,
    /// Once `presolving` has ended, this is the model that it gave.
    model: BuiltModel,
    presolving: Option<Paced<BuiltModel>>,
    presolve_steps: u64,
    opening: Opening,
    /// A cost to beat that was given before `optimizing` was made.
    told: Option<Cost>,
    /// `None` until `assume` is first called.
    assumptions: Option<Vec<Assumption>>,
    /// Each is made when it is first needed.
    listing: Option<Listing>,
    optimizing: Option<Optimizing>,
    /// It is there once `clash` has taken the listing over, which has then proved that there is no
    /// solution.
    blame: Option<Blame>,
    /// If so, `resume` acts as in branch and bound: it finds the proved optimum, and then no more.
    resumes_to_optimum: bool,
    solutions: u128,
}

impl SolverRun {
    pub(super) fn new(solver: &Solver, model: BuiltModel, resumes_to_optimum: bool) -> Self {
        // A search of the model's own tree must not have its order changed.
        let presolves = solver.restarts != Some(false) || model.0.gains_for_solver;
        Self {
            solver: solver.clone(),
            presolving: presolves.then(|| presolve::start(&model)),
            presolve_steps: 0,
            opening: Opening::new(solver, &model),
            told: None,
            model,
            assumptions: None,
            listing: None,
            optimizing: None,
            blame: None,
            resumes_to_optimum,
            solutions: 0,
        }
    }

    /// A value that no solution's objective is better than, from all that has been proved so far. With
    /// several objectives it is for the first.
    ///
    /// It is `None` if the model has no objective, or is proved to have no solution.
    pub fn bound(&self) -> Option<i64> {
        let is_refuted = |listing: &Listing| listing.crew.core.is_some() && !listing.has_found;
        if self.blame.is_some() || self.listing.as_ref().is_some_and(is_refuted) {
            return None;
        }
        let parts = &*self.model.0;
        let at_root = parts.root.domains.min(*parts.levels.first()?);
        let key = self
            .optimizing
            .as_ref()
            .map_or(Some(at_root), Optimizing::bound)?;
        Some(parts.cost([key].into_iter()).value())
    }

    /// As [`optimize_with`](Optimization::optimize_with), and `report` also gets the
    /// [`bound`](Self::bound) at the time.
    pub fn optimize_with_bound(
        &mut self,
        budget: &mut Budget,
        report: &mut dyn FnMut(&Solution, &Cost, i64),
    ) -> Optimum<Solution, Cost> {
        loop {
            match self.improve(budget).into_result() {
                Ok(Some((solution, cost))) => report(&solution, &cost, self.bound().unwrap_or(0)),
                end => return Optimum::new(self.best_so_far(), end.err()),
            }
        }
    }

    /// Takes these rules to hold, in place of any earlier assumptions, and begins the search anew.
    ///
    /// What has been learned about the model is kept, so later questions are answered sooner, but
    /// nothing follows from an earlier question's assumptions. Only a question that lists a second
    /// solution, or an optimization before the first `assume`, has it learn afresh. Each rule compares one variable with a
    /// number, or is an [`is_in`](crate::constraints::Var::is_in) or a Boolean. To switch any other
    /// rule, require `on.implies(rule)` and assume `on`.
    ///
    /// # Errors
    ///
    /// If a rule is of another kind, has a variable of another model, or leaves out over 65,536 values
    /// between those that it allows. The run is then as it was.
    pub fn assume(&mut self, rules: impl IntoIterator<Item: Into<Rule>>) -> Result<(), ModelError> {
        let read = |(place, rule)| Assumption::new(&self.model.0, place, &rule);
        let assumptions = rules.into_iter().map(Into::into).enumerate().map(read);
        self.assumptions = Some(assumptions.collect::<Result<_, _>>()?);
        (self.blame, self.told, self.solutions) = (None, None, 0);
        self.opening.close();
        let facts = self.facts();
        if let Some(listing) = &mut self.listing {
            listing.ask(facts.clone());
        }
        if let Some(optimizing) = &mut self.optimizing {
            optimizing.ask(facts, true);
        }
        Ok(())
    }

    /// Finds assumptions that cannot all hold, of which none can be dropped. `Found(None)` says that
    /// there is a solution.
    ///
    /// Assumptions with one name count as one. One without a name is called by its place, as in
    /// `assumption 0`. If the budget ends after the proof, the result is the smallest set so far, and
    /// another call goes on from there.
    pub fn clash(&mut self, budget: &mut Budget) -> Outcome<Option<Clash>> {
        if self.solutions > 0 {
            return Outcome::Found(None);
        } else if let Err(stop) = self.presolve(budget) {
            return Outcome::Stopped(stop);
        } else if self.blame.is_none() {
            if self.best_cost().is_some() || self.listing().has_found {
                return Outcome::Found(None);
            }
            match self.listing().look(budget) {
                Outcome::Found(()) => return Outcome::Found(None),
                Outcome::Stopped(stop) => return Outcome::Stopped(stop),
                Outcome::Exhausted => {}
            }
        }
        let listing = self.take_listing();
        let listing = self.listing.insert(listing);
        let assumptions = self.assumptions.as_deref().unwrap_or(&[]);
        let core = listing.crew.core.as_deref().unwrap_or(&[]);
        let blame = self
            .blame
            .get_or_insert_with(|| Blame::new(assumptions, core));
        Outcome::Found(Some(blame.shrink(assumptions, listing, budget)))
    }

    /// The values of the next solution.
    fn next(&mut self, budget: &mut Budget) -> Outcome<Vec<i64>> {
        match self.opening.go_on(budget) {
            Some(Outcome::Exhausted) => {
                self.presolving = None;
                self.listing().crew.core = Some(Vec::new());
                Outcome::Exhausted
            }
            Some(outcome) => outcome,
            None => match self.presolve(budget) {
                Ok(()) => self.listing().next(budget),
                Err(stop) => Outcome::Stopped(stop),
            },
        }
    }

    /// Takes the steps that presolve has left.
    fn presolve(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        while let Some(presolving) = &mut self.presolving {
            budget.check()?;
            budget.spend(1);
            self.presolve_steps += 1;
            if let Some(simpler) = presolving.step() {
                (self.model, self.presolving) = (simpler, None);
            }
        }
        Ok(())
    }

    fn facts(&self) -> Vec<Fact> {
        let assumptions = self.assumptions.iter().flatten();
        assumptions
            .flat_map(|assumption| &assumption.facts)
            .copied()
            .collect()
    }

    fn listing(&mut self) -> &mut Listing {
        let listing = self.take_listing();
        self.listing.insert(listing)
    }

    fn take_listing(&mut self) -> Listing {
        self.listing.take().unwrap_or_else(|| {
            let mut listing = Listing::new(&self.solver, &self.model);
            listing.ask(self.facts());
            if let Some(values) = self.opening.close() {
                listing.pass_over(values);
            }
            listing
        })
    }

    fn optimizing(&mut self) -> &mut Optimizing {
        let optimizing = self.optimizing.take().unwrap_or_else(|| {
            let mut optimizing = Optimizing::new(&self.solver, &self.model);
            optimizing.ask(self.facts(), self.assumptions.is_some());
            if let Some(cost) = self.told.take() {
                optimizing.adopt(cost, None);
            }
            optimizing
        });
        self.optimizing.insert(optimizing)
    }

    fn resume_to_optimum(&mut self, budget: &mut Budget) -> Outcome<Solution> {
        let optimum = self.optimize(budget);
        match optimum.stop() {
            Some(stop) => Outcome::Stopped(stop),
            None if self.solutions > 0 => Outcome::Exhausted,
            None => {
                let best = optimum.found().map(|(solution, _)| solution);
                self.solutions = best.is_some().into();
                Ok(best).into()
            }
        }
    }
}

impl Search for SolverRun {
    type Solution = Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<Solution> {
        if self.resumes_to_optimum {
            return self.resume_to_optimum(budget);
        } else if self.blame.is_some() {
            return Outcome::Exhausted;
        }
        self.next(budget).map(|values| {
            self.solutions += 1;
            self.model.0.solution(values.into_iter())
        })
    }

    fn stats(&self) -> Stats {
        let listing = self.listing.iter().map(|listing| &listing.crew);
        let crews = listing.chain(self.optimizing.iter().map(|optimizing| &optimizing.crew));
        let (steps, restarts) = (crews.map(|crew| crew.stats()))
            .chain([self.opening.stats])
            .fold((self.presolve_steps, 0), |sum, stats| {
                (sum.0 + stats.steps, sum.1 + stats.restarts)
            });
        Stats {
            steps,
            restarts,
            solutions: self.solutions,
        }
    }

    fn best(&self) -> Option<Best<Solution>> {
        self.optimizing
            .as_ref()?
            .best_solution()
            .map(Best::Solution)
    }

    fn rank(&self) -> Option<Rank<'_>> {
        self.best_cost().map(Rank::of)
    }

    fn lists_each_once(&self) -> bool {
        !self.resumes_to_optimum
    }

    fn is_partial(&self) -> bool {
        self.assumptions
            .as_ref()
            .is_some_and(|assumptions| !assumptions.is_empty())
    }

    fn exhaustion_proves_none(&mut self) -> bool {
        !self.is_partial() && (!self.resumes_to_optimum || self.to_beat().is_none())
    }
}

impl Optimization for SolverRun {
    type Cost = Cost;

    fn improve(&mut self, budget: &mut Budget) -> Outcome<(Solution, Cost)> {
        if self.solver.gap.is_nan() || self.solver.gap < 0.0 {
            return Outcome::Stopped(Stop::NegativeGap);
        } else if let Err(stop) = self.presolve(budget) {
            return Outcome::Stopped(stop);
        }
        let optimizing = self.optimizing();
        match optimizing.improve(budget) {
            Outcome::Found(cost) => Ok(optimizing.best_solution().map(|best| (best, cost))).into(),
            Outcome::Exhausted => Outcome::Exhausted,
            Outcome::Stopped(stop) => Outcome::Stopped(stop),
        }
    }

    fn best_cost(&self) -> Option<&Cost> {
        self.to_beat()
            .filter(|_| self.optimizing.as_ref().is_some_and(Optimizing::has_best))
    }

    fn best_so_far(&self) -> Option<(Solution, Cost)> {
        self.optimizing
            .as_ref()?
            .best_solution()
            .zip(self.to_beat().cloned())
    }

    fn to_beat(&self) -> Option<&Cost> {
        (self.optimizing.as_ref())
            .map_or(self.told.as_ref(), |optimizing| optimizing.to_beat.as_ref())
    }

    fn tighten(&mut self, cost: &Cost) {
        if self.to_beat().is_none_or(|own| cost < own) {
            match &mut self.optimizing {
                Some(optimizing) => optimizing.adopt(cost.clone(), None),
                None => self.told = Some(cost.clone()),
            }
        }
    }
}

impl fmt::Debug for SolverRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolverRun")
            .field("stats", &self.stats())
            .field("to_beat", &self.to_beat())
            .finish_non_exhaustive()
    }
}
