//! Racing strategies on one problem.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use crate::error::at_least_one;
use crate::strategy::{forward_search, strategy_from_run};
use crate::threads::Threaded;
use crate::{
    Best, Budget, Count, Interleave, Outcome, ParameterError, Problem, Rank, Search, SendStrategy,
    Stats, Threads,
};

/// Races strategies, tree and local mixed. The first solution or proof wins and stops the rest.
///
/// "First" is measured in steps, so that a race always ends the same way: they run in rounds of
/// equally many steps, and of those that finish in one round, the earliest added wins. A round lasts
/// as long as its slowest strategy, so give one with cheap steps more of them through
/// [`with_weighted`](Self::with_weighted). After its first solution only the winner goes on.
///
/// If time runs out during a round, an answer that is already there wins out of turn.
///
/// The winner's solution is optimal only if branch and bound won. If the race is stopped,
/// [`Search::best`] has the cheapest that any optimizer in it has found. To have optimizers
/// share their costs, or to race searches on different models, use [`Interleave`].
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let portfolio = Portfolio::new().with(DepthFirst::new()).with(Restarts::new());
/// assert_eq!(portfolio.solve(&Queens::new(3)?), Outcome::Exhausted);
/// assert!(portfolio.solve(&Queens::new(50)?).found().is_some());
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[must_use]
pub struct Portfolio<'s, P: Problem> {
    entrants: Vec<(Entrant<'s, P>, u32)>,
    threads: Threads,
}

type Entrant<'s, P> = Arc<dyn SendStrategy<P> + Send + Sync + 's>;

impl<'s, P: Problem> Portfolio<'s, P> {
    /// A portfolio with no strategy yet, on [`Threads::all`].
    pub fn new() -> Self {
        Self {
            entrants: Vec::new(),
            threads: Threads::all(),
        }
    }

    /// Adds a strategy.
    pub fn with(self, strategy: impl SendStrategy<P> + Send + Sync + 's) -> Self {
        self.enter(Arc::new(strategy), 1)
    }

    /// Adds a strategy that takes `weight` times the usual steps in each round.
    ///
    /// # Errors
    ///
    /// If `weight` is 0.
    pub fn with_weighted(
        self,
        strategy: impl SendStrategy<P> + Send + Sync + 's,
        weight: u32,
    ) -> Result<Self, ParameterError> {
        at_least_one("the weight", weight.into())?;
        Ok(self.enter(Arc::new(strategy), weight))
    }

    fn enter(mut self, strategy: Entrant<'s, P>, weight: u32) -> Self {
        self.entrants.push((strategy, weight));
        self
    }

    /// Races on these threads. With fewer threads than strategies they take turns, to the same end.
    pub fn on(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// A race on `problem` that has taken no step yet.
    pub fn run<'p>(&self, problem: &'p P) -> PortfolioRun<'p, P::Solution> {
        let mut searches = Interleave::new();
        for (strategy, weight) in &self.entrants {
            searches.rounds.add(strategy.start_send(problem), *weight);
        }
        PortfolioRun {
            race: searches.on(self.threads.clone()),
        }
    }
}

strategy_from_run!([P] Portfolio<'_, P>, where [P: Problem, P::Solution: Send] send []);

impl<P: Problem> Default for Portfolio<'_, P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P: Problem> Clone for Portfolio<'_, P> {
    fn clone(&self) -> Self {
        Self {
            entrants: self.entrants.clone(),
            threads: self.threads.clone(),
        }
    }
}

debug_as!([P: Problem] Portfolio<'_, P>, |self| {
    strategies: self.entrants.len(), threads: self.threads
});

/// A [`Portfolio`] race under way.
#[must_use]
pub struct PortfolioRun<'p, S> {
    race: Threaded<Interleave<BoxedSearch<'p, S>>>,
}

type BoxedSearch<'p, S> = Box<dyn Search<Solution = S> + Send + 'p>;

impl<'p, S> PortfolioRun<'p, S> {
    /// Which strategy won, counted from 0 in the order they were added.
    pub fn winner(&self) -> Option<usize> {
        self.race.winner()
    }
}

forward_search!([S: Send] PortfolioRun<'_, S>, S, |self| self.race);

debug_as!([S] PortfolioRun<'_, S>, |self| { race: self.race });
