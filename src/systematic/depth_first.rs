//! Plain backtracking.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use crate::schedule::{Driver, OneWalk};
use crate::strategy::strategy_from_run;
use crate::walk::{Entered, Visit, shows_walk};
use crate::{Budget, Count, Outcome, Search, Stats, Status, Tree};

/// Backtracking: each child in order, and all below it before the next.
///
/// Its stack is on the heap, so no depth overflows it. For a plain iterator over the solutions, with
/// no budget, see [`Walk::solutions`](crate::walk::Walk::solutions).
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let mut run = DepthFirst::new().run(Queens::new(4)?);
/// let mut next = || run.resume(&mut Budget::unlimited()).map(|found| found.into_columns());
/// assert_eq!(next(), Outcome::Found(vec![1, 3, 0, 2]));
/// assert_eq!(next(), Outcome::Found(vec![2, 0, 3, 1]));
/// assert_eq!(next(), Outcome::Exhausted);
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct DepthFirst;

impl DepthFirst {
    /// The strategy. It has no settings.
    pub fn new() -> Self {
        Self
    }

    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Tree>(&self, problem: P) -> DepthFirstRun<P> {
        DepthFirstRun {
            driver: Driver::on_one_walk(problem),
        }
    }
}

strategy_from_run!([P] DepthFirst, where [P: Tree]
    send [P::State: Send, P::Move: Send, P::Moves: Send, P::Undo: Send]);

/// A [`DepthFirst`] search under way. It is [`Resumable`](crate::checkpoint::Resumable).
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let mut run = DepthFirst::new().run(Queens::new(8)?);
/// let (first, so_far) = run.collect(&mut Budget::steps(1000));
/// assert_eq!(so_far, Count::AtLeast(first.len() as u128, Stop::Steps));
/// let (rest, total) = run.collect(&mut Budget::unlimited());
/// assert_eq!((first.len() + rest.len(), total), (92, Count::Exact(92)));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct DepthFirstRun<P: Tree> {
    /// A walk, and the bookkeeping for shards, checkpoints and progress. It runs as a walk does.
    pub(crate) driver: Driver<OneWalk<P>>,
}

shows_walk!([P: Tree] DepthFirstRun<P>, |self| self.driver.shown());

impl<P: Tree> DepthFirstRun<P> {
    /// Calls `each` with every remaining solution, in order, and returns the total since the search
    /// began. If `each` breaks, the search stops with [`Stop::Limit`](crate::Stop::Limit).
    pub fn for_each(
        &mut self,
        budget: &mut Budget,
        mut each: impl FnMut(P::Solution) -> ControlFlow<()>,
    ) -> Count {
        loop {
            let outcome = self.resume(budget).map(&mut each);
            if outcome != Outcome::Found(ControlFlow::Continue(())) {
                return Count::after(self.stats(), outcome.map(drop));
            }
        }
    }

    /// Every remaining solution that the budget allows, and the total since the search began.
    pub fn collect(&mut self, budget: &mut Budget) -> (Vec<P::Solution>, Count) {
        let mut all = Vec::new();
        let count = self.for_each(budget, |solution| {
            all.push(solution);
            ControlFlow::Continue(())
        });
        (all, count)
    }
}

impl<P: Tree> Search for DepthFirstRun<P> {
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        let outcome = self.driver.run(budget, Visit::pause_if_solved);
        outcome.map(|()| {
            self.driver.add_solutions(1);
            self.driver.walk().known_solution()
        })
    }

    fn stats(&self) -> Stats {
        self.driver.stats()
    }

    fn is_partial(&self) -> bool {
        self.driver.is_partial()
    }

    fn lists_each_once(&self) -> bool {
        true
    }

    fn count_up_to(&mut self, limit: u128, budget: &mut Budget) -> Count {
        let wanted = self.stats().solutions_until(limit);
        let mut left = wanted;
        let outcome = if wanted == 0 {
            Outcome::Found(())
        } else {
            self.driver.run(budget, |node: Entered<'_, P>| {
                if node.status == Status::Solved {
                    left -= 1;
                    if left == 0 {
                        return Visit::Pause;
                    }
                }
                Visit::Descend
            })
        };
        self.driver.add_solutions(wanted - left);
        Count::after(self.stats(), outcome)
    }
}
