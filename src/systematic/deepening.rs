//! Searching to a depth: once, or a little deeper each time.

use super::rounds::Rounds;
use crate::strategy::strategy_from_run;
use crate::walk::{Visit, shows_walk};
use crate::{Budget, Outcome, Search, Stats, Status, Stop, Tree};

/// A node's moves may be endless and all refused. Past this many, one is taken to be allowed.
const MOST_REFUSALS: u32 = 1 << 12;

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
            look_ahead: 0,
        }
    }
}

/// Iterative deepening (Korf 1985): backtracking to depth 0, then 1, and so on.
///
/// It reports each solution once, shallowest first, in memory proportional to the depth. The price
/// is entering the upper nodes again in each round. Each node must have finitely many moves.
///
/// ```
/// use backtrail::prelude::*;
///
/// // The tree has no bottom, so depth-first search would double for ever.
/// let numbers = NodeTree::new(1u64, |&n| [2 * n, n + 1], |&n| n == 7);
/// assert_eq!(Deepening::new().solve(&numbers), Outcome::Found(vec![1, 2, 3, 6, 7]));
/// ```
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
            look_ahead: 0,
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
    /// If the walk has paused at the limit, how many more of that node's moves may be looked at.
    look_ahead: u32,
}

shows_walk!([P: Tree] DeepeningRun<P>, |self| self.rounds.walk);

impl<P: Tree> DeepeningRun<P> {
    /// Finds out whether the limit hides a child of the current node, and then skips them all.
    fn look_ahead(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let (Rounds { walk, round, .. }, mut meter) = (&mut self.rounds, budget.meter());
        while self.look_ahead > 0 && !round.cut {
            meter.tick()?;
            self.look_ahead -= 1;
            match walk.probe_move() {
                Some(is_allowed) => round.cut = is_allowed || self.look_ahead == 0,
                None => break,
            }
        }
        self.look_ahead = 0;
        walk.skip_children();
        Ok(())
    }

    fn search(&mut self, budget: &mut Budget) -> Result<Option<P::Solution>, Stop> {
        loop {
            if self.look_ahead > 0 {
                self.look_ahead(budget)?;
            }
            let mut is_new_solution = false;
            let outcome = self.rounds.run(budget, |node, round| {
                let at_limit = node.depth == round.limit;
                let is_new = at_limit || round.limit == self.first_limit;
                if node.status == Status::Solved && is_new {
                    is_new_solution = true;
                    return Visit::Pause;
                }
                if !at_limit {
                    return Visit::Descend;
                }
                if round.cut || node.status == Status::Dead {
                    return Visit::SkipChildren;
                }
                // Most nodes show by their first move whether they have children.
                match node.problem.moves(node.state).next() {
                    Some(choice) if !node.problem.allows(node.state, &choice) => {
                        return Visit::Pause;
                    }
                    first => round.cut = first.is_some(),
                }
                Visit::SkipChildren
            });
            if outcome.into_result()?.is_none() {
                return Ok(None);
            }
            if self.rounds.walk.depth() == self.rounds.round.limit {
                self.look_ahead = MOST_REFUSALS + 1;
            }
            if is_new_solution {
                return Ok(Some(self.rounds.report()));
            }
        }
    }
}

impl<P: Tree> Search for DeepeningRun<P> {
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        self.search(budget).into()
    }

    fn stats(&self) -> Stats {
        self.rounds.stats()
    }

    fn lists_each_once(&self) -> bool {
        true
    }
}
