//! The cheapest route, by always going on from the most promising state.

use super::expander::{Expander, Link};
use super::keyed::{Room, room_setting};
use super::keying::{ByKey, Keying, Whole};
use super::open::Open;
use crate::optimize::optimizer_from_run;
use crate::strategy::strategy_from_run;
use crate::systematic::branch_and_bound::Improvement;
use crate::systematic::{Incumbent, optimizing_run};
use crate::{Bounded, Budget, Optimization, Outcome, Stop};

/// Best-first search: it goes on from the state with the least [`bound`](Bounded::bound).
///
/// If the bound is the cost so far, this is Dijkstra's algorithm (1959). If it adds an estimate of
/// the rest, it is A* (Hart, Nilsson and Raphael 1968). It keeps the key of every state that it has
/// seen, and a clone of each that it has yet to go on from. If those don't fit in memory, use
/// [`IdaStar`](crate::systematic::IdaStar).
///
/// The easiest model for it is a [`Graph`](crate::Graph). The bound may fall along a path, as a
/// state that is reached again more cheaply is searched again. It then counts again towards the
/// [limit](Self::with_max_states).
///
/// Use it as an [`Optimizer`](crate::Optimizer). As a plain [`Strategy`](crate::Strategy) it says `Found` only of a
/// proved optimum, and after that `Exhausted`.
///
/// ```
/// use backtrail::prelude::*;
///
/// // Roads from each town: where they lead, and their lengths.
/// let roads = [vec![(1, 1), (2, 5)], vec![(0, 1), (2, 2)], vec![]];
/// let trips = Graph::new(0, |&town| roads[town].iter().copied(), |&town| town == 2);
/// assert_eq!(BestFirst::new().optimize(&trips), Optimum::Proved(vec![0, 1, 2], 3));
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct BestFirst<F = Whole> {
    keying: F,
    room: Room,
}

room_setting!(BestFirst);

impl BestFirst {
    /// Compares whole states, or the nodes of a [`Graph`](crate::Graph).
    ///
    /// The states of a `PathTree` never repeat, so that most likely needs [`by_key`](Self::by_key).
    /// Unless [a limit](Self::with_max_states) is set, the search stops after 65,536 of them, with
    /// [`Stop::NoRepeats`].
    pub fn new() -> Self {
        Self {
            keying: Whole,
            room: Room::FOR_REPEATS,
        }
    }

    pub(crate) fn with_keying<F>(self, keying: F) -> BestFirst<F> {
        BestFirst {
            keying,
            room: self.room,
        }
    }
}

impl Default for BestFirst {
    fn default() -> Self {
        Self::new()
    }
}

impl<F, G> BestFirst<ByKey<F, G>> {
    /// Of the states with one `key`, searches only the first with the least `cost_so_far`. They
    /// must have the same futures, and no future may cost more after that one than after another.
    ///
    /// Write the types of the closures' arguments. To be a [`Strategy`](crate::Strategy) they must
    /// own what they capture; [`run`](Self::run) takes any.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// // The fewest coins that make 63. Paths with one sum have the same futures.
    /// let sum = |coins: &Vec<u32>| coins.iter().sum::<u32>();
    /// let change = PathTree::new(|_| [1, 10, 21], |coins| coins.iter().sum::<u32>() == 63)
    ///     .minimize(Vec::len, Vec::len);
    /// assert_eq!(BestFirst::by_key(sum, Vec::len).optimize(&change), Optimum::Proved(vec![21; 3], 3));
    /// ```
    pub fn by_key<S, K, T>(key: F, cost_so_far: G) -> Self
    where
        F: Fn(&S) -> K,
        G: Fn(&S) -> T,
    {
        Self {
            keying: ByKey(key, cost_so_far),
            room: Room::MOST,
        }
    }
}

impl<F> BestFirst<F> {
    /// A search of `problem` that has taken no step yet.
    pub fn run<P: Bounded>(&self, problem: P) -> BestFirstRun<P, F>
    where
        F: Keying<P::State, P::Cost>,
    {
        BestFirstRun {
            expander: Expander::new(problem, self.room),
            open: Open::new(self.keying.clone()),
            incumbent: Incumbent::new(None),
        }
    }
}

strategy_from_run!([P, F] BestFirst<F>, where [P: Bounded, F: Keying<P::State, P::Cost> + 'static]
    send [P::State: Send, P::Moves: Send, P::Cost: Send, F: Send,
        F::Key: Send, F::SoFar: Send, F::Packed: Send]);

optimizer_from_run!([P, F] BestFirst<F>, P::Cost,
    where [P: Bounded, F: Keying<P::State, P::Cost> + 'static]);

/// A [`BestFirst`] search under way. Its statistics count each improvement as a solution.
///
/// It is an [`Optimization`]. It builds a route by replaying it, which no budget limits.
#[must_use]
pub struct BestFirstRun<P: Bounded, F: Keying<P::State, P::Cost>> {
    expander: Expander<P>,
    open: Open<P, F>,
    incumbent: Incumbent<P::Cost>,
}

impl<P: Bounded, F: Keying<P::State, P::Cost>> BestFirstRun<P, F> {
    /// The state that the search is going on from, if any, for drawing it between calls.
    pub fn state(&self) -> Option<&P::State> {
        self.expander.state()
    }

    fn next_improvement(&mut self, budget: &mut Budget) -> Outcome<Improvement<P>> {
        self.open.to_beat = self.incumbent.to_beat().cloned();
        let outcome = self.expander.run(budget, &mut self.open);
        let outcome = outcome.map(|link| self.keep(link));
        let build = |()| self.best_so_far().ok_or(Stop::Incomplete);
        let found = outcome.into_result();
        found.and_then(|found| found.map(build).transpose()).into()
    }

    fn search(&mut self, budget: &mut Budget) -> Option<Stop> {
        self.open.to_beat = self.incumbent.to_beat().cloned();
        // Only the last improvement is traced, as a chain may improve at every level.
        let mut latest = None;
        let stop = loop {
            match self.expander.run(budget, &mut self.open).into_result() {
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

    /// Makes the latest improvement the incumbent.
    fn keep(&mut self, link: Link) {
        if let Some(cost) = self.open.to_beat.clone() {
            self.incumbent.offer(cost, self.expander.path(link));
        }
    }
}

optimizing_run!(BestFirstRun<P, F>, expander, P: Bounded, F: Keying<P::State, P::Cost>);
