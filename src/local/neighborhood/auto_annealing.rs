//! Simulated annealing that finds its own temperatures.

use super::run::NeighborhoodRun;
use super::schedule::Method;
use crate::error::at_least_one;
use crate::local::temperature;
use crate::optimize::optimizer_from_run;
use crate::strategy::strategy_from_run;
use crate::{Budget, Neighborhood, Outcome, ParameterError};

/// Simulated annealing (Kirkpatrick, Gelatt and Vecchi, 1983) over a [`Neighborhood`], which tunes
/// itself.
///
/// A change that raises the cost is made with a chance of e<sup>−rise / temperature</sup>. The
/// search first goes only downhill, and takes its temperatures from the rises that it refused. Then
/// it cools geometrically, again and again, each time for longer. So it needs to know neither
/// the scale of the costs nor the budget. It proves nothing, so **give it a budget or a length**.
///
/// ```
/// use backtrail::prelude::*;
///
/// // A curve with many dips, of which the deepest is at 0.
/// let curve = CopyNeighborhood::new(
///     40.0,
///     |x: &mut f64, random| *x += 8.0 * random.fraction() - 4.0,
///     |x| FloatCost(x.abs() - 5.0 * x.cos()),
/// );
/// let budget = &mut Budget::steps(100_000);
/// let (x, _) = AutoAnnealing::new().optimize_within(&curve, budget).found().unwrap();
/// assert!(x.abs() < 0.01);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct AutoAnnealing {
    seed: u64,
    length: Option<u64>,
    temperatures: Option<(f64, f64)>,
}

impl AutoAnnealing {
    /// Seed 0, no end of its own, and temperatures to suit the problem.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed of every random choice.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Ends the run after this many steps, with [`Stop::Incomplete`](crate::Stop::Incomplete).
    ///
    /// It spends most of them on one long cooling. That tends to end cheaper than a budget of as
    /// many steps does, but has less to show if it is stopped early.
    ///
    /// # Errors
    ///
    /// If `steps` is 0.
    pub fn with_length(mut self, steps: u64) -> Result<Self, ParameterError> {
        self.length = Some(at_least_one("length", steps)?);
        Ok(self)
    }

    /// Sets the temperatures at which each cooling begins and ends, in units of the soft cost. The
    /// search then cools from its first solution on, with no descents.
    ///
    /// # Errors
    ///
    /// Unless both are finite and above 0, and `cold` is at most `hot`.
    pub fn with_temperatures(mut self, hot: f64, cold: f64) -> Result<Self, ParameterError> {
        temperature::check(hot, cold)?;
        self.temperatures = Some((hot, cold));
        Ok(self)
    }

    /// A search that owns `problem`, which may be a reference, and has taken no step yet.
    pub fn run<P: Neighborhood>(&self, problem: P) -> NeighborhoodRun<P> {
        let given = |(hot, cold)| Method::Cooling { hot, cold };
        let method = self.temperatures.map_or(Method::TunedCooling, given);
        NeighborhoodRun::new(problem, method, self.seed, self.length)
    }
}

strategy_from_run!([P] AutoAnnealing, where [P: Neighborhood]
    send [P::Candidate: Send, P::Soft: Send] then settling,
    fn solve_within(&self, problem: &P, budget: &mut Budget) -> Outcome<P::Solution> {
        self.run(problem).solve(budget)
    }
);

optimizer_from_run!([P] AutoAnnealing, P::Soft, where [P: Neighborhood]);
