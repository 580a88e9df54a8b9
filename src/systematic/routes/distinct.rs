//! Backtracking that skips the states it has seen.

use core::{hash::Hash, iter};

use super::keyed::{Room, keyed_settings};
use super::table::Table;
use crate::strategy::strategy_from_run;
use crate::walk::{Entered, Visit, Walk, shows_walk};
use crate::{Budget, Outcome, Search, Stats, Stop, Tree};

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
#[must_use]
pub struct Distinct<F> {
    key: F,
    room: Room,
}

keyed_settings!(Distinct, Room::MOST);

impl<F: Clone> Distinct<F> {
    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Tree, K>(&self, problem: P) -> DistinctRun<P, F, K>
    where
        F: Fn(&P::State) -> K,
    {
        DistinctRun {
            walk: Walk::new(problem),
            key: self.key.clone(),
            seen: Table::default(),
            room: self.room,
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
    seen: Table<K, ()>,
    room: Room,
    stats: Stats,
}

shows_walk!([P: Tree, F, K] DistinctRun<P, F, K>, |self| self.walk);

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
        let mut outcome = Outcome::Found(());
        if self.seen.len() <= self.room.states {
            outcome = self.walk.run(budget, |node| {
                match self.seen.insert((self.key)(node.state), ()) {
                    Some(()) => Visit::SkipChildren,
                    None if self.seen.len() > self.room.states => Visit::Pause,
                    None => visit(node),
                }
            });
        }
        match self.seen.len() > self.room.states {
            true => Outcome::Stopped(Stop::States),
            false => outcome,
        }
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

    fn merges_routes(&self) -> bool {
        true
    }

    fn lists_each_once(&self) -> bool {
        true
    }
}

debug_as!([P: Tree, F, K] DistinctRun<P, F, K>, |self| { walk: self.walk, seen: self.seen.len() });
