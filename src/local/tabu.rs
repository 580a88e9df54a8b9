//! Tabu search: the best repair of all, but no going straight back.

use super::rule::{Rule, TabuRule, Tenure};
use super::run::Run;
use crate::error::at_least_one;
use crate::strategy::strategy_from_run;
use crate::{ParameterError, Repair};

/// Tabu search (Glover, 1986), in the form that Hertz and de Werra (1987) gave it for coloring.
///
/// A step makes the best change to any conflicted variable. That variable may then not return to
/// its old value for some steps, called the *tenure*. A banned change is still made if it gives
/// fewer conflicts than any assignment since the last restart, which is called *aspiration*. If
/// every change is banned, a random one is made.
///
/// A step scans the domains of all conflicted variables. If those hold over 65,536 values, it
/// begins at a random one of the variables, and ends when it has seen that many.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let mut queens = Queens::new(50)?;
/// queens.place((0, 20))?;
/// let solution = Tabu::new().with_seed(7).solve(&queens).found().unwrap();
/// assert_eq!(queens.check(solution.columns()), Ok(()));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Tabu {
    seed: u64,
    spread: u32,
    per_conflicted: f64,
    patience: Option<u64>,
}

impl Tabu {
    /// Seed 0, a tenure of `(10, 0.6)`, and a patience of 1,000 steps for each variable.
    pub fn new() -> Self {
        Self {
            seed: 0,
            spread: 10,
            per_conflicted: 0.6,
            patience: None,
        }
    }

    /// Sets the seed of every random choice.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Bans a value for a random number of steps from 1 to `spread`, plus `per_conflicted` for
    /// each variable that is in conflict, rounded down. This form of tenure, and its defaults,
    /// follow Galinier and Hao (1999).
    ///
    /// # Errors
    ///
    /// If `spread` is 0, or `per_conflicted` is negative or not finite.
    pub fn with_tenure(mut self, spread: u32, per_conflicted: f64) -> Result<Self, ParameterError> {
        at_least_one("tenure spread", spread.into())?;
        if !(0.0..f64::INFINITY).contains(&per_conflicted) {
            let (name, expected) = ("tenure per conflicted variable", "finite and at least 0");
            return Err(ParameterError::new(name, per_conflicted, expected));
        }
        (self.spread, self.per_conflicted) = (spread, per_conflicted);
        Ok(self)
    }

    /// Restarts as [`MinConflicts::with_patience`](super::MinConflicts::with_patience) describes.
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
        let patience = (self.patience).unwrap_or(1000 * u64::from(problem.variables().max(1)));
        let rule = Rule::Tabu(TabuRule::new(Tenure {
            spread: self.spread,
            per_conflicted: self.per_conflicted,
        }));
        Run::new(problem, rule, self.seed, patience)
    }
}

impl Default for Tabu {
    fn default() -> Self {
        Self::new()
    }
}

strategy_from_run!([P] Tabu, where [P: Repair] send [P::Assignment: Send]);
