//! Late acceptance: a change need only beat the cost of some time ago.

use super::history::LONGEST_HISTORY;
use super::run::NeighborhoodRun;
use super::schedule::Method;
use crate::error::at_least_one;
use crate::optimize::optimizer_from_run;
use crate::strategy::strategy_from_run;
use crate::{Budget, Neighborhood, Outcome, ParameterError};

/// Late acceptance hill climbing (Burke and Bykov, 2017) over a [`Neighborhood`].
///
/// It makes a change that is no worse than now, or better than the cost so many changes ago. The
/// longer that *history*, the more slowly it settles, and the lower. Each time that it stalls, it
/// lets the cost climb again, and doubles the history. It proves nothing, so **give it a budget or a
/// length**.
///
/// ```
/// use backtrail::prelude::*;
///
/// // A ring of 16 bits, with as many unlike neighbors as it can have.
/// let ring = CopyNeighborhood::new(
///     0u16,
///     |bits, random| *bits ^= 1 << random.below(16),
///     |bits| Gain((bits ^ bits.rotate_left(1)).count_ones()),
/// );
/// let best = LateAcceptance::new().with_length(20_000)?.optimize(&ring);
/// assert!(matches!(best.found(), Some((0x5555 | 0xAAAA, Gain(16)))));
/// # Ok::<(), backtrail::ParameterError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct LateAcceptance {
    seed: u64,
    length: Option<u64>,
    history: usize,
}

impl LateAcceptance {
    /// Seed 0, no end of its own, and a first history of 16 changes.
    pub fn new() -> Self {
        Self {
            seed: 0,
            length: None,
            history: 16,
        }
    }

    /// Sets the seed of every random choice.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Ends the run after this many steps, with [`Stop::Incomplete`](crate::Stop::Incomplete). Its
    /// last history is sized to settle by then.
    ///
    /// # Errors
    ///
    /// If `steps` is 0.
    pub fn with_length(mut self, steps: u64) -> Result<Self, ParameterError> {
        self.length = Some(at_least_one("length", steps)?);
        Ok(self)
    }

    /// Sets how many changes the first history holds, at 8 bytes each.
    ///
    /// # Errors
    ///
    /// Unless `changes` is from 1 to 2²², which is also where the doubling ends.
    pub fn with_history(mut self, changes: usize) -> Result<Self, ParameterError> {
        if !(1..=LONGEST_HISTORY).contains(&changes) {
            let expected = format_args!("from 1 to {LONGEST_HISTORY}");
            return Err(ParameterError::new("history", changes, expected));
        }
        self.history = changes;
        Ok(self)
    }

    /// A search that owns `problem`, which may be a reference, and has taken no step yet.
    pub fn run<P: Neighborhood>(&self, problem: P) -> NeighborhoodRun<P> {
        NeighborhoodRun::new(
            problem,
            Method::History(self.history),
            self.seed,
            self.length,
        )
    }
}

impl Default for LateAcceptance {
    fn default() -> Self {
        Self::new()
    }
}

strategy_from_run!([P] LateAcceptance, where [P: Neighborhood]
    send [P::Candidate: Send, P::Soft: Send] then settling,
    fn solve_within(&self, problem: &P, budget: &mut Budget) -> Outcome<P::Solution> {
        self.run(problem).solve(budget)
    }
);

optimizer_from_run!([P] LateAcceptance, P::Soft, where [P: Neighborhood]);
