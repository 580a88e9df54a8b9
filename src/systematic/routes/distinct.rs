//! Backtracking that skips the states it has seen.

use core::{fmt, hash::Hash, iter};
use std::collections::HashSet;

use crate::strategy::strategy_from_run;
use crate::walk::{Entered, Visit, Walk};
use crate::{Budget, Outcome, Search, Stats, Tree};

/// Backtracking that goes on from each state only once: for mazes, and other graphs with cycles.
///
/// It reports each solved *state* once, by the first path to reach it, which need not be the
/// shortest. It remembers every state it has seen. Two states with one key must have the same
/// status and the same futures, or `Exhausted` is no proof.
///
/// So its count is of states too. To count *routes*, use [`Memoized`](crate::systematic::Memoized). For the
/// shortest route, use [`BreadthFirst`](crate::systematic::BreadthFirst).
///
/// ```
/// use backtrail::prelude::*;
///
/// // Steps of 4 and 6 round a clock never reach an odd hour.
/// let clock = |goal| NodeTree::new(0, |&h| [(h + 4) % 12, (h + 6) % 12], move |&h| h == goal);
/// assert_eq!(Distinct::new().solve(&clock(2)), Outcome::Found(vec![0, 4, 8, 2]));
/// assert_eq!(Distinct::new().solve(&clock(7)), Outcome::Exhausted);
/// ```
#[derive(Clone, Copy)]
pub struct Distinct<F> {
    key: F,
}

impl<S: Clone> Distinct<fn(&S) -> S> {
    /// Compares whole states.
    pub fn new() -> Self {
        Self { key: S::clone }
    }
}

impl<S: Clone> Default for Distinct<fn(&S) -> S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<F: Clone> Distinct<F> {
    /// Compares what `key` makes of states, such as the last square of a path.
    ///
    /// Write the type of the closure's argument. To be a [`Strategy`](crate::Strategy) the closure
    /// must own what it captures; [`run`](Self::run) takes any.
    pub fn by_key<S, K>(key: F) -> Self
    where
        F: Fn(&S) -> K,
    {
        Self { key }
    }

    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Tree, K>(&self, problem: P) -> DistinctRun<P, F, K>
    where
        F: Fn(&P::State) -> K,
    {
        DistinctRun {
            walk: Walk::new(problem),
            key: self.key.clone(),
            seen: HashSet::new(),
            stats: Stats::default(),
        }
    }
}

strategy_from_run!([P, K, F] Distinct<F>,
    where [P: Tree, K: Eq + Hash + 'static, F: Fn(&P::State) -> K + Clone + 'static]
    send [P::State: Send, P::Move: Send, P::Moves: Send, P::Undo: Send, K: Send, F: Send]);

/// A [`Distinct`] search under way.
#[must_use]
pub struct DistinctRun<P: Tree, F, K> {
    walk: Walk<P>,
    key: F,
    seen: HashSet<K>,
    stats: Stats,
}

impl<P: Tree, K: Eq + Hash, F: Fn(&P::State) -> K> DistinctRun<P, F, K> {
    /// As [`Walk::map_nodes`], lazily, but only at the first visit to each state.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// let doubling = NodeTree::new(1, |&n| [2 * n % 7], |_| false);
    /// let states = Distinct::new().run(doubling).map_nodes(|walk| *walk.state());
    /// assert_eq!(states.collect::<Vec<_>>(), [1, 2, 4]);
    /// ```
    pub fn map_nodes<T>(
        mut self,
        mut look: impl FnMut(&mut Walk<P>) -> T,
    ) -> impl Iterator<Item = T> {
        iter::from_fn(move || {
            let outcome = self.walk_new(&mut Budget::unlimited(), |_| Visit::Pause);
            outcome.found().map(|()| look(&mut self.walk))
        })
    }

    fn walk_new(
        &mut self,
        budget: &mut Budget,
        visit: impl Fn(Entered<'_, P>) -> Visit,
    ) -> Outcome<()> {
        self.walk.run(budget, |node| {
            if self.seen.insert((self.key)(node.state)) {
                visit(node)
            } else {
                Visit::SkipChildren
            }
        })
    }
}

impl<P: Tree, K: Eq + Hash, F: Fn(&P::State) -> K> Search for DistinctRun<P, F, K> {
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        let outcome = self.walk_new(budget, Visit::pause_if_solved);
        outcome.map(|()| self.walk.report(&mut self.stats))
    }

    fn stats(&self) -> Stats {
        self.walk.stats(self.stats)
    }

    fn lists_each_once(&self) -> bool {
        true
    }
}

impl<F> fmt::Debug for Distinct<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Distinct").finish_non_exhaustive()
    }
}

impl<P: Tree, F, K> fmt::Debug for DistinctRun<P, F, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistinctRun")
            .field("walk", &self.walk)
            .field("seen", &self.seen.len())
            .finish_non_exhaustive()
    }
}
