//! The cheapest route, by backtracking under a rising limit on the bound.

use crate::optimize::optimizer_from_run;
use crate::strategy::strategy_from_run;
use crate::systematic::branch_and_bound::Improvement;
use crate::systematic::{Incumbent, optimizing_run};
use crate::walk::{Visit, Walk, shows_walk};
use crate::{Bounded, Budget, Optimization, Outcome, Stats, Status, Stop};

/// IDA* (Korf 1985): backtracking that skips each node whose [`bound`](Bounded::bound) is above a
/// limit, and then starts again with the least bound that it skipped.
///
/// It needs no key, and no memory but the path. The price is entering a state once for each route
/// to it, in each round. So it suits puzzles with few repeats and few different costs, and not maps
/// or grids: for those use `BestFirst`.
///
/// The bound may fall along a path. Where states can repeat, add `acyclic` to the tree, or else a
/// cycle that costs nothing never ends, and nor does a search with no solution.
///
/// Use it as an [`Optimizer`](crate::Optimizer). As a plain [`Strategy`](crate::Strategy) it says `Found` only of a
/// proved optimum, and after that `Exhausted`.
///
/// ```
/// use backtrail::prelude::*;
///
/// // The fewest steps of 7 up or 4 down from 0 to 13. The tree has no bottom.
/// let place = |steps: &[i32]| steps.iter().sum::<i32>();
/// let at_least = |steps: &[i32]| place(steps).abs_diff(13).div_ceil(7) as usize;
/// let walks = PathTree::new(|_| [7, -4], |steps| place(steps) == 13)
///     .minimize(Vec::len, |steps| steps.len() + at_least(steps));
/// assert_eq!(IdaStar::new().optimize(&walks), Optimum::Proved(vec![7, 7, 7, -4, -4], 5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct IdaStar;

impl IdaStar {
    /// The strategy. It has no settings.
    pub fn new() -> Self {
        Self
    }

    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Bounded>(&self, problem: P) -> IdaStarRun<P> {
        let walk = Walk::new(problem);
        let limit = (walk.status() != Status::Dead).then(|| walk.problem().bound(walk.state()));
        IdaStarRun {
            rounds: CostRounds {
                walk,
                limit,
                least_skipped: None,
                stats: Stats::default(),
            },
            incumbent: Incumbent::new(None),
        }
    }
}

strategy_from_run!([P] IdaStar, where [P: Bounded]
    send [P::State: Send, P::Move: Send, P::Moves: Send, P::Undo: Send, P::Cost: Send]);

optimizer_from_run!([P] IdaStar, P::Cost, where [P: Bounded]);

/// An [`IdaStar`] search under way. Its statistics count each improvement as a solution, and each
/// round after the first as a restart.
///
/// It is an [`Optimization`]. It builds a route by replaying it, which no budget limits.
#[must_use]
pub struct IdaStarRun<P: Bounded> {
    rounds: CostRounds<P>,
    incumbent: Incumbent<P::Cost>,
}

shows_walk!([P: Bounded] IdaStarRun<P>, |self| self.rounds.walk);

impl<P: Bounded> IdaStarRun<P> {
    fn next_improvement(&mut self, budget: &mut Budget) -> Outcome<Improvement<P>> {
        let cost = self.rounds.improve(budget, &mut self.incumbent);
        cost.map(|cost| (self.rounds.walk.known_solution(), cost))
    }

    fn search(&mut self, budget: &mut Budget) -> Option<Stop> {
        loop {
            let outcome = self.rounds.improve(budget, &mut self.incumbent);
            if !outcome.is_found() {
                return outcome.into_result().err();
            }
        }
    }

    fn search_and_build(&mut self, budget: &mut Budget) -> (Option<Improvement<P>>, Option<Stop>) {
        (None, self.search(budget))
    }
}

optimizing_run!(IdaStarRun<P>, rounds, P: Bounded);

struct CostRounds<P: Bounded> {
    walk: Walk<P>,
    /// Every solution that costs less than this was seen in an earlier round. So the best is proved
    /// once it costs no more. `None` means that every solution was seen.
    limit: Option<P::Cost>,
    /// The next round's limit.
    least_skipped: Option<P::Cost>,
    stats: Stats,
}

impl<P: Bounded> CostRounds<P> {
    fn problem(&self) -> &P {
        self.walk.problem()
    }

    fn is_partial(&self) -> bool {
        false
    }

    fn stats(&self) -> Stats {
        self.walk.stats(self.stats)
    }

    /// Walks on to a solution that beats `best`, and makes it the best.
    fn improve(&mut self, budget: &mut Budget, best: &mut Incumbent<P::Cost>) -> Outcome<P::Cost> {
        while let Some(limit) = self.limit.clone().filter(|limit| best.is_beaten_by(limit)) {
            let (least_skipped, so_far) = (&mut self.least_skipped, &*best);
            let outcome = self.walk.run(budget, move |node| {
                if node.status == Status::Dead {
                    return Visit::SkipChildren;
                }
                let bound = node.problem.bound(node.state);
                if bound > limit {
                    if least_skipped.as_ref().is_none_or(|least| bound < *least) {
                        *least_skipped = Some(bound);
                    }
                    return Visit::SkipChildren;
                }
                let is_solved = node.status == Status::Solved;
                if is_solved && so_far.is_beaten_by(&node.problem.cost(node.state)) {
                    return Visit::Pause;
                }
                Visit::Descend
            });
            if outcome != Outcome::Exhausted {
                return outcome.map(|()| {
                    let cost = self.problem().cost(self.walk.state());
                    best.improve_to(cost.clone(), &mut self.walk);
                    self.stats.solutions += 1;
                    cost
                });
            }
            self.limit = self.least_skipped.take();
            if (self.limit.as_ref()).is_some_and(|limit| best.is_beaten_by(limit)) {
                self.stats.restarts += 1;
                self.walk.restart();
            }
        }
        Outcome::Exhausted
    }
}
