//! Min-conflicts: the cheapest repair of one variable at a time.

use super::rule::{MinConflictsRule, Rule};
use super::run::Run;
use crate::error::at_least_one;
use crate::strategy::strategy_from_run;
use crate::{ParameterError, Repair};

/// The min-conflicts heuristic (Minton, Johnston, Philips and Laird, 1992).
///
/// A step draws a conflicted variable, and gives it the other value that has the fewest conflicts.
/// Ties are broken at random. The variable changes even if that makes things worse, and the search
/// restarts when it has not improved for a while. A step scans one domain, unless the problem
/// overrides [`best_value`](Repair::best_value).
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::queens::{Queens, check};
///
/// let solution = MinConflicts::new().solve(&Queens::new(10_000)?).found().unwrap();
/// assert_eq!(check(solution.columns()), Ok(()));
///
/// // Three queens have no solution, which local search cannot know.
/// let mut budget = Budget::steps(1000);
/// let outcome = MinConflicts::new().solve_within(&Queens::new(3)?, &mut budget);
/// assert_eq!(outcome, Outcome::Stopped(Stop::Steps));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct MinConflicts {
    seed: u64,
    noise: f64,
    patience: Option<u64>,
}

impl MinConflicts {
    /// Seed 0, no noise, and a patience of 50 steps plus 2 for each variable.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the seed of every random choice.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Makes this share of the steps take a [proposed](Repair::propose) value instead of the best.
    ///
    /// # Errors
    ///
    /// Unless `noise` is from 0 to 1.
    pub fn with_noise(mut self, noise: f64) -> Result<Self, ParameterError> {
        if !(0.0..=1.0).contains(&noise) {
            return Err(ParameterError::new("noise", noise, "from 0 to 1"));
        }
        self.noise = noise;
        Ok(self)
    }

    /// Restarts from a fresh assignment after this many steps without a new low in conflicts. The
    /// number grows by an eighth at each restart. `u64::MAX` means never.
    ///
    /// # Errors
    ///
    /// If `steps` is 0.
    pub fn with_patience(mut self, steps: u64) -> Result<Self, ParameterError> {
        self.patience = Some(at_least_one("patience", steps)?);
        Ok(self)
    }

    /// A search that owns `problem`, which may be a reference, and has taken no step yet.
    pub fn run<P: Repair>(&self, problem: P) -> Run<P> {
        let patience = (self.patience).unwrap_or(50 + 2 * u64::from(problem.variables()));
        let rule = Rule::MinConflicts(MinConflictsRule { noise: self.noise });
        Run::new(problem, rule, self.seed, patience)
    }
}

strategy_from_run!([P] MinConflicts, where [P: Repair] send [P::Assignment: Send]);
