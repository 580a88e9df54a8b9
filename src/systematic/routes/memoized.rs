//! Counting routes, with each state's count worked out only once.

use alloc::vec::Vec;
use core::hash::Hash;
use std::collections::hash_map::Entry;

use super::keyed::{Room, keyed_settings};
use super::table::Table;
use crate::strategy::strategy_from_run;
use crate::walk::{Entered, Visit, Walk, shows_walk};
use crate::{Budget, Count, Outcome, Search, Stats, Status, Stop, Tree};

/// Backtracking that remembers how many solutions lie at and below each state (Michie 1968).
///
/// Its count is that of [`DepthFirst`](crate::systematic::DepthFirst), but takes time for each state, not for
/// each route. It also lists the same solutions in the same order, and then skips only the states
/// that it knows to lead to none. Two states with one key must have the same status and the same
/// futures.
///
/// The states of a `PathTree` never repeat, so it needs [`by_key`](Self::by_key). With `new` the
/// search stops after 65,536 of them, with [`Stop::NoRepeats`].
///
/// Past `u128::MAX` it stops with [`Stop::Overflow`]. If a state can be reached from itself it stops
/// with [`Stop::Cycle`], even under `acyclic`: routes that don't cross themselves have no count by
/// state, so count those depth first.
///
/// ```
/// use backtrail::prelude::*;
///
/// // Ways to climb so many stairs, one or two at a time.
/// let stairs = |top| NodeTree::new(0, |&n| [n + 1, n + 2], move |&n| n == top).prune(move |&n| n > top);
/// assert_eq!(Memoized::new().count(&stairs(10)), Count::Exact(89));
/// assert_eq!(Memoized::new().count(&stairs(100)), Count::Exact(573_147_844_013_817_084_101));
/// assert_eq!(Memoized::new().count(&stairs(200)), Count::AtLeast(u128::MAX, Stop::Overflow));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Memoized<F> {
    key: F,
    room: Room,
}

keyed_settings!(Memoized, Room::FOR_REPEATS);

impl<F: Clone> Memoized<F> {
    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Tree, K>(&self, problem: P) -> MemoizedRun<P, F, K>
    where
        F: Fn(&P::State) -> K,
    {
        let room = self.room.in_tree(&problem);
        MemoizedRun {
            walk: Walk::new(problem),
            key: self.key.clone(),
            memo: Memo {
                numbers: Table::default(),
                counts: Vec::new(),
                is_on_path: Vec::new(),
                path: Vec::new(),
                room,
                total: 0,
                end: None,
            },
        }
    }
}

strategy_from_run!([P, K, F] Memoized<F>,
    where [P: Tree, K: Eq + Hash + 'static, F: Fn(&P::State) -> K + Clone + 'static]
    send [P::State: Send, P::Move: Send, P::Moves: Send, P::Undo: Send, K: Send, F: Send]);

/// A [`Memoized`] search under way.
#[must_use]
pub struct MemoizedRun<P: Tree, F, K> {
    walk: Walk<P>,
    key: F,
    memo: Memo<K>,
}

shows_walk!([P: Tree, F, K] MemoizedRun<P, F, K>, |self| self.walk);

/// A state's count is what the total rose by while the state was on the walk's path.
struct Memo<K> {
    numbers: Table<K, u32>,
    /// By a state's number: its count or, while it is on the path, the total on entering it.
    counts: Vec<u128>,
    is_on_path: Vec<bool>,
    /// The number of the state at each depth.
    path: Vec<u32>,
    room: Room,
    total: u128,
    /// Why the search can never go on.
    end: Option<Stop>,
}

impl<K: Eq + Hash> Memo<K> {
    /// Completes the counts of the states that the walk has left on its way to a node at `depth`.
    #[inline]
    fn leave_for(&mut self, depth: usize) {
        while self.path.len() > depth
            && let Some(number) = self.path.pop()
        {
            let count = &mut self.counts[number as usize];
            *count = self.total - *count;
            self.is_on_path[number as usize] = false;
        }
    }

    /// Counts a node, and says whether its children are still to be searched. If `is_listing`,
    /// they are searched again whenever they hold solutions.
    #[inline(always)]
    fn enter(&mut self, key: K, status: Status, is_listing: bool) -> Result<bool, Stop> {
        if status == Status::Dead {
            // `acyclic` shows a cycle as a dead end. Counts above it would depend on the path.
            return match self.numbers.get(&key) {
                Some(&number) if self.is_on_path[number as usize] => Err(Stop::Cycle),
                _ => Ok(false),
            };
        }
        let number = match self.numbers.entry(key) {
            Entry::Occupied(entry) => {
                let number = *entry.get() as usize;
                if self.is_on_path[number] {
                    return Err(Stop::Cycle);
                }
                if !is_listing || self.counts[number] == 0 {
                    return self.add(self.counts[number]).map(|()| false);
                }
                (self.counts[number], self.is_on_path[number]) = (self.total, true);
                number as u32
            }
            Entry::Vacant(_) if self.counts.len() == self.room.states => {
                return Err(self.room.stop);
            }
            Entry::Vacant(entry) => {
                let number = *entry.insert(self.counts.len() as u32);
                self.counts.push(self.total);
                self.is_on_path.push(true);
                number
            }
        };
        self.path.push(number);
        self.add((status == Status::Solved).into()).map(|()| true)
    }

    #[inline]
    fn add(&mut self, solutions: u128) -> Result<(), Stop> {
        let sum = self.total.checked_add(solutions);
        self.total = sum.unwrap_or(u128::MAX);
        sum.map(drop).ok_or(Stop::Overflow)
    }
}

impl<P: Tree, K: Eq + Hash, F: Fn(&P::State) -> K> MemoizedRun<P, F, K> {
    /// Walks on until the total is above `most`.
    fn search(&mut self, budget: &mut Budget, most: u128, is_listing: bool) -> Outcome<()> {
        if let Some(stop) = self.memo.end {
            return Outcome::Stopped(stop);
        }
        let (key, memo, mut descends) = (&self.key, &mut self.memo, true);
        let outcome = self.walk.run(
            budget,
            #[inline(always)]
            |node: Entered<'_, P>| {
                memo.leave_for(node.depth);
                match memo.enter(key(node.state), node.status, is_listing) {
                    Ok(true) if memo.total <= most => return Visit::Descend,
                    Ok(false) if memo.total <= most => return Visit::SkipChildren,
                    Ok(is_new) => descends = is_new,
                    Err(stop) => memo.end = Some(stop),
                }
                Visit::Pause
            },
        );
        if !descends {
            self.walk.skip_children();
        }
        self.memo.end.map_or(outcome, Outcome::Stopped)
    }
}

impl<P: Tree, K: Eq + Hash, F: Fn(&P::State) -> K> Search for MemoizedRun<P, F, K> {
    type Solution = P::Solution;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
        let outcome = self.search(budget, self.memo.total, true);
        outcome.map(|()| self.walk.known_solution())
    }

    fn stats(&self) -> Stats {
        self.walk.stats(Stats {
            solutions: self.memo.total,
            ..Stats::default()
        })
    }

    fn lists_each_once(&self) -> bool {
        true
    }

    fn count_up_to(&mut self, limit: u128, budget: &mut Budget) -> Count {
        // The highest limit stands for none, so that even a count of `u128::MAX` can be exact.
        let most = if limit == u128::MAX {
            limit
        } else if self.memo.total < limit {
            limit - 1
        } else {
            return Count::AtLeast(self.memo.total, Stop::Limit);
        };
        match self.search(budget, most, false) {
            // The total rises in leaps. Other strategies stop at the limit itself.
            Outcome::Found(()) => Count::AtLeast(limit, Stop::Limit),
            outcome => Count::after(self.stats(), outcome),
        }
    }
}

debug_as!([P: Tree, F, K] MemoizedRun<P, F, K>, |self| {
    walk: self.walk, seen: self.memo.counts.len()
});
