//! Choosing the strategies for a race.

use alloc::{sync::Arc, vec::Vec};
use core::fmt;
use core::num::NonZeroU32;

use super::PortfolioRun;
use crate::strategy::strategy_from_run;
use crate::{Problem, SendStrategy, Threads};

/// Races strategies, tree and local mixed. The first solution or proof wins and stops the rest.
///
/// "First" is measured in steps, so that a race always ends the same way: they run in rounds of
/// equally many steps, and of those that finish in one round, the earliest added wins. A round lasts
/// as long as its slowest strategy, so give one with cheap steps more of them through
/// [`with_weighted`](Self::with_weighted). After its first solution only the winner goes on.
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::queens::Queens;
///
/// let portfolio = Portfolio::new().with(DepthFirst::new()).with(Restarts::new());
/// assert_eq!(portfolio.solve(&Queens::new(3)?), Outcome::Exhausted);
/// assert!(portfolio.solve(&Queens::new(50)?).found().is_some());
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[must_use]
pub struct Portfolio<'s, P: Problem> {
    entrants: Vec<(Entrant<'s, P>, NonZeroU32)>,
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
        self.with_weighted(strategy, NonZeroU32::MIN)
    }

    /// Adds a strategy that takes `weight` times the usual steps in each round.
    pub fn with_weighted(
        mut self,
        strategy: impl SendStrategy<P> + Send + Sync + 's,
        weight: NonZeroU32,
    ) -> Self {
        self.entrants.push((Arc::new(strategy), weight));
        self
    }

    /// Races on these threads. With fewer threads than strategies they take turns, to the same end.
    pub fn on(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// A race on `problem` that has taken no step yet.
    pub fn run<'p>(&self, problem: &'p P) -> PortfolioRun<'p, P::Solution> {
        let entrants = self.entrants.iter();
        let searches = entrants.map(|(strategy, weight)| (strategy.start_send(problem), *weight));
        PortfolioRun::new(searches, self.threads.clone())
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

impl<P: Problem> fmt::Debug for Portfolio<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Portfolio")
            .field("strategies", &self.entrants.len())
            .field("threads", &self.threads)
            .finish()
    }
}
