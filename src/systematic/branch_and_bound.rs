//! Finding the cheapest solution, and proving that it is.

use core::iter::FusedIterator;

use super::incumbent::{Builds, Incumbent, pruner};
use super::optimizing_run;
use crate::optimize::optimizer_from_run;
use crate::schedule::{Driver, Job, OneWalk};
use crate::strategy::strategy_from_run;
use crate::walk::{Entered, Visit, Walk, shows_walk};
use crate::{Bounded, Budget, Optimization, Outcome, Stop};

/// Backtracking that skips each node whose [`bound`](Bounded::bound) is no better than the best
/// solution so far (Land and Doig 1960). `C` is the problem's cost.
///
/// Use it as an [`Optimizer`](crate::Optimizer), which returns the best solution and its cost even if the budget ends
/// before the proof. As a plain [`Strategy`](crate::Strategy) it says `Found` only of a proved
/// optimum, and after that `Exhausted`, as nothing is cheaper.
///
/// ```
/// use backtrail::prelude::*;
///
/// let change = PathTree::new(|_| [1, 4, 3], |path| path.iter().sum::<u32>() == 6)
///     .prune(|path| path.iter().sum::<u32>() > 6)
///     .minimize(Vec::len, Vec::len);
/// assert_eq!(BranchAndBound::new().optimize(&change), Optimum::Proved(vec![3, 3], 2));
///
/// let improvements = BranchAndBound::new().run(&change).improvements();
/// assert_eq!(improvements.map(|(_, coins)| coins).collect::<Vec<_>>(), [6, 4, 3, 2]);
/// assert_eq!(BranchAndBound::new().with_bound(2).solve(&change), Outcome::Exhausted);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct BranchAndBound<C> {
    pub(crate) bound: Option<C>,
}

impl<C> Default for BranchAndBound<C> {
    fn default() -> Self {
        Self { bound: None }
    }
}

impl<C: Ord + Clone> BranchAndBound<C> {
    /// Takes any solution as the first to beat.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks only for solutions that cost less than `bound`, such as the cost of one found by other
    /// means. `Exhausted` then proves that none does, not that there are no solutions, so neither a
    /// count nor a portfolio takes it for that.
    ///
    /// A checkpoint that has no solution yet is refused under any other bound.
    pub fn with_bound(mut self, bound: C) -> Self {
        self.bound = Some(bound);
        self
    }

    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Bounded<Cost = C>>(&self, problem: P) -> BranchAndBoundRun<P> {
        BranchAndBoundRun {
            driver: Driver::on_one_walk(problem),
            incumbent: Incumbent::new(self.bound.clone()),
        }
    }
}

strategy_from_run!([P, C] BranchAndBound<C>, where [P: Bounded<Cost = C>, C: Ord + Clone]
    send [P::State: Send, P::Move: Send, P::Moves: Send, P::Undo: Send, C: Send]);

optimizer_from_run!([P] BranchAndBound<P::Cost>, P::Cost, where [P: Bounded]);

/// A [`BranchAndBound`] search under way. Its statistics count each improvement as a solution.
///
/// It is an [`Optimization`], and [`Resumable`](crate::checkpoint::Resumable). It keeps only the
/// path to its best solution. To hand over one that an earlier call found, it replays that path,
/// which no budget limits.
#[must_use]
pub struct BranchAndBoundRun<P: Bounded> {
    pub(crate) driver: Driver<OneWalk<P>>,
    pub(crate) incumbent: Incumbent<P::Cost>,
}

shows_walk!([P: Bounded] BranchAndBoundRun<P>, |self| self.driver.shown());

pub(crate) type Improvement<P> = (<P as crate::Problem>::Solution, <P as Bounded>::Cost);

/// Looks for a solution that costs less than this.
struct Below<'a, C>(Option<&'a C>);

impl<P: Bounded> Job<P> for Below<'_, P::Cost> {
    fn brief(&mut self, walk: &mut Walk<P>) {
        self.0.inspect(|cost| walk.note_cost_to_beat(cost));
    }

    fn visitor(&mut self) -> impl FnMut(Entered<'_, P>) -> Visit {
        pruner(self.0.cloned())
    }
}

impl<P: Bounded> BranchAndBoundRun<P> {
    /// The results of [`improve`](Optimization::improve), lazily and with no budget. The last is optimal.
    pub fn improvements(self) -> Improvements<P> {
        Improvements { run: self }
    }

    fn next_improvement(&mut self, budget: &mut Budget) -> Outcome<Improvement<P>> {
        let cost = self.next_cost(budget);
        cost.map(|cost| (self.driver.walk().known_solution(), cost))
    }

    fn next_cost(&mut self, budget: &mut Budget) -> Outcome<P::Cost> {
        let outcome = self.driver.run(budget, Below(self.incumbent.to_beat()));
        outcome.map(|()| {
            self.driver.add_solutions(1);
            let walk = self.driver.walk();
            let cost = walk.problem().cost(walk.state());
            self.incumbent.improve_to(cost.clone(), walk);
            cost
        })
    }

    /// Searches to the end or to a stop, and builds no solution.
    pub(crate) fn search(&mut self, budget: &mut Budget) -> Option<Stop> {
        loop {
            match self.next_cost(budget).into_result() {
                Ok(Some(_)) => {}
                end => return end.err(),
            }
        }
    }

    /// As `search`, and also returns the last improvement if it was worth building.
    fn search_and_build(&mut self, budget: &mut Budget) -> (Option<Improvement<P>>, Option<Stop>) {
        let (mut latest, mut builds) = (None, Builds::default());
        loop {
            match self.next_cost(budget).into_result() {
                Ok(Some(cost)) => {
                    let walk = self.driver.walk();
                    latest = builds.allows(walk).then(|| (walk.known_solution(), cost));
                }
                end => return (latest, end.err()),
            }
        }
    }
}

optimizing_run!(BranchAndBoundRun<P>, driver, P: Bounded);

/// The iterator of [`BranchAndBoundRun::improvements`].
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct Improvements<P: Bounded> {
    run: BranchAndBoundRun<P>,
}

impl<P: Bounded> Iterator for Improvements<P> {
    type Item = (P::Solution, P::Cost);

    fn next(&mut self) -> Option<Self::Item> {
        self.run.improve(&mut Budget::unlimited()).found()
    }
}

impl<P: Bounded> FusedIterator for Improvements<P> {}
