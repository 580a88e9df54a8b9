//! Plain backtracking.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use crate::checkpoint::{
    Checkpoint, CheckpointError, Progress, Resumable, Shard, Sweep, sealed::Sealed,
};
use crate::strategy::strategy_from_run;
use crate::walk::Visit;
use crate::{Budget, Count, Outcome, Search, Stats, Status, Tree};

/// Backtracking: each child in order, and all below it before the next.
///
/// Its stack is on the heap, so no depth overflows it. For a plain iterator over the solutions, with
/// no budget, see [`Walk::solutions`](crate::walk::Walk::solutions).
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::queens::Queens;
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
    /// Its name in checkpoints.
    pub(crate) const METHOD: &str = "depth-first";

    /// The strategy. It has no settings.
    pub fn new() -> Self {
        Self
    }

    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Tree>(&self, problem: P) -> DepthFirstRun<P> {
        DepthFirstRun {
            sweep: Sweep::new(problem),
        }
    }
}

strategy_from_run!([P] DepthFirst, where [P: Tree]
    send [P::State: Send, P::Move: Send, P::Moves: Send, P::Undo: Send]);

/// A [`DepthFirst`] search under way.
#[derive(Debug)]
#[must_use]
pub struct DepthFirstRun<P: Tree> {
    sweep: Sweep<P>,
}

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
        let outcome = self.sweep.run(budget, Visit::pause_if_solved);
        outcome.map(|()| {
            self.sweep.add_solutions(1);
            self.sweep.walk().known_solution()
        })
    }

    fn stats(&self) -> Stats {
        self.sweep.stats()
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
            self.sweep.run(budget, |node| {
                if node.status == Status::Solved {
                    left -= 1;
                    if left == 0 {
                        return Visit::Pause;
                    }
                }
                Visit::Descend
            })
        };
        self.sweep.add_solutions(wanted - left);
        Count::after(self.stats(), outcome)
    }
}

impl<P: Tree> Sealed for DepthFirstRun<P> {}

impl<P: Tree> Resumable for DepthFirstRun<P> {
    fn with_shard(mut self, shard: Shard) -> Self {
        self.sweep.start_over(shard);
        self
    }

    fn checkpoint(&self, tag: &str) -> Checkpoint {
        self.sweep.checkpoint((tag, DepthFirst::METHOD))
    }

    fn restore(
        &mut self,
        tag: &str,
        checkpoint: &Checkpoint,
        budget: &mut Budget,
    ) -> Result<(), CheckpointError> {
        let names = (tag, DepthFirst::METHOD);
        self.sweep.restore(names, checkpoint, budget, |_| {})
    }

    fn progress(&mut self) -> Progress {
        self.sweep.progress()
    }

    fn advance(&mut self, budget: &mut Budget) -> Count {
        self.count(budget)
    }
}
