//! The cheapest route, by always going on from the most promising state.

use alloc::{collections::BinaryHeap, vec::Vec};
use core::{cmp::Ordering, hash::Hash};
use std::collections::hash_map::Entry;

use super::expander::{Expander, Frontier, Link, Offered, Taken};
use super::keyed::{Table, keyed_settings};
use crate::optimize::optimizer_from_run;
use crate::strategy::strategy_from_run;
use crate::systematic::branch_and_bound::Improvement;
use crate::systematic::{Incumbent, optimizing_run};
use crate::{Bounded, Budget, Optimization, Outcome, Status, Stop};

/// Best-first search: it goes on from the state with the least [`bound`](Bounded::bound).
///
/// If the bound is the cost so far, this is Dijkstra's algorithm (1959). If it adds an estimate of
/// the rest, it is A* (Hart, Nilsson and Raphael 1968). It keeps the key of every state that it has
/// seen, and a clone of each that it has yet to go on from. If those don't fit in memory, use
/// [`IdaStar`](crate::systematic::IdaStar).
///
/// **Of the states with one key, only the first with the least bound is searched.** So they must
/// have the same futures, and the bound must tell the cheaper one: make it the cost so far, plus
/// an estimate that depends on the key alone. The estimate must never be too high. The bound may
/// fall along a path, as a state that is reached again more cheaply is searched again. It then
/// counts again towards the [limit](Self::with_max_states).
///
/// Use it as an [`Optimizer`](crate::Optimizer). As a plain [`Strategy`](crate::Strategy) it says `Found` only of a
/// proved optimum, and after that `Exhausted`.
///
/// ```
/// use backtrail::prelude::*;
///
/// // Roads from each town: where they lead, and their lengths. A node is a town and the way so far.
/// let roads = [vec![(1, 1), (2, 5)], vec![(0, 1), (2, 2)], vec![]];
/// let onward = |&(town, so_far): &(usize, u32)| {
///     roads[town].iter().map(move |&(next, length)| (next, so_far + length))
/// };
/// let trips = NodeTree::new((0, 0), onward, |&(town, _)| town == 2)
///     .minimize(|&(_, so_far)| so_far, |&(_, so_far)| so_far);
///
/// let by_town = BestFirst::by_key(|&(town, _): &(usize, u32)| town);
/// assert_eq!(by_town.optimize(&trips), Optimum::Proved(vec![(0, 0), (1, 1), (2, 3)], 3));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct BestFirst<F> {
    key: F,
    max_states: usize,
}

keyed_settings!(BestFirst);

impl<F: Clone> BestFirst<F> {
    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Bounded, K>(&self, problem: P) -> BestFirstRun<P, F, K>
    where
        F: Fn(&P::State) -> K,
    {
        BestFirstRun {
            expander: Expander::new(problem, self.max_states),
            heap: Heap {
                key: self.key.clone(),
                cheapest: Table::default(),
                is_superseded: Vec::new(),
                waiting: BinaryHeap::new(),
                children: Vec::new(),
                depth: 0,
                to_beat: None,
            },
            incumbent: Incumbent::new(None),
        }
    }
}

strategy_from_run!([P, K, F] BestFirst<F>,
    where [P: Bounded<State: Clone>, K: Eq + Hash + 'static, F: Fn(&P::State) -> K + Clone + 'static]
    send [P::State: Send, P::Moves: Send, P::Cost: Send, K: Send, F: Send]);

optimizer_from_run!([P, K, F] BestFirst<F>, P::Cost,
    where [P: Bounded<State: Clone>, K: Eq + Hash + 'static, F: Fn(&P::State) -> K + Clone + 'static]);

/// A [`BestFirst`] search under way. Its statistics count each improvement as a solution.
///
/// It is an [`Optimization`]. It builds a route by replaying it, which no budget limits.
#[must_use]
pub struct BestFirstRun<P: Bounded, F, K> {
    expander: Expander<P>,
    heap: Heap<P, F, K>,
    incumbent: Incumbent<P::Cost>,
}

impl<P: Bounded<State: Clone>, K: Eq + Hash, F: Fn(&P::State) -> K> BestFirstRun<P, F, K> {
    fn next_improvement(&mut self, budget: &mut Budget) -> Outcome<Improvement<P>> {
        self.heap.to_beat = self.incumbent.to_beat().cloned();
        let outcome = self.expander.run(budget, &mut self.heap);
        let outcome = outcome.map(|link| self.keep(link));
        let build = |()| self.best_so_far().ok_or(Stop::Incomplete);
        let found = outcome.into_result();
        found.and_then(|found| found.map(build).transpose()).into()
    }

    fn search(&mut self, budget: &mut Budget) -> Option<Stop> {
        self.heap.to_beat = self.incumbent.to_beat().cloned();
        // Only the last improvement is traced, as a chain may improve at every level.
        let mut latest = None;
        let stop = loop {
            match self.expander.run(budget, &mut self.heap).into_result() {
                Ok(Some(link)) => latest = Some(link),
                end => break end.err(),
            }
        };
        if let Some(link) = latest {
            self.keep(link);
        }
        stop
    }

    fn search_and_build(&mut self, budget: &mut Budget) -> (Option<Improvement<P>>, Option<Stop>) {
        (None, self.search(budget))
    }

    /// Makes the heap's latest improvement the incumbent.
    fn keep(&mut self, link: Link) {
        if let Some(cost) = self.heap.to_beat.clone() {
            self.incumbent.offer(cost, self.expander.path(link));
        }
    }
}

optimizing_run!(BestFirstRun<P, F, K>, expander,
    P: Bounded<State: Clone>, K: Eq + Hash, F: Fn(&P::State) -> K);

/// A solution is noted as soon as it is seen, and is proved best once no waiting bound is below it.
struct Heap<P: Bounded, F, K> {
    key: F,
    /// For each key, the least bound so far, and the number of the state that has it.
    cheapest: Table<K, (P::Cost, u32)>,
    /// By a state's number: whether its key has since been reached more cheaply.
    is_superseded: Vec<bool>,
    waiting: BinaryHeap<Waiting<P::State, P::Cost>>,
    /// The latest state's children. The best is often next, and then never goes through the heap.
    children: Vec<Waiting<P::State, P::Cost>>,
    /// Their depth.
    depth: u32,
    to_beat: Option<P::Cost>,
}

impl<P: Bounded, F, K> Heap<P, F, K> {
    #[inline]
    fn is_beaten_by(&self, cost: &P::Cost) -> bool {
        self.to_beat.as_ref().is_none_or(|to_beat| cost < to_beat)
    }
}

impl<P: Bounded<State: Clone>, K: Eq + Hash, F: Fn(&P::State) -> K> Frontier<P> for Heap<P, F, K> {
    #[inline(always)]
    fn offer(&mut self, problem: &P, state: &P::State, status: Status, number: u32) -> Offered {
        let cost = (status == Status::Solved).then(|| problem.cost(state));
        let is_found = cost.as_ref().is_some_and(|cost| self.is_beaten_by(cost));
        if is_found {
            self.to_beat = cost;
        }
        let bound = problem.bound(state);
        let is_kept = self.is_beaten_by(&bound)
            && match self.cheapest.entry((self.key)(state)) {
                Entry::Occupied(entry) if entry.get().0 <= bound => false,
                Entry::Occupied(mut entry) => {
                    let (_, dearer) = entry.insert((bound.clone(), number));
                    self.is_superseded[dearer as usize] = true;
                    true
                }
                Entry::Vacant(entry) => {
                    entry.insert((bound.clone(), number));
                    true
                }
            };
        if is_kept {
            self.is_superseded.push(false);
            self.children.push(Waiting {
                bound,
                rank: u64::from(self.depth) << 32 | u64::from(number),
                state: state.clone(),
            });
        }
        Offered { is_kept, is_found }
    }

    #[inline]
    fn take(&mut self) -> Taken<P::State> {
        let best_child = self.children.drain(..).reduce(|a, b| {
            let (worse, better) = if a < b { (a, b) } else { (b, a) };
            self.waiting.push(worse);
            better
        });
        let next = match best_child {
            Some(mut child) => {
                if let Some(mut top) = self.waiting.peek_mut().filter(|top| child < **top) {
                    core::mem::swap(&mut child, &mut *top);
                }
                Some(child)
            }
            None => self.waiting.pop(),
        };
        let Some(next) = next.filter(|next| self.is_beaten_by(&next.bound)) else {
            return Taken::Spent;
        };
        let number = next.rank as u32;
        self.depth = (next.rank >> 32) as u32 + 1;
        match self.is_superseded[number as usize] {
            true => Taken::Superseded,
            false => Taken::State(next.state, number),
        }
    }
}

/// The greatest is taken first: that with the least bound, and of those the deepest, which tends to
/// be nearest to a solution.
struct Waiting<S, C> {
    bound: C,
    /// Its depth in the high half, and its number in the low.
    rank: u64,
    state: S,
}

impl<S, C: Ord> Ord for Waiting<S, C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (other.bound.cmp(&self.bound)).then(self.rank.cmp(&other.rank))
    }
}

impl<S, C: Ord> PartialOrd for Waiting<S, C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The heap sifts by this. It has no branch, as whether two bounds tie is a coin toss.
    #[inline]
    fn le(&self, other: &Self) -> bool {
        (self.bound > other.bound) | (self.bound == other.bound) & (self.rank <= other.rank)
    }
}

impl<S, C: Ord> PartialEq for Waiting<S, C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<S, C: Ord> Eq for Waiting<S, C> {}
