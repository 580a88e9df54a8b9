//! The best solution that a search has found so far, and the pruning that it allows.

use alloc::vec::Vec;

use crate::walk::{Entered, Visit, Walk};
use crate::{Bounded, Outcome, Status, Stop, Tree};

/// The best solution so far, which the field calls the *incumbent*.
///
/// It is kept as the index of each move on the way to it. That needs no `Clone` of a solution, and
/// fits in a checkpoint. The solution is built again, by a replay, when it is asked for.
#[derive(Clone, Debug)]
pub(crate) struct Incumbent<C> {
    /// A cost that solutions had to beat from the start.
    pub(crate) starting_bound: Option<C>,
    cost: Option<C>,
    path: Vec<u64>,
    /// Whether `resume` has returned the optimum. It does so only once.
    is_reported: bool,
}

impl<C: Ord + Clone> Incumbent<C> {
    pub(crate) fn new(starting_bound: Option<C>) -> Self {
        Self {
            starting_bound,
            cost: None,
            path: Vec::new(),
            is_reported: false,
        }
    }

    /// The incumbent as it was before the search.
    pub(crate) fn cleared(&self) -> Self {
        Self::new(self.starting_bound.clone())
    }

    pub(crate) fn cost(&self) -> Option<&C> {
        self.cost.as_ref()
    }

    pub(crate) fn path(&self) -> Option<&[u64]> {
        self.cost.as_ref().map(|_| &self.path[..])
    }

    /// What a solution must cost less than to be of interest.
    pub(crate) fn to_beat(&self) -> Option<&C> {
        self.cost().or(self.starting_bound.as_ref())
    }

    pub(crate) fn is_beaten_by(&self, cost: &C) -> bool {
        self.to_beat().is_none_or(|to_beat| cost < to_beat)
    }

    /// Keeps the solution at the end of `path`, if it is an improvement.
    pub(crate) fn offer(&mut self, cost: C, path: Vec<u64>) {
        if self.is_beaten_by(&cost) {
            (self.cost, self.path) = (Some(cost), path);
        }
    }

    /// Keeps the solution at which `walk` stands, which is an improvement. All of this incumbent's
    /// improvements since the walk was last restarted or abandoned must have come from it.
    pub(crate) fn improve_to<P: Tree>(&mut self, cost: C, walk: &mut Walk<P>) {
        walk.update_numbers(&mut self.path);
        self.cost = Some(cost);
    }

    /// Builds the best solution. That fails only if there is none, or the moves do not repeat.
    pub(crate) fn solution<P: Tree>(&self, problem: &P) -> Option<P::Solution> {
        solution_at(problem, self.path()?)
    }

    /// What `resume` returns after the search has stopped for this reason, or has reached its end.
    pub(crate) fn conclude<P: Tree>(
        &mut self,
        problem: &P,
        stop: Option<Stop>,
    ) -> Outcome<P::Solution> {
        if let Some(stop) = stop {
            return Outcome::Stopped(stop);
        }
        if self.is_reported || self.cost.is_none() {
            return Outcome::Exhausted;
        }
        let optimum = self.solution(problem);
        self.is_reported = optimum.is_some();
        optimum.map_or(Outcome::Stopped(Stop::Incomplete), Outcome::Found)
    }
}

/// The solution at the end of `path`, if there is one there.
pub(super) fn solution_at<P: Tree>(problem: &P, path: &[u64]) -> Option<P::Solution> {
    let mut walk = Walk::new(problem);
    walk.go_to(path).then(|| walk.solution())?
}

/// A visitor that prunes what cannot cost less than `to_beat`, and pauses at a solution that does.
#[inline(always)]
pub(crate) fn pruner<P: Bounded>(to_beat: Option<P::Cost>) -> impl FnMut(Entered<'_, P>) -> Visit {
    #[inline(always)]
    move |node| {
        let Entered { problem, state, .. } = node;
        match (node.status, to_beat.as_ref()) {
            (Status::Dead, _) => Visit::SkipChildren,
            (_, Some(to_beat)) if problem.bound(state) >= *to_beat => Visit::SkipChildren,
            (Status::Solved, to_beat) if to_beat.is_none_or(|cost| problem.cost(state) < *cost) => {
                Visit::Pause
            }
            _ => Visit::Descend,
        }
    }
}

/// Decides at which improvements `optimize` builds the solution at once.
///
/// A solution that is built when it is found needs no replay after the budget has ended. But a
/// chain may improve at every level, and building each of its solutions would take quadratic time.
#[derive(Default)]
pub(crate) struct Builds {
    /// The walk's count of steps at the first improvement.
    start: Option<u64>,
    /// The depths of the solutions that were built, added up.
    depths: u64,
}

impl Builds {
    const DEPTH_PER_STEP: u64 = 64;

    pub(crate) fn allows<P: Tree>(&mut self, walk: &Walk<P>) -> bool {
        let depth = walk.depth() as u64;
        // Counting from a depth's worth of steps earlier lets the first several be built in any case.
        let steps = walk.steps() - *self.start.get_or_insert(walk.steps()) + depth;
        let is_allowed = self.depths <= steps.saturating_mul(Self::DEPTH_PER_STEP);
        self.depths += if is_allowed { depth } else { 0 };
        is_allowed
    }
}
