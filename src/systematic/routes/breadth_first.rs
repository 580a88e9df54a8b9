//! The route with the fewest moves.

use alloc::collections::VecDeque;
use core::hash::Hash;
use std::collections::hash_map::Entry;

use super::expander::{Expander, Frontier, Offered, Taken};
use super::keyed::{Room, keyed_settings};
use super::table::Table;
use crate::strategy::strategy_from_run;
use crate::systematic::incumbent::solution_at;
use crate::{Budget, Count, Outcome, Search, Stats, Status, Stop, Tree};

/// Breadth-first search (Moore 1959): all states one move from the root, then two, and so on.
///
/// It reports each solved *state* once, nearest first, by a route with the fewest moves. It keeps
/// the key of every state that it has seen, and a clone of each that it has yet to go on from. Two
/// states with one key must have the same status and the same futures. Where moves differ in cost,
/// use [`BestFirst`](crate::systematic::BestFirst).
///
/// ```
/// use backtrail::prelude::*;
///
/// // Steps of 4 and 6 round a clock never reach an odd hour.
/// let clock = |goal| NodeTree::new(0, |&h| [(h + 4) % 12, (h + 6) % 12], move |&h| h == goal);
/// assert_eq!(BreadthFirst::new().solve(&clock(10)), Outcome::Found(vec![0, 4, 10]));
/// assert_eq!(BreadthFirst::new().solve(&clock(7)), Outcome::Exhausted);
///
/// let cramped = BreadthFirst::new().with_max_states(5);
/// assert_eq!(cramped.solve(&clock(7)), Outcome::Stopped(Stop::States));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct BreadthFirst<F> {
    key: F,
    room: Room,
}

keyed_settings!(BreadthFirst, Room::MOST);

impl<F: Clone> BreadthFirst<F> {
    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Tree, K>(&self, problem: P) -> BreadthFirstRun<P, F, K>
    where
        F: Fn(&P::State) -> K,
    {
        BreadthFirstRun {
            expander: Expander::new(problem, self.room),
            queue: Queue {
                key: self.key.clone(),
                seen: Table::default(),
                waiting: VecDeque::new(),
                taken: 0,
            },
            has_lost_a_route: false,
        }
    }
}

strategy_from_run!([P, K, F] BreadthFirst<F>,
    where [P: Tree<State: Clone>, K: Eq + Hash + 'static, F: Fn(&P::State) -> K + Clone + 'static]
    send [P::State: Send, P::Moves: Send, K: Send, F: Send]);

/// A [`BreadthFirst`] search under way. It builds a route by replaying it, which no budget limits.
#[must_use]
pub struct BreadthFirstRun<P: Tree, F, K> {
    expander: Expander<P>,
    queue: Queue<P::State, F, K>,
    /// Whether a replay failed, as it does if the tree's moves do not repeat.
    has_lost_a_route: bool,
}

impl<P: Tree, F, K> BreadthFirstRun<P, F, K> {
    /// The state that the search is going on from, if any, for drawing it between calls.
    pub fn state(&self) -> Option<&P::State> {
        self.expander.state()
    }
}

struct Queue<S, F, K> {
    key: F,
    seen: Table<K, ()>,
    waiting: VecDeque<S>,
    /// States leave in the order in which they came, so this is the number of the next.
    taken: u32,
}

impl<P: Tree<State: Clone>, K: Eq + Hash, F: Fn(&P::State) -> K> Frontier<P>
    for Queue<P::State, F, K>
{
    #[inline(always)]
    fn offer(&mut self, _: &P, state: &P::State, status: Status, _: u32) -> Offered {
        let mut is_kept = false;
        if let Entry::Vacant(entry) = self.seen.entry((self.key)(state)) {
            entry.insert(());
            is_kept = true;
            self.waiting.push_back(state.clone());
        }
        let is_found = is_kept && status == Status::Solved;
        Offered { is_kept, is_found }
    }

    #[inline]
    fn take(&mut self, _: &P) -> Taken<P::State> {
        self.taken += 1;
        let next = self.waiting.pop_front();
        next.map_or(Taken::Spent, |state| Taken::State(state, self.taken - 1))
    }
}

impl<P: Tree<State: Clone>, K: Eq + Hash, F: Fn(&P::State) -> K> Search
    for BreadthFirstRun<P, F, K>
{
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        if self.has_lost_a_route {
            return Outcome::Stopped(Stop::Incomplete);
        }
        let outcome = self.expander.run(budget, &mut self.queue);
        let build = |link| {
            let route = solution_at(self.expander.problem(), &self.expander.path(link));
            self.has_lost_a_route = route.is_none();
            route.ok_or(Stop::Incomplete)
        };
        let link = outcome.into_result();
        link.and_then(|link| link.map(build).transpose()).into()
    }

    fn stats(&self) -> Stats {
        self.expander.stats()
    }

    fn merges_routes(&self) -> bool {
        true
    }

    fn lists_each_once(&self) -> bool {
        true
    }

    fn count_up_to(&mut self, limit: u128, budget: &mut Budget) -> Count {
        let mut outcome = Outcome::Found(());
        while outcome.is_found() && self.stats().solutions < limit {
            outcome = self.expander.run(budget, &mut self.queue).map(drop);
        }
        Count::after(self.stats(), outcome)
    }
}

debug_as!([P: Tree, F, K] BreadthFirstRun<P, F, K>, |self| {
    stats: self.expander.stats(), seen: self.queue.seen.len()
});
