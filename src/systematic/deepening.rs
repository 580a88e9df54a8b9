//! Searching to a depth: once, or a little deeper each time.

use super::rounds::Rounds;
use crate::strategy::strategy_from_run;
use crate::walk::{Entered, Visit};
use crate::{Budget, Outcome, Search, Stats, Status, Tree};

/// Backtracking that makes at most so many moves.
///
/// If the limit hid any node, it ends with `Stopped(Incomplete)` rather than `Exhausted`.
///
/// ```
/// use backtrail::prelude::*;
///
/// let counting = NodeTree::new(0, |&n| [n + 1], |&n| n == 3);
/// assert_eq!(DepthLimit::new(2).solve(&counting), Outcome::Stopped(Stop::Incomplete));
/// assert_eq!(DepthLimit::new(3).solve(&counting), Outcome::Found(vec![0, 1, 2, 3]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DepthLimit {
    depth: usize,
}

impl DepthLimit {
    /// Enters no node more than `depth` moves from the root.
    pub fn new(depth: usize) -> Self {
        Self { depth }
    }

    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Tree>(&self, problem: P) -> DeepeningRun<P> {
        DeepeningRun {
            rounds: Rounds::new(problem, self.depth, self.depth),
            first_limit: self.depth,
        }
    }
}

/// Iterative deepening: backtracking to depth 0, then 1, and so on.
///
/// It reports each solution once, shallowest first, in memory proportional to the depth. The price
/// is entering the upper nodes again in each round. Each node must have finitely many moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct Deepening {
    max_depth: Option<usize>,
}

impl Deepening {
    /// Deepens until the tree ends.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up, with `Stopped(Incomplete)`, if the tree goes deeper than this.
    pub fn with_max_depth(mut self, depth: usize) -> Self {
        self.max_depth = Some(depth);
        self
    }

    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Tree>(&self, problem: P) -> DeepeningRun<P> {
        DeepeningRun {
            rounds: Rounds::new(problem, 0, self.max_depth.unwrap_or(usize::MAX)),
            first_limit: 0,
        }
    }
}

strategy_from_run!([P] DepthLimit, where [P: Tree]
    send [P::State: Send, P::Move: Send, P::Moves: Send, P::Undo: Send]);
strategy_from_run!([P] Deepening, where [P: Tree]
    send [P::State: Send, P::Move: Send, P::Moves: Send, P::Undo: Send]);

/// A [`Deepening`] or [`DepthLimit`] search under way.
#[derive(Debug)]
#[must_use]
pub struct DeepeningRun<P: Tree> {
    rounds: Rounds<P>,
    first_limit: usize,
}

impl<P: Tree> Search for DeepeningRun<P> {
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        let outcome = self.rounds.resume(budget, |node, round| {
            let at_limit = node.depth == round.limit;
            round.cut = round.cut || at_limit && may_have_children(&node);
            let is_new = at_limit || round.limit == self.first_limit;
            match node.status {
                Status::Solved if is_new => Visit::Pause,
                _ if at_limit => Visit::SkipChildren,
                _ => Visit::Descend,
            }
        });
        if matches!(outcome, Outcome::Found(_))
            && self.rounds.walk.depth() == self.rounds.round.limit
        {
            self.rounds.walk.skip_children();
        }
        outcome
    }

    fn stats(&self) -> Stats {
        self.rounds.stats()
    }

    fn lists_each_once(&self) -> bool {
        true
    }
}

fn may_have_children<P: Tree>(node: &Entered<'_, P>) -> bool {
    /// Moves may be endless and all refused. Past this many, assume that one is allowed.
    const LOOKAHEAD: usize = 1 << 12;

    node.status != Status::Dead
        && (node.problem.moves(node.state).enumerate())
            .any(|(index, choice)| index == LOOKAHEAD || node.problem.allows(node.state, &choice))
}
