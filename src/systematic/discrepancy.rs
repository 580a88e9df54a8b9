//! Limited discrepancy search.

use alloc::vec::Vec;

use super::rounds::Rounds;
use crate::strategy::strategy_from_run;
use crate::walk::{Visit, shows_walk};
use crate::{Budget, Outcome, Search, Stats, Status, Tree};

/// Limited discrepancy search (Harvey and Ginsberg 1995): first the path of first moves, then the paths that stray from it
/// once, then twice, and so on.
///
/// Taking a node's second allowed move is one discrepancy, its third two, and so on. So a mistake
/// near the root is mended as soon as one near a leaf, and endless moves do no harm. It reports
/// each solution once, fewest discrepancies first.
///
/// ```
/// use backtrail::prelude::*;
///
/// // Only the first of 60 choices is wrong. Backtracking would take 2⁵⁹ steps to get back to it.
/// let bits = PathTree::new(|_| [0, 1], |path| path.len() == 60 && path[0] == 1)
///     .filter_moves(|path, _| path.len() < 60);
/// let found = Discrepancy::new().solve(&bits).found().unwrap();
/// assert_eq!(found.iter().sum::<u32>(), 1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Discrepancy {
    max: Option<usize>,
}

impl Discrepancy {
    /// Allows more and more discrepancies until the tree is covered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up, with `Stopped(Incomplete)`, if some path has more discrepancies than this.
    pub fn with_max_discrepancies(mut self, discrepancies: usize) -> Self {
        self.max = Some(discrepancies);
        self
    }

    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Tree>(&self, problem: P) -> DiscrepancyRun<P> {
        DiscrepancyRun {
            rounds: Rounds::new(problem, 0, self.max.unwrap_or(usize::MAX)),
            next_child: Vec::new(),
        }
    }
}

strategy_from_run!([P] Discrepancy, where [P: Tree]
    send [P::State: Send, P::Move: Send, P::Moves: Send, P::Undo: Send]);

/// A [`Discrepancy`] search under way.
#[derive(Debug)]
#[must_use]
pub struct DiscrepancyRun<P: Tree> {
    rounds: Rounds<P>,
    /// For each node on the path, the discrepancies that its next child will have.
    next_child: Vec<usize>,
}

shows_walk!([P: Tree] DiscrepancyRun<P>, |self| self.rounds.walk);

impl<P: Tree> Search for DiscrepancyRun<P> {
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        let outcome = self.rounds.run(budget, |node, round| {
            self.next_child.truncate(node.depth);
            let discrepancies = self.next_child.last_mut().map_or(0, |next| {
                *next += 1;
                *next - 1
            });
            if discrepancies > round.limit {
                round.cut = true;
                return Visit::SkipSiblings;
            }
            self.next_child.push(discrepancies);
            if node.status == Status::Solved && discrepancies == round.limit {
                Visit::Pause
            } else {
                Visit::Descend
            }
        });
        outcome.map(|()| self.rounds.report())
    }

    fn stats(&self) -> Stats {
        self.rounds.stats()
    }

    fn lists_each_once(&self) -> bool {
        true
    }
}
