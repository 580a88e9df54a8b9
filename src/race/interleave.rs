//! Several searches that take turns.

#[cfg(feature = "parallel")]
use super::at_once::at_once;
use super::rounds::{Rounds, Turn};
use crate::error::at_least_one;
use crate::optimize::{Gained, conclude, improve_in_turn};
#[cfg(feature = "parallel")]
use crate::threads::Threaded;
use crate::{
    Best, Budget, Count, Optimization, Optimum, Outcome, ParameterError, Rank, Search, Stats,
};

/// Searches that take turns on the calling thread, until one has a solution or a proof.
///
/// Use it when you can't tell which search suits a problem. The searches may be on different
/// models, as long as their solutions have one type. `S` is usually a boxed search, as
/// [`Strategy::start`](crate::Strategy::start) returns.
///
/// In each round every search gets the same number of steps, times its weight. That number doubles
/// from round to round, so an easy problem ends early. A search that gives up drops out. After the
/// first solution only the search that found it goes on. A search of a [part](Search::is_partial)
/// may find a solution, but its end proves nothing.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// // Repair finds a solution of a large board, and backtracking proves that a small one has none.
/// for (n, winner) in [(100, 0), (3, 1)] {
///     let queens = Queens::new(n)?;
///     let mut turns = Interleave::new()
///         .with(MinConflicts::new().start(&queens))
///         .with(DepthFirst::new().start(&queens));
///     assert_eq!(turns.resume(&mut Budget::unlimited()).is_found(), n == 100);
///     assert_eq!(turns.winner(), Some(winner));
/// }
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
///
/// # Optimizers
///
/// If the searches are [`Optimization`]s, then so is this, and its result is the cheapest that any
/// of them has found. It reports an improvement at the end of a round, and then
/// [tells](Optimization::tighten) all of them the cost. So one search can find the optimum and
/// another prove it. The race also ends after a round in which one has a cost that is
/// [good enough](crate::Stop::GoodEnough).
///
/// ```
/// use backtrail::prelude::*;
///
/// let change = |coins: [u32; 3]| {
///     PathTree::new(move |_| coins, |path| path.iter().sum::<u32>() == 60)
///         .prune(|path| path.iter().sum::<u32>() > 60)
///         .minimize(Vec::len, Vec::len)
/// };
/// let mut race = Interleave::new()
///     .with(BranchAndBound::new().run(change([1, 7, 20])))
///     .with(BranchAndBound::new().run(change([20, 7, 1])));
/// assert_eq!(race.optimize(&mut Budget::unlimited()), Optimum::Proved(vec![20; 3], 3));
/// ```
#[must_use = "a search does nothing until it is resumed"]
pub struct Interleave<S: Search> {
    pub(super) rounds: Rounds<S>,
}

impl<S: Search> Interleave<S> {
    /// No search yet, and turns that double from 256 steps to 65,536.
    pub fn new() -> Self {
        Self {
            rounds: Rounds::new(1 << 8, 1 << 16),
        }
    }

    /// Adds a search, whose turn comes after those added before.
    pub fn with(mut self, search: S) -> Self {
        self.rounds.add(search, 1);
        self
    }

    /// Adds a search whose turns are `weight` times as long as usual.
    ///
    /// # Errors
    ///
    /// If `weight` is 0.
    pub fn with_weighted(mut self, search: S, weight: u32) -> Result<Self, ParameterError> {
        at_least_one("the weight", weight.into())?;
        self.rounds.add(search, weight);
        Ok(self)
    }

    /// Sets the steps of the first turn, and of the longest that doubling leads to.
    ///
    /// # Errors
    ///
    /// If `first` is 0, or `longest` is less than `first`.
    pub fn with_turns(mut self, first: u64, longest: u64) -> Result<Self, ParameterError> {
        if longest < at_least_one("the first turn", first)? {
            let expected = format_args!("at least the first, {first}");
            return Err(ParameterError::new("the longest turn", longest, expected));
        }
        (self.rounds.turn, self.rounds.longest_turn) = (first, longest);
        Ok(self)
    }

    /// Which search ended a [`resume`](Search::resume) with a solution or a proof, counted from 0
    /// in the order they were added.
    pub fn winner(&self) -> Option<usize> {
        self.rounds.winner
    }

    /// The searches in the order they were added, or only the winner once there is one.
    pub fn searches(&self) -> impl Iterator<Item = &S> {
        self.rounds.searches()
    }
}

/// Takes the turns one after another, until one of them ends the race.
fn in_order<S: Search>(turns: &mut [Turn<'_, S>]) {
    turns.iter_mut().any(Turn::take);
}

/// Implements the traits of a search for a race, given its rounds and its way to take turns.
macro_rules! race {
    ($race:ty, [$($bounds:tt)*], |$this:ident| $rounds:expr, $take:expr) => {
        #[deny(clippy::missing_trait_methods)]
        impl<S: Search> Search for $race where $($bounds)* {
            type Solution = S::Solution;

            fn resume(&mut $this, budget: &mut Budget) -> Outcome<S::Solution> {
                $rounds.resume(budget, $take)
            }
            forward! { to $rounds; fn stats(&$this) -> Stats; }
            fn best(&$this) -> Option<Best<S::Solution>> {
                $rounds.best().map(|(best, _)| best)
            }
            fn rank(&$this) -> Option<Rank<'_>> {
                $rounds.best()?.1
            }
            // A race is exhausted only by a proof about the whole problem.
            fn is_partial(&self) -> bool {
                false
            }
            fn exhaustion_proves_none(&mut self) -> bool {
                true
            }
            fn lists_each_once(&self) -> bool {
                self.searches().all(Search::lists_each_once)
            }
            fn merges_routes(&self) -> bool {
                self.searches().any(Search::merges_routes)
            }
            fn count(&mut self, budget: &mut Budget) -> Count {
                self.count_up_to(u128::MAX, budget)
            }
            fn count_up_to(&mut $this, limit: u128, budget: &mut Budget) -> Count {
                $rounds.count_up_to(limit, budget, $take)
            }
        }

        #[deny(clippy::missing_trait_methods)]
        impl<S: Optimization> Optimization for $race where $($bounds)* {
            type Cost = S::Cost;

            fn improve(&mut $this, budget: &mut Budget) -> Outcome<(S::Solution, S::Cost)> {
                $rounds.improve(budget, $take)
            }
            fn best_cost(&$this) -> Option<&S::Cost> {
                $rounds.cheapest()?.best_cost()
            }
            fn best_so_far(&$this) -> Option<(S::Solution, S::Cost)> {
                $rounds.cheapest()?.best_so_far()
            }
            forward! { to $rounds;
                fn to_beat(&$this) -> Option<&S::Cost>;
                fn tighten(&mut $this, cost: &S::Cost);
            }
            fn optimize(&mut self, budget: &mut Budget) -> Optimum<S::Solution, S::Cost> {
                self.optimize_with(budget, &mut |_, _| {})
            }
            fn optimize_with(
                &mut self,
                budget: &mut Budget,
                report: &mut dyn FnMut(&S::Solution, &S::Cost),
            ) -> Optimum<S::Solution, S::Cost> {
                let (latest, stop) = improve_in_turn(self, budget, report);
                conclude(self, latest, stop)
            }
            fn last_improvement(&mut self, budget: &mut Budget) -> Gained<S::Solution, S::Cost> {
                improve_in_turn(self, budget, &mut |_, _| {})
            }
        }
    };
}

race!(Interleave<S>, [], |self| self.rounds, in_order);
#[cfg(feature = "parallel")]
race!(Threaded<Interleave<S>>, [S: Send, S::Solution: Send],
    |self| self.strategy.rounds, |turns| at_once(&self.threads, turns));

impl<S: Search> Default for Interleave<S> {
    fn default() -> Self {
        Self::new()
    }
}

debug_as!([S: Search] Interleave<S>, |self| { stats: self.stats(), winner: self.winner() });
